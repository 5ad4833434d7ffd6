// ldexp and frexp are single instructions on AMD, and its maths library is full of them. The host would call
// the C library for each lane.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

namespace hipshift::emulator {
namespace {

using llvm::Value;

constexpr int highestExponent = 1023;
constexpr int lowestExponent = -1022;
constexpr int doublePrecision = 53;

Value *timesPowerOfTwo(Value *number, Value *exponent, KernelBuilder &builder) {
  Value *field = builder.CreateAdd(exponent, builder.getInt32(highestExponent));
  Value *bits = builder.CreateShl(builder.CreateZExt(field, builder.getInt64Ty()), doublePrecision - 1);
  return builder.CreateFMul(number, builder.CreateBitCast(bits, builder.getDoubleTy()));
}

Value *clamped(Value *exponent, int lowest, int highest, KernelBuilder &builder) {
  Value *raised = builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, exponent, builder.getInt32(lowest));
  return builder.CreateBinaryIntrinsic(llvm::Intrinsic::smin, raised, builder.getInt32(highest));
}

/// Rounds only once. A double holds any float's product exactly.
Value *scaled(Value *number, Value *exponent, KernelBuilder &builder) {
  if (constexpr int beyondFloats = 400; number->getType()->isFloatTy())
    return builder.CreateFPTrunc(timesPowerOfTwo(builder.CreateFPExt(number, builder.getDoubleTy()),
                                                 clamped(exponent, -beyondFloats, beyondFloats, builder),
                                                 builder),
                                 number->getType());
  // The steps are taken with the last one greatest. If an earlier one rounds, the result is zero anyway.
  std::array<Value *, 3> steps{};
  for (Value *&step : llvm::reverse(steps)) {
    step = clamped(exponent, lowestExponent, highestExponent, builder);
    exponent = builder.CreateSub(exponent, step);
  }
  for (Value *step : steps)
    number = timesPowerOfTwo(number, step, builder);
  return number;
}

/// Zero, infinity and NaN have the exponent 0.
Value *takenApart(Value *number, llvm::Type *parts, KernelBuilder &builder) {
  llvm::Type *type = number->getType();
  llvm::Type *word = builder.getIntNTy(type->getScalarSizeInBits());
  const int precision = type->getFPMantissaWidth();
  const int fieldOfHalf = -llvm::APFloat::semanticsMinExponent(type->getFltSemantics());
  const std::uint64_t fullField = 2 * std::uint64_t(fieldOfHalf) + 3;

  Value *isSubnormal = builder.createIsFPClass(number, llvm::fcSubnormal);
  Value *factor = builder.CreateSelect(isSubnormal, llvm::ConstantFP::get(type, std::ldexp(1, precision)),
                                       llvm::ConstantFP::get(type, 1));
  Value *bits = builder.CreateBitCast(builder.CreateFMul(number, factor), word);
  Value *field = builder.CreateAnd(builder.CreateLShr(bits, precision - 1), fullField);
  Value *exponent =
      builder.CreateSub(builder.CreateTrunc(field, builder.getInt32Ty()),
                        builder.CreateSelect(isSubnormal, builder.getInt32(fieldOfHalf + precision),
                                             builder.getInt32(fieldOfHalf)));
  Value *toHalf =
      builder.CreateShl(builder.CreateSub(llvm::ConstantInt::get(word, fieldOfHalf), field), precision - 1);
  Value *fraction = builder.CreateBitCast(builder.CreateAdd(bits, toHalf), type);

  Value *isSpecial = builder.createIsFPClass(number, llvm::fcZero | llvm::fcInf | llvm::fcNan);
  Value *result = builder.CreateInsertValue(
      llvm::PoisonValue::get(parts),
      builder.CreateSelect(isSpecial, builder.CreateFAdd(number, number), fraction), 0);
  return builder.CreateInsertValue(result, builder.CreateSelect(isSpecial, builder.getInt32(0), exponent), 1);
}

} // namespace

void spellOutExponents(llvm::Function &function) {
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(instruction);
    const bool scales = call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::ldexp;
    if (call == nullptr || (!scales && call->getIntrinsicID() != llvm::Intrinsic::frexp))
      continue;
    Value *number = call->getArgOperand(0);
    const llvm::Type *exponent =
        scales ? call->getArgOperand(1)->getType() : call->getType()->getStructElementType(1);
    if (!exponent->isIntegerTy(32) || !(number->getType()->isFloatTy() || number->getType()->isDoubleTy()))
      continue;
    KernelBuilder builder(call);
    replaceInstruction(call, scales ? scaled(number, call->getArgOperand(1), builder)
                                    : takenApart(number, call->getType(), builder));
  }
}

} // namespace hipshift::emulator
