// Where the IR leaves a floating-point result open, this takes the choice of AMD's compiler and instructions.
// Left to the host's compiler, the choice would depend on the CPU.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

namespace hipshift::emulator {
namespace {

llvm::Instruction *fusibleProduct(llvm::Instruction *sum, unsigned side) {
  auto *product = llvm::dyn_cast<llvm::Instruction>(sum->getOperand(side));
  return product != nullptr && product->getOpcode() == llvm::Instruction::FMul &&
                 product->hasAllowContract() && product->getParent() == sum->getParent()
             ? product
             : nullptr;
}

/// A product is fused even if it has other uses. Of two products, the one with fewer uses is.
void fuseWithProduct(llvm::Instruction *sum) {
  const bool subtracts = sum->getOpcode() == llvm::Instruction::FSub;
  if ((!subtracts && sum->getOpcode() != llvm::Instruction::FAdd) || !sum->hasAllowContract())
    return;
  llvm::Instruction *left = fusibleProduct(sum, 0);
  llvm::Instruction *right = fusibleProduct(sum, 1);
  const bool takesRight = left == nullptr || (right != nullptr && left->getNumUses() > right->getNumUses());
  llvm::Instruction *product = takesRight ? right : left;
  if (product == nullptr)
    return;
  KernelBuilder builder(sum);
  const auto negatedIf = [&](bool negate, llvm::Value *value) {
    return negate ? builder.CreateFNeg(value) : value;
  };
  llvm::Value *factor = negatedIf(subtracts && takesRight, product->getOperand(0));
  llvm::Value *addend = negatedIf(subtracts && !takesRight, sum->getOperand(takesRight ? 0 : 1));
  replaceInstruction(sum, builder.CreateFMA(factor, product->getOperand(1), addend));
  if (product->use_empty())
    product->eraseFromParent();
}

void callInstead(llvm::CallInst *call, llvm::Intrinsic::ID id) {
  call->setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(call->getModule(), id, {call->getType()}));
}

} // namespace

void takeOpenChoices(llvm::Function &function) {
  for (llvm::Instruction *instruction : instructionsOf(function))
    fuseWithProduct(instruction);
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    if (!llvm::isa<llvm::FPMathOperator>(instruction))
      continue;
    // With these the host would use its own estimates of reciprocals and roots.
    instruction->copyFastMathFlags(llvm::FastMathFlags());
    auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
    const llvm::Intrinsic::ID id = call != nullptr ? call->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
    if (id == llvm::Intrinsic::fmuladd)
      callInstead(call, llvm::Intrinsic::fma);
    // AMD's minimum and maximum take -0 to be less than +0.
    if (id == llvm::Intrinsic::minnum || id == llvm::Intrinsic::maxnum)
      callInstead(call,
                  id == llvm::Intrinsic::minnum ? llvm::Intrinsic::minimumnum : llvm::Intrinsic::maximumnum);
  }
}

} // namespace hipshift::emulator
