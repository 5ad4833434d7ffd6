// No instruction divides integers. The machine code multiplies by a reciprocal, whose high 32 bits are all
// ones for a divisor of zero, and then corrects the quotient twice: 7 / 0 is 8, and 7 % 0 is 7.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

namespace hipshift::emulator {
namespace {

llvm::Value *quotientByZero(llvm::Value *dividend, bool isSigned, KernelBuilder &builder) {
  llvm::Type *type = dividend->getType();
  const auto number = [type](std::uint64_t value) { return llvm::ConstantInt::get(type, value); };
  llvm::Value *negative = isSigned ? builder.CreateIsNeg(dividend) : builder.getFalse();
  llvm::Value *size = builder.CreateSelect(negative, builder.CreateNeg(dividend), dividend);
  llvm::Value *estimate = builder.CreateSub(
      size, builder.CreateZExt(builder.CreateIsNotNull(builder.CreateAnd(size, 0xFFFFFFFF)), type));
  llvm::Value *quotient = builder.CreateAdd(estimate, number(2));
  if (type->getScalarSizeInBits() == 64)
    // A dividend that fits takes the path for 32 bits.
    quotient = builder.CreateSelect(builder.CreateIsNull(builder.CreateLShr(dividend, 32)),
                                    builder.CreateAnd(quotient, 0xFFFFFFFF),
                                    builder.CreateSub(quotient, builder.CreateLShr(size, 32)));
  return builder.CreateSelect(negative, builder.CreateNeg(quotient), quotient);
}

} // namespace

void lowerDivisionByZero(llvm::Function &function) {
  for (llvm::Instruction *division : instructionsOf(function)) {
    if (!division->isIntDivRem() || llvm::isa<llvm::Constant>(division->getOperand(1)) ||
        !llvm::is_contained({32U, 64U}, division->getType()->getScalarSizeInBits()))
      continue;
    KernelBuilder builder(division);
    const unsigned opcode = division->getOpcode();
    llvm::Value *byZero = division->getOperand(0);
    if (opcode == llvm::Instruction::UDiv || opcode == llvm::Instruction::SDiv)
      byZero = quotientByZero(byZero, opcode == llvm::Instruction::SDiv, builder);
    llvm::Value *isZero = builder.CreateIsNull(division->getOperand(1));
    replaceInstruction(division, builder.CreateSelect(isZero, byZero, builder.Insert(division->clone())));
  }
}

} // namespace hipshift::emulator
