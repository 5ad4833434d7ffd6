#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"
#include "lib/support/text.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cstring>

namespace hipshift::emulator {
namespace {

bool isSingle(const llvm::Value *value) { return value->getType()->getScalarType()->isFloatTy(); }

/// Not a move, a selection or a change of sign, which keep a subnormal's bits.
bool computes(const llvm::Instruction *instruction) {
  if (const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(instruction)) {
    const std::string_view name = llvm::Intrinsic::getBaseName(call->getIntrinsicID());
    return isOneOf(name.substr(std::strlen("llvm.")),
                   {"fma",        "fmuladd",    "sqrt",         "minnum",      "maxnum", "minimum", "maximum",
                    "minimumnum", "maximumnum", "canonicalize", "ldexp",       "floor",  "ceil",    "exp",
                    "exp2",       "exp10",      "log",          "log2",        "log10",  "sin",     "cos",
                    "amdgcn.sin", "amdgcn.cos", "amdgcn.fract", "amdgcn.fmed3"});
  }
  // Widening from bfloat16 is a shift.
  if (llvm::isa<llvm::FPExtInst>(instruction))
    return isSingle(instruction->getOperand(0));
  return llvm::isa<llvm::BinaryOperator, llvm::FCmpInst>(instruction) ||
         (llvm::isa<llvm::FPTruncInst>(instruction) && isSingle(instruction));
}

/// The GPU's compiler fuses these, and the host's could not once a flush stands between them.
void fuseWithProduct(llvm::Instruction *sum) {
  const bool subtracts = sum->getOpcode() == llvm::Instruction::FSub;
  if ((!subtracts && sum->getOpcode() != llvm::Instruction::FAdd) || !isSingle(sum) ||
      !sum->hasAllowContract())
    return;
  for (const unsigned side : {0U, 1U}) {
    const auto *product = llvm::dyn_cast<llvm::Instruction>(sum->getOperand(side));
    if (product == nullptr || product->getOpcode() != llvm::Instruction::FMul || !product->hasAllowContract())
      continue;
    KernelBuilder builder(sum);
    const auto negatedIf = [&](bool negate, llvm::Value *value) {
      return negate ? builder.CreateFNeg(value) : value;
    };
    llvm::Value *factor = negatedIf(subtracts && side == 1, product->getOperand(0));
    llvm::Value *addend = negatedIf(subtracts && side == 0, sum->getOperand(1 - side));
    return replaceInstruction(sum, builder.CreateFMA(factor, product->getOperand(1), addend));
  }
}

} // namespace

bool flushesSubnormals(const llvm::Function &kernel) {
  return kernel.getDenormalMode(llvm::APFloat::IEEEsingle()).outputsAreZero();
}

llvm::Value *flushed(llvm::IRBuilderBase &builder, llvm::Value *value) {
  if (!isSingle(value))
    return value;
  llvm::Value *bits = builder.CreateBitCast(value, value->getType()->getWithNewType(builder.getInt32Ty()));
  llvm::Value *isTiny = builder.CreateIsNull(builder.CreateAnd(bits, 0x7F800000));
  return builder.CreateBitCast(builder.CreateSelect(isTiny, builder.CreateAnd(bits, 0x80000000), bits),
                               value->getType());
}

void flushSubnormals(llvm::Function &function) {
  for (llvm::Instruction *instruction : instructionsOf(function))
    fuseWithProduct(instruction);
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    if (!computes(instruction))
      continue;
    KernelBuilder builder(instruction);
    for (llvm::Use &operand : instruction->operands())
      operand = flushed(builder, operand);
    if (!isSingle(instruction))
      continue;
    llvm::Instruction *result = builder.Insert(instruction->clone());
    replaceInstruction(instruction, flushed(builder, result));
  }
}

} // namespace hipshift::emulator
