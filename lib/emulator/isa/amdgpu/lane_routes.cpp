// The patterns of DPP and of ds_swizzle, as AMD's CDNA and RDNA instruction set references define them.

#include "lib/emulator/isa/amdgpu/lane_routes.h"

namespace hipshift::emulator {

using llvm::Value;

Value *LaneRoutes::withBits(unsigned bits, Value *other) {
  return builder_.CreateOr(builder_.CreateAnd(lane_, ~bits), builder_.CreateAnd(other, bits));
}

Value *LaneRoutes::ifInSameRow(Value *source) {
  return builder_.CreateSelect(
      builder_.CreateICmpULT(builder_.CreateXor(source, lane_), builder_.getInt32(16)), source,
      builder_.getInt32(mostLanes));
}

Value *LaneRoutes::amongNeighbours(unsigned count, unsigned selectors) {
  Value *place =
      builder_.CreateMul(builder_.CreateAnd(lane_, count - 1), builder_.getInt32(std::countr_zero(count)));
  return withBits(count - 1, builder_.CreateLShr(builder_.getInt32(selectors), place));
}

Value *LaneRoutes::swizzle(unsigned pattern) {
  const unsigned mask = pattern & 31;
  const unsigned second = pattern >> 5 & 31;
  if (pattern < 0x8000)
    return builder_.CreateXor(builder_.CreateOr(builder_.CreateAnd(lane_, mask | 32), second), pattern >> 10);
  if (pattern < 0xC000)
    return amongNeighbours(4, pattern);
  if (pattern < 0xE000)
    return withBits(31 & ~mask, plus((pattern & 0x400) != 0 ? -second : second));
  // For FFTs.
  Value *reversed = builder_.CreateUnaryIntrinsic(llvm::Intrinsic::bitreverse, builder_.CreateAnd(lane_, 31));
  return builder_.CreateOr(builder_.CreateLShr(builder_.CreateLShr(reversed, 27), std::popcount(mask)),
                           builder_.CreateAnd(lane_, mask | 32));
}

Value *LaneRoutes::dpp(unsigned control, unsigned width) {
  const unsigned amount = control % 16;
  if (control < 0x100)
    return amongNeighbours(4, control);
  switch (control - amount) {
  case 0x100: // row_shl
    return ifInSameRow(plus(amount));
  case 0x110: // row_shr
    return ifInSameRow(plus(-amount));
  case 0x120: // row_ror
    return withBits(15, plus(-amount));
  case 0x150: // row_share, row_newbcast
    return withBits(15, builder_.getInt32(amount));
  case 0x160: // row_xmask
    return builder_.CreateXor(lane_, amount);
  default:
    break;
  }
  switch (control) {
  case 0x130: // wave_shl
    return plus(1);
  case 0x134: // wave_rol
    return withBits(width - 1, plus(1));
  case 0x138: // wave_shr
    return plus(-1U);
  case 0x13C: // wave_ror
    return withBits(width - 1, plus(-1U));
  case 0x140: // row_mirror
    return builder_.CreateXor(lane_, 15);
  case 0x141: // row_half_mirror
    return builder_.CreateXor(lane_, 7);
  case 0x142: // row_bcast:15
    return builder_.CreateSub(builder_.CreateAnd(lane_, ~15U), builder_.getInt32(1));
  case 0x143: // row_bcast:31
    return builder_.CreateSub(builder_.CreateAnd(lane_, 32), builder_.getInt32(1));
  default:
    return nullptr;
  }
}

} // namespace hipshift::emulator
