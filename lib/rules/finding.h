#pragma once

#include "lib/rules/finding_kinds.h"
#include "lib/source/tokens.h"
#include "lib/support/files.h"

namespace hipshift::rules {

struct Finding {
  /// A key of a file in rules/findings/.
  std::string id;
  Severity severity = Severity::Error;
  fs::path file;
  source::Position position{};
  std::string message;
  /// Advice for this very case, where there is better than the kind's.
  std::string advice{};
  std::string sourceLine{};

  /// A finding with its kind's severity.
  static Finding of(std::string_view id, fs::path file, source::Position position, std::string message);
};

} // namespace hipshift::rules
