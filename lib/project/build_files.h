#pragma once

#include "base/files.h"

#include <vector>

namespace hipshift {

/// A Makefile, a CMakeLists.txt, or a fragment that one of them includes.
bool isBuildFile(const fs::path &file);

/// The existing folders that the Makefile in `folder` names literally, with a relative -I.
std::vector<fs::path> makefileIncludeFolders(const fs::path &folder);

} // namespace hipshift
