#pragma once

#include "lib/support/process.h"

namespace hipshift::build {

/// The arguments that a project's build gives nvcc, less the choice of GPUs, host compiler and runtime, which
/// are the target's to make.
struct NvccCall {
  Arguments arguments{};
  /// Of the GPUs that the build named, as in "80" or "90a"; empty if it named none.
  std::string lowestLevel{};

  static NvccCall from(const Arguments &given);
  /// From arguments that were written for hipcc or Clang on AMD.
  static NvccCall fromHipcc(const Arguments &given);
};

} // namespace hipshift::build
