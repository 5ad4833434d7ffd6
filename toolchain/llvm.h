#pragma once

#include "base/files.h"

namespace hipshift {

/// The clang++ of the LLVM that hipshift is built on: HIPSHIFT_LLVM, else the one it was configured with.
fs::path findClang();

} // namespace hipshift
