#include "lib/emulator/isa/ptx/instructions/lowering.h"

namespace hipshift::emulator::nvidia {
namespace {

namespace Intrinsic = llvm::Intrinsic;
using llvm::Instruction;

/// PTX's shifts do not wrap their 32-bit count: past the width, all the bits are gone.
Value *shift(KernelBuilder &ir, Instruction::BinaryOps direction, Value *value, Value *count) {
  llvm::Type *type = value->getType();
  const unsigned last = type->getIntegerBitWidth() - 1;
  Value *isWithin = ir.CreateICmpULE(count, ir.getInt32(last));
  if (direction == Instruction::AShr)
    return ir.CreateAShr(value,
                         ir.CreateZExtOrTrunc(ir.CreateSelect(isWithin, count, ir.getInt32(last)), type));
  Value *shifted = ir.CreateBinOp(direction, value, ir.CreateZExtOrTrunc(ir.CreateAnd(count, last), type));
  return ir.CreateSelect(isWithin, shifted, llvm::Constant::getNullValue(type));
}

Instruction::BinaryOps rightwards(Type type) {
  return type.isSigned() ? Instruction::AShr : Instruction::LShr;
}

Value *lowOnes(KernelBuilder &ir, llvm::Type *type, Value *count) {
  return ir.CreateNot(shift(ir, Instruction::Shl, llvm::Constant::getAllOnesValue(type), count));
}

/// Keeps the low `count` bits, and extends them as the type says.
Value *extendFrom(KernelBuilder &ir, Type type, Value *value, Value *count) {
  Value *width = ir.getInt32(type.bits);
  Value *unused = ir.CreateSelect(ir.CreateICmpULT(count, width), ir.CreateSub(width, count), ir.getInt32(0));
  return shift(ir, rightwards(type), shift(ir, Instruction::Shl, value, unused), unused);
}

Value *readCount(Lowering &it, std::size_t index, bool wraps) {
  return wraps ? it.ir.CreateAnd(it.read(index, u32), 31) : it.read(index, u32);
}

template <Instruction::BinaryOps operation> void logic(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, it.ir.CreateBinOp(operation, it.read(1, type), it.read(2, type)));
}

void invert(Lowering &it) {
  const Type type = it.takeType();
  Value *value = it.read(1, type);
  it.give(type, it.opcode == "not" ? it.ir.CreateNot(value)
                                   : it.ir.CreateZExt(it.ir.CreateIsNull(value), value->getType()));
}

void lookUpLogic(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  need(it.operand(4).kind == ptx::Operand::Kind::Integer);
  Value *result = ir.getInt32(0);
  for (unsigned row = 0; row < 8; ++row) {
    const auto input = [&](std::size_t index, unsigned bit) {
      return (row & bit) != 0 ? it.read(index, type) : ir.CreateNot(it.read(index, type));
    };
    if ((it.operand(4).bits >> row & 1) != 0)
      result = ir.CreateOr(ir.CreateAnd(ir.CreateAnd(input(1, 4), input(2, 2)), input(3, 1)), result);
  }
  it.give(type, result);
}

void plainShift(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, shift(it.ir, it.opcode == "shl" ? Instruction::Shl : rightwards(type), it.read(1, type),
                      it.read(2, u32)));
}

void funnelShift(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  const bool isLeft = it.takeOneOf({"l", "r"}) == "l";
  Value *low = it.read(1, type);
  Value *high = it.read(2, type);
  Value *count = readCount(it, 3, it.takeOneOf({"wrap", "clamp"}) == "wrap");
  Value *within =
      ir.CreateIntrinsic(low->getType(), isLeft ? Intrinsic::fshl : Intrinsic::fshr, {high, low, count});
  it.give(type, ir.CreateSelect(ir.CreateICmpULT(count, ir.getInt32(32)), within, isLeft ? low : high));
}

Value *leadingZeros(KernelBuilder &ir, Value *value) {
  return ir.CreateTrunc(ir.CreateBinaryIntrinsic(Intrinsic::ctlz, value, ir.getFalse()), ir.getInt32Ty());
}

void countBits(Lowering &it) {
  Value *value = it.read(1, it.takeType());
  it.give(u32, it.opcode == "clz" ? leadingZeros(it.ir, value)
                                  : it.ir.CreateTrunc(it.ir.CreateUnaryIntrinsic(Intrinsic::ctpop, value),
                                                      it.ir.getInt32Ty()));
}

void findHighestBit(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  Value *value = it.read(1, type);
  if (type.isSigned())
    value = ir.CreateXor(value, ir.CreateAShr(value, type.bits - 1));
  Value *zeros = leadingZeros(ir, value);
  it.give(u32,
          ir.CreateSelect(ir.CreateIsNull(value), ir.getInt32(~0U),
                          it.take("shiftamt") ? zeros : ir.CreateSub(ir.getInt32(type.bits - 1), zeros)));
}

