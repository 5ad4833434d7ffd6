#include "lib/emulator/engine/fusing.h"

#include "lib/emulator/engine/kernel_ir.h"

namespace hipshift::emulator {
namespace {

llvm::Instruction *fusibleProduct(llvm::Instruction *sum, unsigned side, Fusing fusing) {
  auto *product = llvm::dyn_cast<llvm::Instruction>(sum->getOperand(side));
  return product != nullptr && product->getOpcode() == llvm::Instruction::FMul &&
                 product->hasAllowContract() && product->getParent() == sum->getParent() &&
                 (fusing == Fusing::Always || product->hasOneUse())
             ? product
             : nullptr;
}

/// Of two products, the one with fewer uses is fused.
void fuseWithProduct(llvm::Instruction *sum, Fusing fusing) {
  const bool subtracts = sum->getOpcode() == llvm::Instruction::FSub;
  if ((!subtracts && sum->getOpcode() != llvm::Instruction::FAdd) || !sum->hasAllowContract())
    return;
  llvm::Instruction *left = fusibleProduct(sum, 0, fusing);
  llvm::Instruction *right = fusibleProduct(sum, 1, fusing);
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

} // namespace

void fuseProducts(llvm::Function &function, Fusing fusing) {
  for (llvm::BasicBlock &block : function)
    for (llvm::Instruction &instruction : llvm::make_early_inc_range(block))
      fuseWithProduct(&instruction, fusing);
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (llvm::isa<llvm::FPMathOperator>(instruction))
      instruction->setHasAllowContract(false);
}

} // namespace hipshift::emulator
