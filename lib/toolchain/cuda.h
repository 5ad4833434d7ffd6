#pragma once

#include "lib/support/process.h"

namespace hipshift::toolchain {

struct CudaToolkit {
  fs::path root;
  fs::path nvcc;
  fs::path includeFolder;
  /// The folder of libcudart.so.
  fs::path libraryFolder;
  /// The host compiler that belongs to this toolkit, if it has one.
  fs::path hostCompiler;
  int major = 0;
  int minor = 0;

  /// CUDA_PATH, else the toolkit that the build was configured with, else the system's.
  /// Throws, saying what to install, if there is none.
  static CudaToolkit find();

  [[nodiscard]] std::string description() const;
  /// nvcc with the options that every call needs.
  [[nodiscard]] Arguments compiler() const;
};

/// The include folder of HIP's headers for NVIDIA. Throws, saying what to install, if there is none.
fs::path findHipNvidiaHeaders();

} // namespace hipshift::toolchain
