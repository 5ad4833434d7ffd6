#pragma once

#include "lib/emulator/engine/host_machine.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/simd_choice.h"
#include "lib/emulator/simd/simd.h"

namespace hipshift::emulator {

/// In the order of `CompiledKernel::stepInSimd`. `step` has the first six.
enum class StepArgument : unsigned { Context, Registers, Lane, Item, Frame, Site, Columns, Mask };

struct SimdBuild {
  const simd::Memory &memory;
  /// That of the kernel's first version, whose frames it shares.
  std::uint64_t frameBytes;
  SimdVersion version;

  [[nodiscard]] unsigned width(bool hasSites) const;
};

llvm::Value *markColumn(KernelBuilder &builder, llvm::Value *address);
/// The room that each lane has in a column of this type.
std::uint64_t columnBytesOf(llvm::Type *type, const llvm::DataLayout &sizes);

/// Makes a step function for one work-item run several. If that fails, the function is gone.
bool vectoriseStep(llvm::Function &step, const SimdBuild &build, unsigned width);

} // namespace hipshift::emulator
