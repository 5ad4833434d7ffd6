// Approximate instructions give a result that is rounded well, and so within their documented error.

#include "lib/emulator/isa/ptx/instructions/numbers.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace hipshift::emulator::nvidia {
namespace {

namespace Intrinsic = llvm::Intrinsic;
using Numbers = llvm::ArrayRef<Value *>;

/// Applies an operation to each lane of the instruction's sources.
void forEachNumber(Lowering &it, Type type, llvm::function_ref<Value *(Numbers)> operation) {
  const Finish finish = Finish::take(it);
  llvm::SmallVector<Value *> results;
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    llvm::SmallVector<Value *> sources;
    for (std::size_t index = 1; index < it.operandCount(); ++index)
      sources.push_back(readNumber(it, index, type, lane, finish.flushes));
    results.push_back(finishNumber(it.ir, operation(sources), type, finish));
  }
  it.give(type, packLanes(it.ir, results));
}

Value *one(const Value *like) { return llvm::ConstantFP::get(like->getType(), 1); }

Value *computeNearest(KernelBuilder &ir, Arithmetic operation, Numbers x) {
  if (operation == Arithmetic::Add || operation == Arithmetic::Multiply)
    return operation == Arithmetic::Add ? ir.CreateFAdd(x[0], x[1]) : ir.CreateFMul(x[0], x[1]);
  if (operation == Arithmetic::MultiplyAdd)
    return ir.CreateFMA(x[0], x[1], x[2]);
  if (operation == Arithmetic::Divide)
    return ir.CreateFDiv(x[0], x[1]);
  // Without the fence, LLVM takes the host's NaN for as good as NVIDIA's.
  return ir.CreateArithmeticFence(ir.CreateUnaryIntrinsic(Intrinsic::sqrt, x[0]), x[0]->getType());
}

/// Gives a double that rounds to 16 bits as the exact result would. Only a product's sum can be inexact near
/// a tie.
Value *computeNarrow(KernelBuilder &ir, Arithmetic operation, Numbers sources) {
  const auto x =
      llvm::map_to_vector(sources, [&](Value *source) { return ir.CreateFPExt(source, ir.getDoubleTy()); });
  if (operation != Arithmetic::MultiplyAdd)
    return computeNearest(ir, operation, x);
  Value *product = ir.CreateFMul(x[0], x[1]);
  Value *sum = ir.CreateFAdd(product, x[2]);
  Value *added = ir.CreateFSub(sum, product);
  Value *error = ir.CreateFAdd(ir.CreateFSub(product, ir.CreateFSub(sum, added)), ir.CreateFSub(x[2], added));
  return roundToOdd(ir, sum, error);
}

Value *compute(KernelBuilder &ir, Type type, Arithmetic operation, std::optional<Rounding> rounding,
               Numbers x) {
  if (type.isNarrowFloat())
    return computeNarrow(ir, operation, x);
  if (rounding.value_or(Rounding::Nearest) != Rounding::Nearest) {
    llvm::CallInst *result =
        ir.call(type == f32 ? "emu.ptx.compute.f32" : "emu.ptx.compute.f64", x[0]->getType(),
                {ir.getInt32(static_cast<unsigned>(operation)), ir.getInt32(static_cast<unsigned>(*rounding)),
                 x[0], x[std::min<std::size_t>(1, x.size() - 1)], x.back()});
    makePure(result);
    return result;
  }
  Value *result = computeNearest(ir, operation, x);
  // Without a rounding modifier, NVIDIA's assembler may fuse a product and a sum.
  if (auto *instruction = llvm::dyn_cast<llvm::Instruction>(result))
    instruction->setHasAllowContract(!rounding);
  return result;
}

/// A result is flushed if it would be too small with all its bits, although as a subnormal it may round up to
/// a normal number. Twice the result shows that.
Value *computeFlushing(KernelBuilder &ir, Arithmetic operation, std::optional<Rounding> rounding, Numbers x) {
  Value *result = compute(ir, f32, operation, rounding, x);
  if (operation == Arithmetic::Add || operation == Arithmetic::SquareRoot)
    return result;
  llvm::SmallVector<Value *> doubled(x);
  for (std::size_t index = 0; index < doubled.size(); index += 2)
    doubled[index] = ir.CreateFAdd(x[index], x[index]);
  return zeroIfBelow(ir, result, compute(ir, f32, operation, rounding, doubled), 0x1p-125);
}

