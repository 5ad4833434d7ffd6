#include "lib/emulator/isa/ptx/instructions/numbers.h"

#include "lib/emulator/isa/ptx/code/value_stages.h"

#include <cmath>

namespace hipshift::emulator::nvidia {
namespace {

namespace Intrinsic = llvm::Intrinsic;

Value *number(const Value *like, double value) { return llvm::ConstantFP::get(like->getType(), value); }

Value *flush(KernelBuilder &ir, Value *value, Type type) {
  const int smallestExponent = type == Type{Type::Float, 16} ? -14 : type == f64 ? -1022 : -126;
  return zeroIfBelow(ir, value, value, std::ldexp(1, smallestExponent));
}

Value *widen(KernelBuilder &ir, Value *bits, Type type) {
  if (type.kind == Type::Float)
    return ir.CreateFPExt(ir.CreateBitCast(bits, ir.getHalfTy()), ir.getFloatTy());
  return ir.CreateBitCast(ir.CreateShl(ir.CreateZExt(bits, ir.getInt32Ty()), 16), ir.getFloatTy());
}

Value *narrowOnHost(KernelBuilder &ir, Value *value, Type type, Rounding rounding) {
  llvm::CallInst *bits = ir.call("emu.ptx.narrow", ir.getInt64Ty(),
                                 {ir.CreateFPExt(value, ir.getDoubleTy()), formatOf(ir, type),
                                  ir.getInt32(static_cast<unsigned>(rounding))});
  makePure(bits);
  return ir.CreateTrunc(bits, ir.getIntNTy(type.bits));
}

/// Gives the bits of the type.
Value *narrow(KernelBuilder &ir, Value *value, Type type, Rounding rounding) {
  if (rounding != Rounding::Nearest)
    return narrowOnHost(ir, value, type, rounding);
  Value *single = ir.CreateFPTrunc(value, ir.getFloatTy());
  if (type == f32)
    return ir.CreateBitCast(single, ir.getInt32Ty());
  if (single != value)
    single = roundToOdd(ir, single, ir.CreateFSub(value, ir.CreateFPExt(single, value->getType())));
  if (type.kind == Type::Float)
    return ir.CreateBitCast(ir.CreateFPTrunc(single, ir.getHalfTy()), ir.getInt16Ty());
  Value *bits = ir.CreateBitCast(single, ir.getInt32Ty());
  Value *half = ir.CreateAdd(ir.CreateAnd(ir.CreateLShr(bits, 16), 1), ir.getInt32(0x7FFF));
  return ir.CreateTrunc(ir.CreateLShr(ir.CreateAdd(bits, half), 16), ir.getInt16Ty());
}

} // namespace

std::optional<Rounding> takeRounding(Lowering &it) {
  return it.takeFrom<Rounding>(
      {{"rn", Rounding::Nearest}, {"rm", Rounding::Down}, {"rp", Rounding::Up}, {"rz", Rounding::Zero}});
}

Value *formatOf(KernelBuilder &ir, Type type) {
  FloatFormat format = type.bits == 32 ? FloatFormat::Single : FloatFormat::Double;
  if (type.isNarrowFloat())
    format = type.kind == Type::Float ? FloatFormat::Half : FloatFormat::BrainFloat;
  return ir.getInt32(static_cast<unsigned>(format));
}

Value *readNumber(Lowering &it, std::size_t index, Type type, unsigned lane, bool flushes) {
  KernelBuilder &ir = it.ir;
  Value *value = it.read(index, type);
  if (type.isNarrowFloat())
    value = widen(ir, ir.CreateTrunc(ir.CreateLShr(value, 16ULL * lane), ir.getInt16Ty()), type);
  return flushes ? flush(ir, value, type.element()) : value;
}

Value *zeroIfBelow(KernelBuilder &ir, Value *value, Value *tested, double limit) {
  Value *isBelow = ir.CreateFCmpOLT(ir.CreateUnaryIntrinsic(Intrinsic::fabs, tested), number(tested, limit));
  return ir.CreateSelect(isBelow, ir.CreateFMul(value, number(value, 0)), value);
}

Value *roundToOdd(KernelBuilder &ir, Value *value, Value *error) {
  llvm::Type *integer = ir.getIntNTy(value->getType()->getPrimitiveSizeInBits());
  Value *bits = ir.CreateBitCast(value, integer);
  Value *isNegative = ir.CreateIsNeg(bits);
  Value *overshoots = ir.CreateXor(ir.CreateFCmpOLT(error, number(error, 0)), isNegative);
  Value *odd = ir.CreateOr(ir.CreateSub(bits, ir.CreateZExt(overshoots, integer)), 1);
  return ir.CreateSelect(ir.CreateFCmpONE(error, number(error, 0)), ir.CreateBitCast(odd, value->getType()),
                         value);
}

Value *finishNumber(KernelBuilder &ir, Value *value, Type type, Finish finish, Rounding rounding) {
  type = type.element();
  Value *zero = number(value, 0);
  if (finish.dropsNegatives)
    value = ir.CreateSelect(ir.CreateFCmpOLE(value, zero), zero, value);
  if (finish.saturates) {
    value = ir.CreateSelect(ir.CreateFCmpOGT(value, zero), value, zero);
    value = ir.CreateSelect(ir.CreateFCmpOLT(value, number(value, 1)), value, number(value, 1));
  }
  if (type.isNarrowFloat()) {
    if (finish.keepsNan)
      return narrowOnHost(ir, value, type, rounding);
    // The limit is what rounds to the smallest normal number when no bit is lost.
    if (finish.flushes)
      value = zeroIfBelow(ir, value, value, type.kind == Type::Float ? 0x1.ffep-15 : 0x1.ffp-127);
    return ir.CreateSelect(ir.CreateFCmpUNO(value, value), ir.getInt16(0x7FFF),
                           narrow(ir, value, type, rounding));
  }
  if (type == f32 && value->getType()->isDoubleTy())
    value = ir.CreateBitCast(narrow(ir, value, type, rounding), ir.getFloatTy());
  if (finish.flushes)
    value = flush(ir, value, type);
  return type == f32 && !finish.keepsNan ? withCanonicalNan(ir, value) : value;
}

Value *packLanes(KernelBuilder &ir, llvm::ArrayRef<Value *> lanes) {
  if (lanes.size() == 1)
    return lanes.front();
  return ir.CreateOr(ir.CreateZExt(lanes[0], ir.getInt32Ty()),
                     ir.CreateShl(ir.CreateZExt(lanes[1], ir.getInt32Ty()), 16));
}

} // namespace hipshift::emulator::nvidia
