#pragma once

#include "lib/emulator/simd/simd.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace hipshift::emulator::simd {

/// The call if `value` is one of the named placeholder.
llvm::CallInst *asMark(llvm::Value *value, llvm::StringRef name);

/// Which values can differ between the lanes that compute them together.
class Divergence {
public:
  Divergence(llvm::Function &function, const Interface &interface);

  [[nodiscard]] bool varies(const llvm::Value *value) const { return varying_.contains(value); }

  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;

private:
  [[nodiscard]] bool startsToVary(llvm::Instruction &instruction) const;
  /// Whether lanes can come to a block by different edges, or in different rounds of a loop.
  [[nodiscard]] bool isReachedApart(llvm::BasicBlock *block) const;

  llvm::DenseSet<const llvm::Value *> varying_;
};

} // namespace hipshift::emulator::simd
