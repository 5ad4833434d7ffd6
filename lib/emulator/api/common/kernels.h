#pragma once

#include "lib/emulator/api/common/api.h"
#include "lib/emulator/device/program.h"

namespace hipshift::emulator {

/// Filled while the executable and its libraries are loaded, and later with the kernels of modules.
struct Registrations {
  struct Variable {
    DeviceProgram *program;
    std::string name;
  };
  /// For the kernels.
  std::mutex mutex;
  std::map<const void *, Kernel> kernels;
  std::map<const void *, Variable> variables;
  std::map<const void *, std::span<std::byte>> managed;
};
inline Registrations &registered() { return immortal<Registrations>(); }

Kernel &kernelOf(const void *hostFunction);
std::size_t dynamicSharedLimit(const Kernel &kernel);
/// The address `offset` bytes into a device variable, checked to have room for `bytes`.
void *symbolAddress(const void *symbol, std::size_t offset, std::size_t bytes);

Operation kernelOperation(const GPU(KernelNodeParams) &parameters, int device, bool cooperative = false);
Result launchKernel(const void *function, dim3 grid, dim3 block, void **arguments, std::size_t sharedBytes,
                    GPU(Stream_t) handle, bool cooperative, void **extra = nullptr);

namespace vendor {
/// Refuses what the chip would.
void checkLaunch(const Kernel &kernel, const LaunchShape &shape);
} // namespace vendor

} // namespace hipshift::emulator
