#pragma once

#include "lib/emulator/device/program.h"
#include "lib/emulator/isa/ptx/code/linked_code.h"

namespace hipshift::emulator::nvidia {

/// What a kernel finds beside its own arguments, which follow it.
struct alignas(64) LaunchHeader {
  Dim3 grid;
  std::uint32_t dynamicSharedBytes;
  /// Cooperative groups keep the grid's barrier there. Null unless the launch is cooperative.
  void *gridWorkspace;
};

/// The register through which cooperative groups find the shared memory that the system keeps for them. If a
/// kernel reads it, that memory comes first.
inline constexpr std::string_view reservedSharedRegister = "%reserved_smem_offset_1";
inline constexpr std::uint32_t reservedSharedBytes = 1024;

/// What a kernel can reach, and where its memory lies.
struct KernelPlan : KernelMetadata {
  /// The kernel comes first.
  std::vector<const Function *> functions;
  /// What its indirect calls may lead to.
  std::vector<const Function *> pointedTo;
  std::map<const ptx::Variable *, std::uint32_t> sharedOffsets;
  std::uint32_t dynamicSharedOffset = 0;
};

/// Fills in all but the count of registers and what follows from it.
KernelPlan planKernel(LinkedCode &code, const Function &kernel);

} // namespace hipshift::emulator::nvidia
