#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"

#include <llvm/IR/IntrinsicInst.h>

namespace hipshift::emulator {
namespace {

using llvm::Instruction;

/// The shifters read only the low bits of their count: 1u << 33 is 2.
void maskShiftCount(Instruction *shift) {
  const unsigned width = shift->getType()->getScalarSizeInBits();
  if (llvm::isPowerOf2_32(width) && width >= 16)
    shift->setOperand(1, KernelBuilder(shift).CreateAnd(shift->getOperand(1), width - 1));
}

/// Division never traps on a GPU. By zero the result is unspecified; here it is that of dividing by one.
void guardDivisor(Instruction *division) {
  KernelBuilder builder(division);
  llvm::Type *type = division->getType();
  llvm::Value *divisor = division->getOperand(1);
  llvm::Value *traps = builder.CreateIsNull(divisor);
  if (division->getOpcode() == Instruction::SDiv || division->getOpcode() == Instruction::SRem) {
    llvm::Value *lowest =
        llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(type->getScalarSizeInBits()));
    traps = builder.CreateOr(
        traps, builder.CreateAnd(builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type)),
                                 builder.CreateICmpEQ(division->getOperand(0), lowest)));
  }
  division->setOperand(1, builder.CreateSelect(traps, llvm::ConstantInt::get(type, 1), divisor));
}

/// Conversions saturate at 32 or 64 bits and give 0 for NaN; a narrower result is cut from 32 bits.
void saturateConversion(Instruction *conversion) {
  KernelBuilder builder(conversion);
  llvm::Type *type = conversion->getType();
  llvm::Type *wide = type->getScalarSizeInBits() < 32 ? type->getWithNewBitWidth(32) : type;
  const bool isSigned = conversion->getOpcode() == Instruction::FPToSI;
  llvm::Value *saturated =
      builder.CreateIntrinsic(wide, isSigned ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat,
                              {conversion->getOperand(0)});
  replaceInstruction(conversion, builder.CreateTrunc(saturated, type));
}

void defineIntrinsic(llvm::IntrinsicInst *call) {
  switch (call->getIntrinsicID()) {
  case llvm::Intrinsic::ctlz:
  case llvm::Intrinsic::cttz:
  case llvm::Intrinsic::abs:
    call->setArgOperand(1, llvm::ConstantInt::getFalse(call->getContext()));
    break;
  case llvm::Intrinsic::assume:
  case llvm::Intrinsic::lifetime_start:
  case llvm::Intrinsic::lifetime_end:
  case llvm::Intrinsic::experimental_noalias_scope_decl:
    call->eraseFromParent();
    break;
  default:
    break;
  }
}

/// GPUs load from any address; the host's vector instructions must not assume more.
template <class Access> void forgetAlignment(Instruction *instruction) {
  if (auto *access = llvm::dyn_cast<Access>(instruction); access != nullptr && !access->isAtomic())
    access->setAlignment(llvm::Align(1));
}

} // namespace

void removeUndefinedBehaviour(llvm::Function &function) {
  for (Instruction *instruction : instructionsOf(function)) {
    // Fast-math flags are the front end's to keep or drop.
    if (!llvm::isa<llvm::FPMathOperator>(instruction))
      instruction->dropPoisonGeneratingFlags();
    // The checks read from an atomic's metadata which instruction it becomes, and what it promises.
    if (!isCommunicating(*instruction))
      instruction->dropUnknownNonDebugMetadata({llvm::LLVMContext::MD_invariant_load});
    forgetAlignment<llvm::LoadInst>(instruction);
    forgetAlignment<llvm::StoreInst>(instruction);
    if (instruction->isShift()) {
      maskShiftCount(instruction);
    } else if (instruction->isIntDivRem()) {
      guardDivisor(instruction);
    } else if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
      saturateConversion(instruction);
    } else if (auto *intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(instruction)) {
      defineIntrinsic(intrinsic);
    } else if (llvm::isa<llvm::UnreachableInst>(instruction)) {
      KernelBuilder(instruction)
          .stop(StopKind::Fault, "code that the compiler took to be unreachable was reached");
    }
  }
}

} // namespace hipshift::emulator
