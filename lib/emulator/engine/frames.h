#pragma once

#include "lib/emulator/engine/kernel_ir.h"

#include <functional>

namespace hipshift::emulator {

/// Hands out the space of a work-item's frame, or of a call's part of the stack.
class FrameLayout {
public:
  /// `base` is aligned to `alignment`, and its first `reserved` bytes are taken.
  FrameLayout(llvm::Value *base, std::uint64_t reserved) : base_(base), size_(reserved) {}

  /// Moves the function's fixed-size variables into the frame. Their addresses are computed by `builder`.
  void takeVariables(llvm::Function &function, KernelBuilder &builder);
  /// The address of a new slot, computed by `builder`.
  llvm::Value *addSlot(llvm::TypeSize bytes, llvm::Align align, KernelBuilder &builder);

  [[nodiscard]] std::uint64_t size() const { return llvm::alignTo(size_, alignment); }

private:
  static constexpr std::uint64_t alignment = 16;

  llvm::Value *base_;
  std::uint64_t size_;
};

/// Where a step function keeps what outlasts a step. Each gives an address, which the builder computes.
struct StepStorage {
  /// The work-item's element of the row of `Registers` that starts at this offset.
  std::function<llvm::Value *(KernelBuilder &, std::size_t row, llvm::Type *)> inRegisters;
  /// A new place for a value.
  std::function<llvm::Value *(KernelBuilder &, llvm::Type *)> newSlot;
};

/// What a site has become.
struct Cut {
  llvm::CallInst *site;
  /// The branch to the block that ends the step.
  llvm::BranchInst *toLeave;
  llvm::BasicBlock *resumed;
};

/// Cuts a function at its sites. `dispatch` gets a case that resumes after each, and every value that is
/// needed after a cut is kept, or computed again. `addShortcut` may give each cut a way round it.
void makeResumable(llvm::SwitchInst *dispatch, const StepStorage &storage,
                   const std::vector<llvm::CallInst *> &sites,
                   const std::function<void(const Cut &)> &addShortcut);

/// Gives a function that was not inlined its variables on the context's stack.
void useContextStack(llvm::Function &function);

} // namespace hipshift::emulator