void findSetBit(Lowering &it) {
  const Type type = it.takeType();
  llvm::CallInst *position = it.ir.call("emu.ptx.find_set_bit", it.ir.getInt32Ty(),
                                        {it.read(1, type), it.read(2, type), it.read(3, type)});
  makePure(position);
  it.give(type, position);
}

void reverseBits(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, it.ir.CreateUnaryIntrinsic(Intrinsic::bitreverse, it.read(1, type)));
}

/// The reference takes only the low byte. Hardware does so only for fields of 32-bit words.
Value *readFieldBound(Lowering &it, std::size_t index, Type type) {
  return type.bits == 32 ? it.ir.CreateAnd(it.read(index, u32), 0xFF) : it.read(index, u32);
}

void extractField(Lowering &it) {
  const Type type = it.takeType();
  Value *moved = shift(it.ir, rightwards(type), it.read(1, type), readFieldBound(it, 2, type));
  it.give(type, extendFrom(it.ir, type, moved, readFieldBound(it, 3, type)));
}

void insertField(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  Value *position = readFieldBound(it, 3, type);
  Value *mask =
      shift(ir, Instruction::Shl, lowOnes(ir, it.irType(type), readFieldBound(it, 4, type)), position);
  it.give(type, ir.CreateOr(ir.CreateAnd(shift(ir, Instruction::Shl, it.read(1, type), position), mask),
                            ir.CreateAnd(it.read(2, type), ir.CreateNot(mask))));
}

void extendField(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, extendFrom(it.ir, type, it.read(1, type),
                           readCount(it, 2, it.takeOneOf({"wrap", "clamp"}) == "wrap")));
}

void makeMask(Lowering &it) {
  const Type type = it.takeType();
  const bool wraps = it.takeOneOf({"wrap", "clamp"}) == "wrap";
  it.give(type, shift(it.ir, Instruction::Shl, lowOnes(it.ir, it.irType(type), readCount(it, 2, wraps)),
                      readCount(it, 1, wraps)));
}

void permuteBytes(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  Value *selectors = it.read(3, type);
  // A mode has four fixed sets of selectors, of which the operand picks one.
  if (const auto sets = it.takeFrom<std::uint64_t>({{"f4e", 0x6543'5432'4321'3210},
                                                    {"b4e", 0x0123'7012'6701'5670},
                                                    {"rc8", 0x3333'2222'1111'0000},
                                                    {"ecl", 0x3333'3222'3211'3210},
                                                    {"ecr", 0x3210'2210'1110'0000},
                                                    {"rc16", 0x3232'1010'3232'1010}}))
    selectors = ir.CreateTrunc(
        shift(ir, Instruction::LShr, ir.getInt64(*sets), ir.CreateShl(ir.CreateAnd(selectors, 3), 4)),
        ir.getInt32Ty());

  Value *bytes = ir.CreateOr(ir.CreateShl(ir.CreateZExt(it.read(2, type), ir.getInt64Ty()), 32),
                             ir.CreateZExt(it.read(1, type), ir.getInt64Ty()));
  Value *result = ir.getInt32(0);
  for (std::uint64_t index = 0; index < 4; ++index) {
    Value *selector = ir.CreateLShr(selectors, 4 * index);
    Value *byte = ir.CreateTrunc(
        shift(ir, Instruction::LShr, bytes, ir.CreateShl(ir.CreateAnd(selector, 7), 3)), ir.getInt8Ty());
    byte = ir.CreateSelect(ir.CreateIsNull(ir.CreateAnd(selector, 8)), byte, ir.CreateAShr(byte, 7));
    result = ir.CreateOr(ir.CreateShl(ir.CreateZExt(byte, ir.getInt32Ty()), 8 * index), result);
  }
  it.give(type, result);
}

} // namespace

Handlers bitInstructions() {
  return {{"and", logic<Instruction::And>},
          {"or", logic<Instruction::Or>},
          {"xor", logic<Instruction::Xor>},
          {"not", invert},
          {"cnot", invert},
          {"lop3", lookUpLogic},
          {"shl", plainShift},
          {"shr", plainShift},
          {"shf", funnelShift},
          {"popc", countBits},
          {"clz", countBits},
          {"bfind", findHighestBit},
          {"fns", findSetBit},
          {"brev", reverseBits},
          {"bfe", extractField},
          {"bfi", insertField},
          {"szext", extendField},
          {"bmsk", makeMask},
          {"prmt", permuteBytes}};
}

} // namespace hipshift::emulator::nvidia
