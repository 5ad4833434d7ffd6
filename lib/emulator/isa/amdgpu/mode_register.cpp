// The mode is a variable of each function that changes it, as the device library's do around one operation.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/float_mode.h"
#include "lib/emulator/isa/amdgpu/register_field.h"
#include "lib/emulator/isa/amdgpu/translate.h"
#include "lib/support/text.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace hipshift::emulator {
namespace {

bool accessesMode(const llvm::Instruction *instruction) {
  constexpr unsigned modeRegister = 1;
  const auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
  if (call == nullptr || !isOneOf(amdIntrinsicName(call), {"s.getreg", "s.setreg"}))
    return false;
  const RegisterField field = RegisterField::of(call);
  return field.hardwareRegister == modeRegister && field.mask <= 0xFF;
}

void lowerModeAccess(llvm::CallInst *call, llvm::Value *mode, llvm::Value *variable) {
  KernelBuilder builder(call);
  const RegisterField field = RegisterField::of(call);
  if (call->getType()->isVoidTy()) {
    llvm::Value *bits =
        builder.CreateAnd(builder.CreateShl(call->getArgOperand(1), field.offset), field.mask);
    builder.CreateStore(builder.CreateOr(builder.CreateAnd(mode, ~field.mask), bits), variable);
    call->eraseFromParent();
  } else {
    replaceInstruction(call, builder.CreateLShr(builder.CreateAnd(mode, field.mask), field.offset));
  }
}

bool entersOtherFunction(const llvm::Instruction *instruction) {
  if (const auto *call = llvm::dyn_cast<llvm::CallInst>(instruction))
    return call->getCalledFunction() != nullptr && !call->getCalledFunction()->isDeclaration();
  return llvm::isa<llvm::ReturnInst>(instruction) && !instruction->getFunction()->use_empty();
}

void followChangingMode(llvm::Function &function, std::uint32_t initialMode) {
  const std::vector<llvm::Instruction *> instructions = instructionsOf(function);
  KernelBuilder start(instructions.front());
  llvm::AllocaInst *variable = start.CreateAlloca(start.getInt32Ty());
  start.CreateStore(start.getInt32(initialMode), variable);
  for (llvm::Instruction *instruction : instructions) {
    if (llvm::isa<llvm::PHINode, llvm::AllocaInst>(instruction))
      continue;
    KernelBuilder builder(instruction);
    llvm::Value *mode = builder.CreateLoad(builder.getInt32Ty(), variable);
    if (accessesMode(instruction)) {
      lowerModeAccess(llvm::cast<llvm::CallInst>(instruction), mode, variable);
    } else if (entersOtherFunction(instruction)) {
      builder.enterUnlikely(builder.CreateICmpNE(mode, builder.getInt32(initialMode)));
      builder.stop(StopKind::Unsupported, "a call or a return while s_setreg has changed the mode");
    } else {
      roundAsModeSays(flushAsModeSays(instruction, mode), mode);
    }
  }
  llvm::DominatorTree dominators(function);
  llvm::PromoteMemToReg({variable}, dominators);
}

} // namespace

std::uint32_t initialModeOf(const llvm::Function &kernel) {
  return kernel.getDenormalMode(llvm::APFloat::IEEEsingle()).outputsAreZero() ? modeFlushingSingles
                                                                              : modeKeepingSubnormals;
}

void applyFloatMode(llvm::Function &function, std::uint32_t initialMode) {
  if (std::ranges::any_of(instructionsOf(function), accessesMode))
    followChangingMode(function, initialMode);
  else if (initialMode != modeKeepingSubnormals)
    for (llvm::Instruction *instruction : instructionsOf(function))
      flushAsModeSays(instruction, KernelBuilder(instruction).getInt32(initialMode));
}

} // namespace hipshift::emulator
