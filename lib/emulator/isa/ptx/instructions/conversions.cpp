#include "lib/emulator/isa/ptx/instructions/numbers.h"

namespace hipshift::emulator::nvidia {
namespace {

namespace Intrinsic = llvm::Intrinsic;

Value *betweenIntegers(Lowering &it, Type to, Type from) {
  KernelBuilder &ir = it.ir;
  Value *value = it.read(1, from);
  if (it.take("sat")) {
    constexpr unsigned wide = 128;
    const llvm::APInt lowest =
        to.isSigned() ? llvm::APInt::getSignedMinValue(to.bits).sext(wide) : llvm::APInt(wide, 0);
    const llvm::APInt highest = llvm::APInt::getLowBitsSet(wide, to.isSigned() ? to.bits - 1 : to.bits);
    value = ir.CreateIntCast(value, ir.getIntNTy(wide), from.isSigned());
    value = ir.CreateBinaryIntrinsic(Intrinsic::smin,
                                     ir.CreateBinaryIntrinsic(Intrinsic::smax, value, ir.getInt(lowest)),
                                     ir.getInt(highest));
  }
  return ir.CreateIntCast(value, it.irType(to), from.isSigned());
}

/// Also rounds it to a whole number, if the instruction says so.
Value *readSource(Lowering &it, std::size_t index, Type from, bool flushes) {
  const auto toWhole = it.takeFrom<Intrinsic::ID>({{"rni", Intrinsic::roundeven},
                                                   {"rzi", Intrinsic::trunc},
                                                   {"rmi", Intrinsic::floor},
                                                   {"rpi", Intrinsic::ceil}});
  Value *value = readNumber(it, index, from, 0, flushes && from == f32);
  return toWhole ? it.ir.CreateUnaryIntrinsic(*toWhole, value) : value;
}

/// Always saturates. NaN gives 0, but the sign bit alone if either side has 64 bits.
Value *toInteger(Lowering &it, Type to, Type from) {
  KernelBuilder &ir = it.ir;
  Value *value = readSource(it, 1, from, Finish::take(it).flushes);
  Value *result = ir.CreateIntrinsic(it.irType(to),
                                     to.isSigned() ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, {value});
  if (to.bits < 64 && from.bits < 64)
    return result;
  return ir.CreateSelect(ir.CreateFCmpUNO(value, value), ir.getInt(llvm::APInt::getSignMask(to.bits)),
                         result);
}

Value *fromInteger(Lowering &it, Type to, Type from) {
  KernelBuilder &ir = it.ir;
  const Rounding rounding = takeRounding(it).value_or(Rounding::Nearest);
  const Finish finish = Finish::take(it);
  Value *value = it.read(1, from);
  const auto converted = [&](llvm::Type *type) {
    return from.isSigned() ? ir.CreateSIToFP(value, type) : ir.CreateUIToFP(value, type);
  };
  // Saturating leaves only 0 and 1.
  if (finish.saturates || (to.isNarrowFloat() && from.bits < 64))
    return finishNumber(ir, converted(ir.getDoubleTy()), to, finish, rounding);
  if (rounding == Rounding::Nearest && !to.isNarrowFloat())
    return converted(it.irType(to));
  llvm::CallInst *bits = ir.call("emu.ptx.from_integer", ir.getInt64Ty(),
                                 {ir.CreateIntCast(value, ir.getInt64Ty(), from.isSigned()),
                                  ir.getInt32(from.isSigned() ? 1 : 0), formatOf(ir, to),
                                  ir.getInt32(static_cast<unsigned>(rounding))});
  makePure(bits);
  return ir.CreateTrunc(bits, ir.getIntNTy(to.bits));
}

/// A pair is made from two sources, of which the first becomes the upper lane.
Value *betweenFloats(Lowering &it, Type to, Type from) {
  KernelBuilder &ir = it.ir;
  const Rounding rounding = takeRounding(it).value_or(Rounding::Nearest);
  Finish finish = Finish::take(it);
  const bool flushesSource = std::exchange(finish.flushes, finish.flushes && to == f32);
  finish.keepsNan = from == f64 || (from.kind == Type::BrainFloat && to == f32);
  llvm::SmallVector<Value *> lanes;
  for (std::size_t index = to.lanes; index > 0; --index) {
    Value *value = readSource(it, index, from, flushesSource);
    lanes.push_back(
        finishNumber(ir, to == f64 ? ir.CreateFPExt(value, ir.getDoubleTy()) : value, to, finish, rounding));
  }
  return packLanes(ir, lanes);
}

/// A float with ten bits of fraction, rounded with ties away from zero.
Value *toTensorFloat(Lowering &it) {
  KernelBuilder &ir = it.ir;
  need(it.take("rna") && it.takeType() == f32);
  Value *bits = it.read(1, u32);
  Value *isFinite = ir.createIsFPClass(it.read(1, f32), llvm::fcFinite);
  return ir.CreateAnd(ir.CreateSelect(isFinite, ir.CreateAdd(bits, ir.getInt32(0x1000)), bits), 0xFFFFE000);
}

/// To or from a pair of 8-bit floats. Of two sources, the first becomes the upper lane.
void convertBytePair(Lowering &it, bool isE4m3) {
  KernelBuilder &ir = it.ir;
  const bool toBytes = it.take("satfinite");
  const Type other = it.takeType();
  need(it.take("rn") && other.isFloat());
  const Finish finish{.dropsNegatives = it.take("relu")};
  const auto converted = [&](llvm::StringRef name, llvm::Type *type, Value *value) {
    llvm::CallInst *call = ir.call(name, type, {value, ir.getInt32(isE4m3 ? 1 : 0)});
    makePure(call);
    return call;
  };
  constexpr Type pair{Type::Bits, 16};
  llvm::SmallVector<Value *> lanes;
  for (const unsigned lane : {0U, 1U}) {
    if (toBytes) {
      Value *number = other == f32 ? it.read(2 - lane, f32) : readNumber(it, 1, other, lane, false);
      lanes.push_back(
          converted("emu.ptx.to_byte_float", ir.getInt32Ty(), finishNumber(ir, number, f32, finish)));
    } else {
      Value *byte = ir.CreateLShr(ir.CreateZExt(it.read(1, pair), ir.getInt32Ty()), std::uint64_t{8} * lane);
      lanes.push_back(
          finishNumber(ir, converted("emu.ptx.from_byte_float", ir.getFloatTy(), byte), other, finish));
    }
  }
  if (toBytes)
    it.give(pair, ir.CreateTrunc(ir.CreateOr(lanes[0], ir.CreateShl(lanes[1], 8)), ir.getInt16Ty()));
  else
    it.give(other, packLanes(ir, lanes));
}

void convert(Lowering &it) {
  if (const std::string_view format = it.takeOneOf({"e4m3x2", "e5m2x2"}); !format.empty())
    return convertBytePair(it, format == "e4m3x2");
  if (it.take("tf32"))
    return it.give(u32, toTensorFloat(it));
  const Type to = it.takeType();
  const Type from = it.takeType();
  need(from.lanes == 1);
  if (from.isFloat())
    it.give(to, to.isFloat() ? betweenFloats(it, to, from) : toInteger(it, to, from));
  else
    it.give(to, to.isFloat() ? fromInteger(it, to, from) : betweenIntegers(it, to, from));
}

void move(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, it.read(1, type));
}

} // namespace

Handlers conversionInstructions() { return {{"cvt", convert}, {"mov", move}}; }

} // namespace hipshift::emulator::nvidia
