#pragma once

#include "lib/support/process.h"

namespace hipshift::toolchain {

/// The clang++ of the LLVM that hipshift is built on: HIPSHIFT_LLVM, else the one it was configured with.
fs::path findClang();

/// The start of a command that compiles with `clang`. conda-forge's Clang would search its whole environment,
/// and so find CUDA's Thrust ahead of ROCm's; this keeps only its C library.
Arguments compileWith(const fs::path &clang);

/// conda-forge's compilers see only their own C library. With these options last on its command line, a
/// project's own build still finds the machine's other headers and libraries.
Arguments machineSearchPaths();
/// Those of them that are for headers.
Arguments machineIncludePaths();

/// A program such as cmake: the one that came with hipshift's LLVM, else the first on PATH.
std::optional<fs::path> findBuildTool(std::string_view name);

} // namespace hipshift::toolchain
