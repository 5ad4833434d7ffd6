// Where the IR leaves a floating-point result open, this takes the choice of AMD's compiler and instructions.
// Left to the host's compiler, the choice would depend on the CPU.

#include "lib/emulator/engine/fusing.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

namespace hipshift::emulator {
namespace {

void callInstead(llvm::CallInst *call, llvm::Intrinsic::ID id) {
  call->setCalledFunction(llvm::Intrinsic::getOrInsertDeclaration(call->getModule(), id, {call->getType()}));
}

} // namespace

void takeOpenChoices(llvm::Function &function) {
  fuseProducts(function, Fusing::Always);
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
