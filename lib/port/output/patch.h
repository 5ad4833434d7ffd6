#pragma once

#include "lib/port/output/changes.h"

#include <string>
#include <vector>

namespace hipshift::port {

/// The folder that a patch of the tree at `root` starts its paths from. That is the top of the Git work tree
/// if there is one, because from anywhere below it `git apply` silently skips other paths.
fs::path patchBase(const fs::path &root);

/// The changes as `git diff` would print them. `prefix` leads from the patch's base to the tree's root.
std::string formatPatch(const std::vector<Change> &changes, const fs::path &prefix);

} // namespace hipshift::port
