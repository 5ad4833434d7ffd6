#include "lib/emulator/isa/ptx/instructions/lowering.h"

namespace hipshift::emulator::nvidia {
namespace {

namespace Intrinsic = llvm::Intrinsic;

Type doubled(Type type) { return {type.kind, 2 * type.bits}; }

Value *extend(Lowering &it, Value *value, Type from, Type to) {
  return it.ir.CreateIntCast(value, it.irType(to), from.isSigned());
}

/// The hardware has one adder. It subtracts by adding the complement and 1, so after a subtraction the flag
/// is set if there was no borrow.
Value *addWithCarry(Lowering &it, Type type, Value *first, Value *second, bool subtracts) {
  KernelBuilder &ir = it.ir;
  const bool takesCarry = it.opcode.ends_with('c');
  const bool givesCarry = it.take("cc");
  if (!takesCarry && !givesCarry)
    return subtracts ? ir.CreateSub(first, second) : ir.CreateAdd(first, second);
  llvm::Type *wide = it.irType(doubled(type));
  Value *carry = ir.getInt1(subtracts);
  if (takesCarry)
    carry = ir.CreateLoad(ir.getInt1Ty(), it.scope.carry());
  Value *sum = ir.CreateAdd(ir.CreateAdd(ir.CreateZExt(first, wide),
                                         ir.CreateZExt(subtracts ? ir.CreateNot(second) : second, wide)),
                            ir.CreateZExt(carry, wide));
  if (givesCarry)
    ir.CreateStore(ir.CreateTrunc(ir.CreateLShr(sum, type.bits), ir.getInt1Ty()), it.scope.carry());
  return ir.CreateTrunc(sum, first->getType());
}

Value *addOrSaturate(Lowering &it, Type type, Value *first, Value *second, bool subtracts = false) {
  if (it.take("sat"))
    return it.ir.CreateBinaryIntrinsic(subtracts ? Intrinsic::ssub_sat : Intrinsic::sadd_sat, first, second);
  return addWithCarry(it, type, first, second, subtracts);
}

void addOrSubtract(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, addOrSaturate(it, type, it.read(1, type), it.read(2, type), it.opcode.starts_with("sub")));
}

/// mul and mad, with their 24-bit and carrying forms.
void multiply(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  const std::string_view part = it.takeOneOf({"lo", "hi", "wide"});
  const bool has24Bits = it.opcode.ends_with("24");
  const Type computed = part == "lo" ? type : doubled(type);
  const Type result = part == "wide" ? computed : type;
  const auto factor = [&](std::size_t index) {
    return extend(it, it.read(index, has24Bits ? Type{type.kind, 24} : type), type, computed);
  };
  Value *value = ir.CreateMul(factor(1), factor(2));
  if (part == "hi")
    value = ir.CreateTrunc(ir.CreateLShr(value, has24Bits ? 16 : type.bits), it.irType(type));
  if (it.opcode.starts_with("mad"))
    value = addOrSaturate(it, result, value, it.read(3, result));
  it.give(result, value);
}

/// PTX leaves division by zero open. Hardware gives all ones, also as the remainder.
void divide(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  Value *divisor = it.read(2, type);
  using Instruction = llvm::Instruction;
  const auto division = type.isSigned() ? Instruction::SDiv : Instruction::UDiv;
  const auto remainder = type.isSigned() ? Instruction::SRem : Instruction::URem;
  Value *isZero = ir.CreateIsNull(divisor);
  Value *safe = ir.CreateSelect(isZero, ir.getIntN(type.bits, 1), divisor);
  it.give(type,
          ir.CreateSelect(isZero, llvm::Constant::getAllOnesValue(divisor->getType()),
                          ir.CreateBinOp(it.opcode == "div" ? division : remainder, it.read(1, type), safe)));
}

Value *extreme(KernelBuilder &ir, Type type, bool isMaximum, Value *first, Value *second) {
  const auto largest = type.isSigned() ? Intrinsic::smax : Intrinsic::umax;
  const auto smallest = type.isSigned() ? Intrinsic::smin : Intrinsic::umin;
  return ir.CreateBinaryIntrinsic(isMaximum ? largest : smallest, first, second);
}

void minimumOrMaximum(Lowering &it) {
  const Type type = it.takeType();
  Value *value = extreme(it.ir, type, it.opcode == "max", it.read(1, type), it.read(2, type));
  it.give(type, it.take("relu")
                    ? extreme(it.ir, type, true, value, llvm::Constant::getNullValue(value->getType()))
                    : value);
}

void changeSign(Lowering &it) {
  const Type type = it.takeType();
  Value *value = it.read(1, type);
  it.give(type, it.opcode == "neg" ? it.ir.CreateNeg(value)
                                   : it.ir.CreateBinaryIntrinsic(Intrinsic::abs, value, it.ir.getFalse()));
}

void addDifference(Lowering &it) {
  const Type type = it.takeType();
  Value *first = it.read(1, type);
  Value *second = it.read(2, type);
  Value *difference =
      it.ir.CreateSub(extreme(it.ir, type, true, first, second), extreme(it.ir, type, false, first, second));
  it.give(type, it.ir.CreateAdd(difference, it.read(3, type)));
}

void dotProduct(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type first = it.takeType();
  const Type second = it.takeType();
  const unsigned terms = it.opcode == "dp4a" ? 4 : 2;
  const unsigned skipped = it.takeOneOf({"lo", "hi"}) == "hi" ? 2 : 0;
  const auto element = [&](std::size_t operand, Type type, unsigned bits, unsigned index) {
    return extend(
        it,
        ir.CreateTrunc(ir.CreateLShr(it.read(operand, u32), std::uint64_t{bits} * index), ir.getIntNTy(bits)),
        type, u32);
  };
  Value *sum = it.read(3, u32);
  for (unsigned term = 0; term < terms; ++term)
    sum = ir.CreateAdd(
        sum, ir.CreateMul(element(1, first, 32 / terms, term), element(2, second, 8, skipped + term)));
  it.give(u32, sum);
}

} // namespace

Handlers integerInstructions() {
  return {{"add", addOrSubtract},    {"addc", addOrSubtract}, {"sub", addOrSubtract},
          {"subc", addOrSubtract},   {"mul", multiply},       {"mul24", multiply},
          {"mad", multiply},         {"mad24", multiply},     {"madc", multiply},
          {"div", divide},           {"rem", divide},         {"min", minimumOrMaximum},
          {"max", minimumOrMaximum}, {"abs", changeSign},     {"neg", changeSign},
          {"sad", addDifference},    {"dp2a", dotProduct},    {"dp4a", dotProduct}};
}

} // namespace hipshift::emulator::nvidia
