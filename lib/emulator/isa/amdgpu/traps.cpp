#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace hipshift::emulator {
namespace {

bool isTrap(const llvm::Instruction *instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
  return call != nullptr && (call->getIntrinsicID() == llvm::Intrinsic::trap ||
                             call->getIntrinsicID() == llvm::Intrinsic::debugtrap);
}

/// HIP's headers trap in a few known functions, whose names are in the line tables.
std::string causeOf(const llvm::DILocation *location) {
  for (; location != nullptr; location = location->getInlinedAt()) {
    const llvm::StringRef function = location->getScope()->getSubprogram()->getName().split('<').first;
    if (function.starts_with("__") && function.ends_with("_sync"))
      return "trap: the member mask of " + function.str() + " differs from the active lanes";
    if (function == "__assert_fail")
      return "trap: an assertion failed";
  }
  return "trap";
}

void stopAt(llvm::Instruction *place, const llvm::DebugLoc &line) {
  KernelBuilder builder(place);
  builder.SetCurrentDebugLocation(line);
  builder.stop(StopKind::Fault, causeOf(line));
}

} // namespace

void lowerTraps(llvm::Function &function) {
  for (llvm::Instruction *trap : instructionsOf(function)) {
    if (!isTrap(trap))
      continue;
    llvm::BasicBlock *block = trap->getParent();
    // A merged trap has lost its line, but each branch to it still has its own.
    if (trap == &block->front() && (!trap->getDebugLoc() || trap->getDebugLoc().getLine() == 0)) {
      const llvm::SmallPtrSet<llvm::BasicBlock *, 8> sources(llvm::pred_begin(block), llvm::pred_end(block));
      for (llvm::BasicBlock *source : sources) {
        KernelBuilder own(llvm::BasicBlock::Create(function.getContext(), "", &function));
        source->getTerminator()->replaceSuccessorWith(block, own.GetInsertBlock());
        stopAt(own.CreateBr(block), source->getTerminator()->getDebugLoc());
      }
    }
    stopAt(trap, trap->getDebugLoc());
    trap->eraseFromParent();
  }
}

} // namespace hipshift::emulator
