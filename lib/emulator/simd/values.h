#pragma once

#include "lib/emulator/simd/divergence.h"
#include "lib/emulator/simd/wide_builder.h"

namespace hipshift::emulator::simd {

/// What each value of the original function has become.
class Values {
public:
  Values(const Divergence &divergence, WideBuilder &builder) : divergence_(divergence), builder_(builder) {}

  /// Wide if the value varies.
  [[nodiscard]] llvm::Value *of(llvm::Value *original) const { return made_.lookup_or(original, original); }
  [[nodiscard]] llvm::Value *wide(llvm::Value *original) const {
    return divergence_.varies(original) ? of(original) : builder_.spread(of(original));
  }
  void set(const llvm::Value *original, llvm::Value *made) { made_[original] = made; }

  /// A copy of the instruction at the builder's place, with other operands.
  llvm::Instruction *copy(llvm::Instruction &original,
                          llvm::function_ref<llvm::Value *(llvm::Value *)> operandFor) const {
    llvm::Instruction *made = original.clone();
    for (llvm::Use &operand : made->operands())
      operand.set(operandFor(operand));
    return builder_.Insert(made);
  }

private:
  const Divergence &divergence_;
  WideBuilder &builder_;
  llvm::DenseMap<const llvm::Value *, llvm::Value *> made_;
};

} // namespace hipshift::emulator::simd
