#pragma once

#include "lib/support/files.h"

#include <map>
#include <string>

namespace hipshift::test {

/// Each file's mode and bytes and each link's target, by relative path, less hipshift's and Git's own data.
std::map<std::string, std::string> contentsOf(const fs::path &tree);

} // namespace hipshift::test
