#pragma once

#include "lib/emulator/simd/strides.h"

namespace hipshift::emulator::simd {

/// Makes the code for every instruction but phis and branches.
class Instructions {
public:
  Instructions(llvm::Function &function, const Interface &interface, const Divergence &divergence,
               WideBuilder &builder);

  /// For an argument or a phi.
  void define(llvm::Value *original, llvm::Value *made);
  /// `mask` has at least one lane.
  void translate(llvm::Instruction &instruction, llvm::Value *mask);

  Values values;

private:
  /// Null if there is no instruction for all lanes at once.
  llvm::Value *widened(llvm::Instruction &instruction, llvm::Value *mask);
  llvm::Value *widenedShuffle(llvm::Instruction &instruction);
  llvm::Value *widenedIntrinsic(llvm::CallInst &call);
  llvm::Value *permuted(llvm::Value *value, llvm::Value *sources);
  llvm::Value *laneByLane(llvm::Instruction &instruction, llvm::Value *mask);
  llvm::Value *accessColumn(llvm::Instruction &access, llvm::Value *pointer, llvm::Value *mask);
  llvm::Value *accessMemory(llvm::Instruction &instruction, llvm::CallInst &mark, llvm::Value *mask);
  /// The wide value of an address, computed again at the builder's place. Only rare paths need all lanes'
  /// addresses.
  llvm::Value *wideAgain(llvm::Value *value, llvm::Value *mask);
  void prefetchLaterRound(llvm::Value *address, std::uint64_t bytes, bool writes);
  /// Accesses that follow each other use the same ones.
  const LaneArray &sharedArray(llvm::Type *type);

  const Interface &interface_;
  const Divergence &divergence_;
  WideBuilder &builder_;
  Strides strides_;
  std::optional<LaneArray> addresses_;
  std::map<llvm::Type *, LaneArray> arrays_;
};

} // namespace hipshift::emulator::simd
