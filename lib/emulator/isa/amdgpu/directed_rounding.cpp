#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/float_mode.h"

#include <llvm/IR/IntrinsicInst.h>

namespace hipshift::emulator {
namespace {

/// In the order of the mode's values.
constexpr std::array roundingDirections = {
    llvm::RoundingMode::NearestTiesToEven, llvm::RoundingMode::TowardPositive,
    llvm::RoundingMode::TowardNegative, llvm::RoundingMode::TowardZero};
constexpr unsigned towardNegative = 2;

llvm::Intrinsic::ID intrinsicOf(const llvm::Instruction *operation) {
  const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(operation);
  return call != nullptr ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
}

bool isSumOrProduct(const llvm::Instruction *operation) {
  using llvm::Instruction;
  return llvm::is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul},
                            operation->getOpcode()) ||
         intrinsicOf(operation) == llvm::Intrinsic::fma;
}

/// Most of these are several instructions, whose result in another direction is not simply so rounded.
bool roundsOtherwise(const llvm::Instruction *operation) {
  return llvm::isa<llvm::FPTruncInst, llvm::SIToFPInst, llvm::UIToFPInst>(operation) ||
         operation->getOpcode() == llvm::Instruction::FDiv ||
         operation->getOpcode() == llvm::Instruction::FRem ||
         llvm::is_contained({llvm::Intrinsic::sqrt, llvm::Intrinsic::ldexp}, intrinsicOf(operation));
}

/// The two factors and the addend that give the same result.
std::array<llvm::Value *, 3> asMultiplyAdd(llvm::Instruction *operation, llvm::Value *direction,
                                           KernelBuilder &builder) {
  llvm::Type *type = operation->getType();
  llvm::Value *left = operation->getOperand(0);
  llvm::Value *right = operation->getOperand(1);
  switch (operation->getOpcode()) {
  case llvm::Instruction::FAdd:
    return {right, llvm::ConstantFP::get(type, 1), left};
  case llvm::Instruction::FSub:
    return {right, llvm::ConstantFP::get(type, -1), left};
  case llvm::Instruction::FMul:
    // The zero that leaves the sign of any other zero alone.
    return {left, right,
            builder.CreateSelect(builder.CreateICmpEQ(direction, builder.getInt32(towardNegative)),
                                 llvm::ConstantFP::getZero(type), llvm::ConstantFP::getNegativeZero(type))};
  default:
    return {left, right, operation->getOperand(2)};
  }
}

llvm::Value *callDirected(llvm::ArrayRef<llvm::Value *> operands, llvm::Value *direction,
                          KernelBuilder &builder) {
  llvm::Type *type = operands.front()->getType();
  if (const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type)) {
    llvm::Value *result = llvm::PoisonValue::get(type);
    for (unsigned index = 0; index < vector->getNumElements(); ++index) {
      llvm::SmallVector<llvm::Value *> elements;
      for (llvm::Value *operand : operands)
        elements.push_back(builder.CreateExtractElement(operand, index));
      result = builder.CreateInsertElement(result, callDirected(elements, direction, builder), index);
    }
    return result;
  }
  llvm::Type *bits = builder.getIntNTy(type->getScalarSizeInBits());
  llvm::SmallVector<llvm::Value *> arguments;
  for (llvm::Value *operand : operands)
    arguments.push_back(builder.CreateZExt(builder.CreateBitCast(operand, bits), builder.getInt64Ty()));
  arguments.append({builder.getInt32(type->getScalarSizeInBits()), direction});
  llvm::CallInst *result = builder.call(directedMultiplyAddName, builder.getInt64Ty(), arguments);
  makePure(result);
  return builder.CreateBitCast(builder.CreateTrunc(result, bits), type);
}

} // namespace

void roundAsModeSays(llvm::Instruction *operation, llvm::Value *mode) {
  KernelBuilder builder(operation);
  if (isSumOrProduct(operation) && !operation->getType()->getScalarType()->isBFloatTy()) {
    llvm::Value *direction =
        builder.CreateAnd(builder.CreateLShr(mode, modeOffsetOf(operation->getType())), 3);
    replaceInstruction(operation,
                       callDirected(asMultiplyAdd(operation, direction, builder), direction, builder));
  } else if (isSumOrProduct(operation) || roundsOtherwise(operation)) {
    builder.enterUnlikely(builder.CreateIsNotNull(builder.CreateAnd(mode, roundingBits)));
    builder.stop(StopKind::Unsupported, "directed rounding of anything but a sum or a product");
  }
}

std::uint64_t directedMultiplyAdd(std::uint64_t left, std::uint64_t right, std::uint64_t addend,
                                  std::uint32_t width, std::uint32_t direction) {
  const llvm::fltSemantics &format = width == 16   ? llvm::APFloat::IEEEhalf()
                                     : width == 32 ? llvm::APFloat::IEEEsingle()
                                                   : llvm::APFloat::IEEEdouble();
  const auto number = [&](std::uint64_t bits) { return llvm::APFloat(format, llvm::APInt(width, bits)); };
  llvm::APFloat result = number(left);
  result.fusedMultiplyAdd(number(right), number(addend), roundingDirections[direction]);
  return result.bitcastToAPInt().getZExtValue();
}

} // namespace hipshift::emulator
