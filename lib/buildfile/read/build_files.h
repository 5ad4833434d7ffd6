#pragma once

#include "lib/source/amd_sides.h"
#include "lib/support/files.h"

namespace hipshift::buildfile {

/// A CMakeLists.txt, or a module that one includes.
bool isCMakeFile(const fs::path &file);

/// A Makefile, or by its name a fragment that one includes.
bool isMakeFile(const fs::path &file);

inline bool isBuildFile(const fs::path &file) { return isCMakeFile(file) || isMakeFile(file); }

/// The file that `make` would read in `folder`, if there is one.
std::optional<fs::path> makefileIn(const fs::path &folder);

const source::SwitchSyntax &switchSyntaxOf(const fs::path &file);

/// A build file's text, with comments of the same size in place of what --keep-cuda has written for AMD.
std::string readBuildFile(const fs::path &file);
/// Such a text without those comments.
std::string withoutPlaceholders(std::string text);

} // namespace hipshift::buildfile
