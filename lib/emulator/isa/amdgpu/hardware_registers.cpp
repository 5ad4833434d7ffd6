// s_getreg, for the fields that tell where a wavefront runs. Any other field but the mode stops the run.

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/launch_data.h"
#include "lib/emulator/isa/amdgpu/register_field.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/Support/MathExtras.h>

namespace hipshift::emulator {
namespace {

/// One level of the chip's hierarchy, and the bits of a register that say where in it a wavefront runs.
struct PlaceField {
  unsigned hardwareRegister;
  unsigned offset;
  unsigned bits;
  /// How many of these the level above has.
  unsigned count;
};

/// From the level over which workgroups are dealt first. No level fills its bits, so __smid() has gaps.
std::vector<PlaceField> placeFieldsOf(const Chip &chip) {
  constexpr unsigned identity = 4;
  constexpr unsigned die = 20;
  constexpr unsigned identityOfRdna = 23;
  if (chip.waveWidth == 32) {
    const unsigned engines = chip.multiprocessors / 8;
    return {{identityOfRdna, 18, 3, engines},
            {identityOfRdna, 16, 1, 2},
            {identityOfRdna, 10, 4, 4},
            {identityOfRdna, 8, 2, 1}};
  }
  if (chip.architecture == "gfx90a")
    return {{identity, 13, 3, 8}, {identity, 8, 4, 16}};
  return {{die, 0, 4, 8}, {identity, 13, 3, 4}, {identity, 8, 4, 16}};
}

llvm::Value *numberOfGroup(KernelBuilder &builder) {
  llvm::Value *number = builder.groupId(2);
  for (const unsigned axis : {1U, 0U}) {
    llvm::Value *count =
        builder.loadFixed(builder.getInt32Ty(), builder.launchData(),
                          offsetof(LaunchHeader, implicit.groupCount) + axis * sizeof(std::uint32_t));
    number = builder.CreateAdd(builder.CreateMul(number, count), builder.groupId(axis));
  }
  return number;
}

} // namespace

bool lowerRegisterRead(llvm::CallInst *call) {
  if (amdIntrinsicName(call) != "s.getreg")
    return false;
  const RegisterField wanted = RegisterField::of(call);

  KernelBuilder builder(call);
  llvm::Value *rest =
      builder.CreateURem(numberOfGroup(builder), builder.getInt32(emulatedChip().multiprocessors));
  llvm::Value *contents = builder.getInt32(0);
  std::uint32_t known = 0;
  for (const PlaceField &field : placeFieldsOf(emulatedChip())) {
    if (field.hardwareRegister == wanted.hardwareRegister) {
      contents = builder.CreateOr(
          contents, builder.CreateShl(builder.CreateURem(rest, builder.getInt32(field.count)), field.offset));
      known |= llvm::maskTrailingOnes<std::uint32_t>(field.bits) << field.offset;
    }
    rest = builder.CreateUDiv(rest, builder.getInt32(field.count));
  }
  if ((wanted.mask & ~known) != 0)
    return false;
  replaceInstruction(call, builder.CreateLShr(builder.CreateAnd(contents, wanted.mask), wanted.offset));
  return true;
}

} // namespace hipshift::emulator
