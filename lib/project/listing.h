#pragma once

#include "lib/project/project.h"

namespace hipshift::project {

/// A short text that changes when a source is added, removed or renamed.
std::string listingOf(const Project &project);

} // namespace hipshift::project
