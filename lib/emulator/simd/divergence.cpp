#include "lib/emulator/simd/divergence.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/Instructions.h>

#include <utility>

namespace hipshift::emulator::simd {

llvm::CallInst *asMark(llvm::Value *value, llvm::StringRef name) {
  auto *call = llvm::dyn_cast_or_null<llvm::CallInst>(value);
  return call != nullptr && call->getCalledOperand()->getName().starts_with(name) ? call : nullptr;
}

Divergence::Divergence(llvm::Function &function, const Interface &interface)
    : dominators(function), loops(dominators) {
  for (const auto &[argument, stride] : interface.strides)
    varying_.insert(argument);
  const llvm::ReversePostOrderTraversal<llvm::Function *> order(&function);
  for (bool changed = true; std::exchange(changed, false);)
    for (llvm::BasicBlock *block : order) {
      const auto isShared = [this](const llvm::PHINode &phi) { return !varies(&phi); };
      const bool isApart = llvm::any_of(block->phis(), isShared) && isReachedApart(block);
      for (llvm::Instruction &instruction : *block)
        if (!varies(&instruction) &&
            ((isApart && llvm::isa<llvm::PHINode>(instruction)) || startsToVary(instruction)))
          changed = varying_.insert(&instruction).second;
    }
}

bool Divergence::startsToVary(llvm::Instruction &instruction) const {
  if (asMark(&instruction, accessMark) != nullptr || asMark(&instruction, columnMark) != nullptr)
    return varies(instruction.getOperand(0));
  if (asMark(&instruction, ballotMark) != nullptr)
    return false;
  if (asMark(&instruction, laneMark) != nullptr ||
      asMark(llvm::getLoadStorePointerOperand(&instruction), columnMark) != nullptr ||
      (instruction.isAtomic() && !llvm::isa<llvm::FenceInst>(instruction)))
    return true;
  if (const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      call != nullptr && !call->doesNotAccessMemory())
    return true;
  return llvm::any_of(instruction.operand_values(),
                      [this](const llvm::Value *operand) { return varies(operand); });
}

bool Divergence::isReachedApart(llvm::BasicBlock *block) const {
  // All the lanes in a loop have entered it together.
  if (loops.isLoopHeader(block))
    return false;
  const llvm::BasicBlock *fork = dominators.getNode(block)->getIDom()->getBlock();
  const auto branchVaries = [this](const llvm::BasicBlock *other) { return varies(other->getTerminator()); };
  llvm::DenseSet<const llvm::BasicBlock *> seen;
  std::vector<const llvm::BasicBlock *> pending(llvm::pred_begin(block), llvm::pred_end(block));
  for (const llvm::BasicBlock *before : pending)
    for (const llvm::Loop *left = loops.getLoopFor(before); left != nullptr && !left->contains(block);
         left = left->getParentLoop())
      if (llvm::any_of(left->blocks(), branchVaries))
        return true;
  while (!pending.empty()) {
    const llvm::BasicBlock *before = pending.back();
    pending.pop_back();
    if (!seen.insert(before).second)
      continue;
    if (branchVaries(before))
      return true;
    if (before != fork)
      pending.insert(pending.end(), llvm::pred_begin(before), llvm::pred_end(before));
  }
  return false;
}

} // namespace hipshift::emulator::simd
