#pragma once

#include "lib/buildfile/convert/ported_tree.h"

namespace hipshift::buildfile::cmake {

/// Where a port holds rules/builds/hip.cmake, which its changed CMake files rely on.
inline constexpr std::string_view supportFile = "hipshift/hip.cmake";

/// Ports CMakeLists.txt files and modules. In a tree whose CMake files use no CUDA, none changes.
BuildTexts portFiles(const std::vector<fs::path> &paths, const PortedTree &tree);

} // namespace hipshift::buildfile::cmake
