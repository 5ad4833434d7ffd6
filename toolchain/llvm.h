#pragma once

#include "base/process.h"

namespace hipshift {

/// The clang++ of the LLVM that hipshift is built on: HIPSHIFT_LLVM, else the one it was configured with.
fs::path findClang();

/// The start of a command that compiles with `clang`. conda-forge's Clang would search its whole environment,
/// and so find CUDA's Thrust ahead of ROCm's; this keeps only its C library.
Arguments compileWith(const fs::path &clang);

} // namespace hipshift
