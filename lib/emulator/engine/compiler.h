#pragma once

#include "lib/emulator/engine/simd_choice.h"
#include "lib/emulator/simd/simd.h"

#include <functional>
#include <memory>

namespace llvm {
class Function;
class LLVMContext;
class Module;
} // namespace llvm

namespace hipshift::emulator {

/// A module in the form that kernel_ir.h describes.
struct KernelModule {
  std::unique_ptr<llvm::Module> module;
  llvm::Function *kernel = nullptr;
};

struct KernelSource {
  /// Equal only for equal code: it names the kernel in the cache.
  std::string identity;
  std::function<KernelModule(llvm::LLVMContext &)> translate;
  /// Adds checks to each function, once the calls that will be inlined have been. Only the settings
  /// may decide which.
  std::function<void(llvm::Function &)> instrument{};
  /// The same for the version that runs in SIMD, and how that makes the accesses which this marks.
  std::function<void(llvm::Function &)> instrumentForSimd{};
  const simd::Memory *simdMemory = nullptr;
  /// What the code from all of those calls.
  HostFunctions hostFunctions;
};

/// Compiles a kernel for this machine, or takes it from the cache on disk. It stays loaded for good. A
/// version for SIMD needs the `first`, and has no step function if it cannot be made.
const CompiledKernel &compileKernel(const KernelSource &source, SimdVersion version,
                                    const CompiledKernel *first);

/// Whether an earlier run has compiled this version, so that it only has to be loaded.
bool isCompiled(const KernelSource &source, SimdVersion version);

} // namespace hipshift::emulator
