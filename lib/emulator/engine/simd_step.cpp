#include "lib/emulator/engine/simd_step.h"

#include "lib/emulator/engine/host_machine.h"
#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator {
namespace {

/// Spells out each address as a sum, in which the vectoriser can find what differs between lanes.
void spellOutAddresses(llvm::Function &step) {
  for (llvm::Instruction *instruction : instructionsOf(step)) {
    KernelBuilder builder(instruction);
    if (auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(instruction);
        address != nullptr && !address->getType()->isVectorTy())
      replaceInstruction(
          address, builder.CreatePtrAdd(address->getPointerOperand(),
                                        llvm::emitGEPOffset(&builder, step.getDataLayout(), address, true)));
    else if (llvm::isa<llvm::IntToPtrInst>(instruction) &&
             instruction->getOperand(0)->getType()->isIntegerTy(32))
      instruction->setOperand(0, builder.CreateZExt(instruction->getOperand(0), builder.getInt64Ty()));
  }
}

} // namespace

llvm::Value *markColumn(KernelBuilder &builder, llvm::Value *address) {
  llvm::CallInst *mark = builder.call(simd::columnMark, address->getType(), {address});
  makePure(mark);
  return mark;
}

std::uint64_t columnBytesOf(llvm::Type *type, const llvm::DataLayout &sizes) {
  // The wide members of a struct have gaps between them.
  return llvm::PowerOf2Ceil(sizes.getTypeAllocSize(type)) * (type->isStructTy() ? 2 : 1);
}

bool vectoriseStep(llvm::Function &step, const SimdBuild &build) {
  const auto argument = [&](StepArgument which) { return step.getArg(static_cast<unsigned>(which)); };
  llvm::StripDebugInfo(*step.getParent());
  spellOutAddresses(step);
  optimise(*step.getParent(), "function(unreachableblockelim,instsimplify,early-cse,dce,lower-switch,"
                              "unreachableblockelim,fix-irreducible,loop-simplify,lcssa)");
  // A function that was not inlined reads which work-item calls it from the context.
  const auto announceItem = [&](llvm::IRBuilderBase &builder, llvm::Value *lane) {
    builder.CreateStore(
        builder.CreateAdd(argument(StepArgument::Item), lane),
        builder.CreatePtrAdd(argument(StepArgument::Context), builder.getInt64(offsetof(Context, item))));
  };
  if (simd::vectorise(step, {.mask = argument(StepArgument::Mask),
                             .strides = {{argument(StepArgument::Item), 1},
                                         {argument(StepArgument::Frame), build.frameBytes}},
                             .memory = build.memory,
                             .beforeCall = announceItem})) {
    for (const char *attribute : {"prefer-vector-width", "min-legal-vector-width"})
      step.addFnAttr(attribute, "512");
    return true;
  }
  if (settings().simd == protocol::Simd::Always)
    stopAtUnsupported("this kernel in SIMD");
  step.eraseFromParent();
  return false;
}

} // namespace hipshift::emulator
