#include "lib/emulator/engine/simd_step.h"

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/engine/host_machine.h"
#include "lib/emulator/settings.h"
#include "lib/emulator/stop.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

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

/// The first lane's item is a multiple of the width. Knowing the lanes' numbers makes most shuffles fixed
/// ones.
void markLaneNumbers(llvm::Argument &item, unsigned width) {
  using namespace llvm::PatternMatch;
  KernelBuilder builder(&item.getParent()->getEntryBlock().front());
  llvm::CallInst *lane = builder.call(simd::laneMark, item.getType(), {});
  makePure(lane);
  item.replaceUsesWithIf(lane, [width](const llvm::Use &use) {
    std::uint64_t kept = 0;
    return match(use.getUser(), m_And(m_Value(), m_ConstantInt(kept))) && kept < width;
  });
}

} // namespace

// The same on every processor, so that no result depends on the host.
unsigned SimdBuild::width(bool hasSites) const {
  constexpr unsigned narrow = 16;
  if (version == SimdVersion::Narrow)
    return narrow;
  return hasSites ? emulatedChip().waveWidth : mostLanes;
}

llvm::Value *markColumn(KernelBuilder &builder, llvm::Value *address) {
  llvm::CallInst *mark = builder.call(simd::columnMark, address->getType(), {address});
  makePure(mark);
  return mark;
}

std::uint64_t columnBytesOf(llvm::Type *type, const llvm::DataLayout &sizes) {
  // The wide members of a struct have gaps between them.
  return llvm::PowerOf2Ceil(sizes.getTypeAllocSize(type)) * (type->isStructTy() ? 2 : 1);
}

bool vectoriseStep(llvm::Function &step, const SimdBuild &build, unsigned width) {
  const auto argument = [&](StepArgument which) { return step.getArg(static_cast<unsigned>(which)); };
  llvm::StripDebugInfo(*step.getParent());
  spellOutAddresses(step);
  markLaneNumbers(*argument(StepArgument::Item), width);
  optimise(*step.getParent(), "function(unreachableblockelim,instsimplify,early-cse,dce,lower-switch,"
                              "unreachableblockelim,fix-irreducible,loop-simplify,lcssa)");
  // A function that was not inlined reads which work-item calls it from the context.
  const auto announceItem = [&](llvm::IRBuilderBase &builder, llvm::Value *lane) {
    builder.CreateStore(
        builder.CreateAdd(argument(StepArgument::Item), lane),
        builder.CreatePtrAdd(argument(StepArgument::Context), builder.getInt64(offsetof(Context, item))));
  };
  if (simd::vectorise(step, {.width = width,
                             .mask = argument(StepArgument::Mask),
                             .strides = {{argument(StepArgument::Item), 1},
                                         {argument(StepArgument::Frame), build.frameBytes}},
                             .memory = build.memory,
                             .beforeCall = announceItem})) {
    for (const char *attribute : {"prefer-vector-width", "min-legal-vector-width"})
      step.addFnAttr(attribute, "512");
    return true;
  }
  if (settings().simd > protocol::Simd::WhereFaster)
    stopAtUnsupported("this kernel in SIMD");
  step.eraseFromParent();
  return false;
}

} // namespace hipshift::emulator
