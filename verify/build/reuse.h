#pragma once

#include "lib/project/project.h"

namespace hipshift::build {

/// What `cache::compileOnce` needs to know of a project whose objects may come from an earlier build. Nothing
/// if they hold the time of their build, which must then be the same for all versions.
std::optional<std::string> listingForReuse(const project::Project &project);

} // namespace hipshift::build
