#include "lib/toolchain/cuda.h"

#include "lib/toolchain/defaults.h"
#include "lib/toolchain/search.h"

#include <fmt/format.h>

namespace hipshift::toolchain {

CudaToolkit CudaToolkit::find() {
  CudaToolkit cuda;
  cuda.root = findPrefix({.what = "a CUDA toolkit",
                          .variable = "CUDA_PATH",
                          .candidates = {buildDefaults.cuda, prefixOfProgram("nvcc"), "/usr/local/cuda"},
                          .markers = {"bin/nvcc"}});
  cuda.nvcc = cuda.root / "bin/nvcc";
  cuda.includeFolder = firstExisting(cuda.root, {"targets/x86_64-linux/include", "include"});
  cuda.libraryFolder =
      firstExisting(cuda.root, {"targets/x86_64-linux/lib/libcudart.so", "lib64/libcudart.so",
                                "lib/x86_64-linux-gnu/libcudart.so", "lib/libcudart.so"})
          .parent_path();
  cuda.hostCompiler = firstExisting(cuda.root, {"bin/x86_64-conda-linux-gnu-g++"});
  const int version = definedInteger(cuda.includeFolder / "cuda_runtime_api.h", "CUDART_VERSION");
  cuda.major = version / 1000;
  cuda.minor = version % 1000 / 10;
  return cuda;
}

std::string CudaToolkit::description() const { return fmt::format("nvcc {}.{}", major, minor); }

Arguments CudaToolkit::compiler() const {
  Arguments command = {nvcc, "-Wno-deprecated-gpu-targets"};
  return hostCompiler.empty() ? command : command + Arguments{"-ccbin", hostCompiler};
}

fs::path findHipNvidiaHeaders() {
  return findPrefix({.what = "HIP's headers for NVIDIA",
                     .variable = "HIPSHIFT_HIP_NVIDIA",
                     .candidates = {buildDefaults.hipNvidia, buildDefaults.rocm, "/opt/rocm"},
                     .markers = {"include/hip/nvidia_detail/nvidia_hip_runtime.h"}}) /
         "include";
}

} // namespace hipshift::toolchain
