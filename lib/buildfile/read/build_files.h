#pragma once

#include "lib/support/files.h"

namespace hipshift::buildfile {

/// A CMakeLists.txt, or a module that one includes.
bool isCMakeFile(const fs::path &file);

/// A Makefile, or by its name a fragment that one includes.
bool isMakeFile(const fs::path &file);

inline bool isBuildFile(const fs::path &file) { return isCMakeFile(file) || isMakeFile(file); }

/// The file that `make` would read in `folder`, if there is one.
std::optional<fs::path> makefileIn(const fs::path &folder);

} // namespace hipshift::buildfile
