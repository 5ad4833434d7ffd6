#include "lib/emulator/simd/simd.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

namespace hipshift::emulator::simd {
namespace {

/// Whether its operands would take no more room than its result while they wait for it. LLVM's own pass
/// moves a whole chain of sums to its end, and keeps all the terms on the stack.
bool isWorthSinking(const llvm::Instruction &instruction) {
  const auto takesRoom = [](const llvm::Value *operand) {
    return operand->getType()->isVectorTy() && !llvm::isa<llvm::Constant>(operand) &&
           llvm::getSplatValue(operand) == nullptr;
  };
  const bool isFixed = instruction.hasMetadata(llvm::LLVMContext::MD_invariant_load);
  return (isFixed || !instruction.mayReadOrWriteMemory()) && !instruction.mayHaveSideEffects() &&
         !instruction.use_empty() && !llvm::isa<llvm::PHINode, llvm::AllocaInst>(instruction) &&
         llvm::count_if(instruction.operand_values(), takesRoom) <= 1;
}

} // namespace

void sinkToUses(llvm::Function &function) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  for (llvm::BasicBlock *block : llvm::post_order(&function))
    for (llvm::Instruction &instruction : llvm::make_early_inc_range(llvm::reverse(*block))) {
      if (!isWorthSinking(instruction))
        continue;
      llvm::BasicBlock *target = nullptr;
      for (const llvm::Use &use : instruction.uses()) {
        auto *user = llvm::cast<llvm::Instruction>(use.getUser());
        const auto *phi = llvm::dyn_cast<llvm::PHINode>(user);
        llvm::BasicBlock *place = phi != nullptr ? phi->getIncomingBlock(use) : user->getParent();
        target = target != nullptr ? dominators.findNearestCommonDominator(target, place) : place;
      }
      while (loops.getLoopFor(target) != nullptr && !loops.getLoopFor(target)->contains(block))
        target = dominators.getNode(target)->getIDom()->getBlock();
      if (target != block)
        instruction.moveBefore(target->getFirstInsertionPt());
    }
}

} // namespace hipshift::emulator::simd
