#include "lib/rules/finding.h"

namespace hipshift::rules {

Finding Finding::of(std::string_view id, fs::path file, source::Position position, std::string message) {
  return {.id = std::string(id),
          .severity = findingKinds().at(std::string(id)).severity,
          .file = std::move(file),
          .position = position,
          .message = std::move(message)};
}

} // namespace hipshift::rules
