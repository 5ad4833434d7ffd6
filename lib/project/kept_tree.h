#pragma once

#include "lib/support/process.h"

// A tree that --keep-cuda has ported builds for either vendor. Its support folder is then all generated.
namespace hipshift::project {

/// Below the support folder: the folder that only AMD's compilers search, and what they include first.
inline constexpr std::string_view forwardingFolder = "include";
inline constexpr std::string_view preludeHeader = "hipshift_prelude.h";

/// The file that marks such a tree, relative to its root, and what it holds.
fs::path keptTreeMark();
std::string keptTreeMarkText();

/// Throws if the tree is from a newer hipshift.
bool isKeptTree(const fs::path &root);

/// What a compiler needs for the AMD side of such a tree.
Arguments amdSideFlags(const fs::path &root);

} // namespace hipshift::project