template <Arithmetic operation, std::size_t sources> void arithmetic(Lowering &it) {
  const Type type = it.takeType();
  const std::optional<Rounding> rounding = takeRounding(it);
  it.takeOneOf({"approx", "full"});
  need(it.operandCount() == 1 + sources &&
       (!type.isNarrowFloat() || rounding.value_or(Rounding::Nearest) == Rounding::Nearest));
  const bool flushes = type == f32 && llvm::is_contained(it.instruction.modifiers, "ftz");
  forEachNumber(it, type, [&](Numbers given) {
    llvm::SmallVector<Value *> x(given);
    if (it.opcode == "sub")
      x[1] = it.ir.CreateFNeg(x[1]);
    else if (it.opcode == "rcp")
      x = {one(given[0]), given[0]};
    return flushes ? computeFlushing(it.ir, operation, rounding, x)
                   : compute(it.ir, type, operation, rounding, x);
  });
}

void divideFloats(Lowering &it) {
  if (!it.take("approx"))
    return arithmetic<Arithmetic::Divide, 2>(it);
  // It multiplies by a reciprocal, which is 0 for the largest divisors.
  forEachNumber(it, it.takeType(), [&ir = it.ir](Numbers x) {
    Value *isHuge = ir.CreateFCmpOGT(ir.CreateUnaryIntrinsic(Intrinsic::fabs, x[1]),
                                     llvm::ConstantFP::get(x[1]->getType(), 0x1p126));
    return ir.CreateFDiv(
        x[0],
        ir.CreateSelect(isHuge, ir.CreateFMul(x[1], llvm::ConstantFP::getInfinity(x[1]->getType())), x[1]));
  });
}

template <Intrinsic::ID function> void approximate(Lowering &it) {
  need(it.take("approx"));
  forEachNumber(it, it.takeType(), [&](Numbers x) {
    Value *value = it.ir.CreateUnaryIntrinsic(function, x[0]);
    return it.opcode == "rsqrt" ? it.ir.CreateFDiv(one(value), value) : value;
  });
}

void changeFloatSign(Lowering &it) {
  forEachNumber(it, it.takeType(), [&](Numbers x) {
    return it.opcode == "neg" ? it.ir.CreateFNeg(x[0]) : it.ir.CreateUnaryIntrinsic(Intrinsic::fabs, x[0]);
  });
}

void copySign(Lowering &it) {
  const Type type = it.takeType();
  it.give(type, it.ir.CreateCopySign(it.read(2, type), it.read(1, type)));
}

void floatMinimumOrMaximum(Lowering &it) {
  const bool isMaximum = it.opcode == "max";
  Intrinsic::ID function = isMaximum ? Intrinsic::maximumnum : Intrinsic::minimumnum;
  if (it.take("NaN"))
    function = isMaximum ? Intrinsic::maximum : Intrinsic::minimum;
  need(it.operandCount() == 3);
  forEachNumber(it, it.takeType(),
                [&](Numbers x) { return it.ir.CreateBinaryIntrinsic(function, x[0], x[1]); });
}

void testProperty(Lowering &it) {
  const auto classes = needed(it.takeFrom<llvm::FPClassTest>({{"finite", llvm::fcFinite},
                                                              {"infinite", llvm::fcInf},
                                                              {"number", ~llvm::fcNan},
                                                              {"notanumber", llvm::fcNan},
                                                              {"normal", llvm::fcNormal | llvm::fcZero},
                                                              {"subnormal", llvm::fcSubnormal}}));
  it.give(predicate, it.ir.createIsFPClass(it.read(1, it.takeType()), classes));
}

} // namespace

Handlers floatInstructions() {
  return {{"add", arithmetic<Arithmetic::Add, 2>},
          {"sub", arithmetic<Arithmetic::Add, 2>},
          {"mul", arithmetic<Arithmetic::Multiply, 2>},
          {"fma", arithmetic<Arithmetic::MultiplyAdd, 3>},
          {"mad", arithmetic<Arithmetic::MultiplyAdd, 3>},
          {"rcp", arithmetic<Arithmetic::Divide, 1>},
          {"sqrt", arithmetic<Arithmetic::SquareRoot, 1>},
          {"div", divideFloats},
          {"rsqrt", approximate<Intrinsic::sqrt>},
          {"sin", approximate<Intrinsic::sin>},
          {"cos", approximate<Intrinsic::cos>},
          {"lg2", approximate<Intrinsic::log2>},
          {"ex2", approximate<Intrinsic::exp2>},
          {"tanh", approximate<Intrinsic::tanh>},
          {"abs", changeFloatSign},
          {"neg", changeFloatSign},
          {"copysign", copySign},
          {"min", floatMinimumOrMaximum},
          {"max", floatMinimumOrMaximum},
          {"testp", testProperty}};
}

} // namespace hipshift::emulator::nvidia
