#include "verify/build/reuse.h"

#include "lib/project/listing.h"
#include "lib/support/text.h"

namespace hipshift::build {

std::optional<std::string> listingForReuse(const project::Project &project) {
  const bool namesTime = std::ranges::any_of(project.sources, [](const project::SourceFile &source) {
    return contains(source.tokens->text(), "__DATE__") || contains(source.tokens->text(), "__TIME");
  });
  return namesTime ? std::nullopt : std::optional(project::listingOf(project));
}

} // namespace hipshift::build
