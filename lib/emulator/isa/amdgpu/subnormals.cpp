#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/float_mode.h"
#include "lib/support/text.h"

#include <llvm/IR/IntrinsicInst.h>

#include <cstring>

namespace hipshift::emulator {
namespace {

bool isBfloat(const llvm::Value *value) { return value->getType()->getScalarType()->isBFloatTy(); }

/// Not a move, a selection or a change of sign, which keep a subnormal's bits.
bool computes(const llvm::Instruction *instruction) {
  if (const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(instruction)) {
    const std::string_view name = llvm::Intrinsic::getBaseName(call->getIntrinsicID());
    return isOneOf(name.substr(std::strlen("llvm.")),
                   {"fma",          "sqrt",       "minimum",      "maximum",     "minimumnum", "maximumnum",
                    "canonicalize", "ldexp",      "floor",        "ceil",        "exp",        "exp2",
                    "exp10",        "log",        "log2",         "log10",       "sin",        "cos",
                    "amdgcn.sin",   "amdgcn.cos", "amdgcn.fract", "amdgcn.fmed3"});
  }
  // To and from bfloat16, only bits are moved.
  if (llvm::isa<llvm::FPExtInst, llvm::FPTruncInst>(instruction))
    return !isBfloat(instruction) && !isBfloat(instruction->getOperand(0));
  return llvm::isa<llvm::BinaryOperator, llvm::FCmpInst>(instruction);
}

llvm::Value *zeroIfSubnormal(llvm::IRBuilderBase &builder, llvm::Value *value) {
  llvm::Type *type = value->getType();
  const llvm::APInt exponent =
      llvm::APFloat::getInf(type->getScalarType()->getFltSemantics()).bitcastToAPInt();
  llvm::Value *bits =
      builder.CreateBitCast(value, type->getWithNewType(builder.getIntNTy(exponent.getBitWidth())));
  llvm::Value *sign = builder.CreateAnd(bits, llvm::APInt::getSignMask(exponent.getBitWidth()));
  return builder.CreateBitCast(
      builder.CreateSelect(builder.CreateIsNull(builder.CreateAnd(bits, exponent)), sign, bits), type);
}

/// The bits of the mode that keep single-precision subnormals.
enum KeepingBit : std::uint32_t { KeepsOperands = 0x10, KeepsResults = 0x20 };

llvm::Value *flushedUnless(KeepingBit bit, llvm::Value *mode, llvm::Value *value, KernelBuilder &builder) {
  if (!value->getType()->isFPOrFPVectorTy() || isBfloat(value))
    return value;
  llvm::Value *keeps =
      builder.CreateIsNotNull(builder.CreateAnd(mode, bit << modeOffsetOf(value->getType())));
  if (const auto *known = llvm::dyn_cast<llvm::ConstantInt>(keeps))
    return known->isOne() ? value : zeroIfSubnormal(builder, value);
  return builder.CreateSelect(keeps, value, zeroIfSubnormal(builder, value));
}

} // namespace

llvm::Value *flushed(llvm::IRBuilderBase &builder, llvm::Value *value) {
  return value->getType()->getScalarType()->isFloatTy() ? zeroIfSubnormal(builder, value) : value;
}

llvm::Instruction *flushAsModeSays(llvm::Instruction *operation, llvm::Value *mode) {
  if (!computes(operation))
    return operation;
  KernelBuilder builder(operation);
  for (llvm::Use &operand : operation->operands())
    operand = flushedUnless(KeepsOperands, mode, operand, builder);
  llvm::Instruction *result = builder.Insert(operation->clone());
  replaceInstruction(operation, flushedUnless(KeepsResults, mode, result, builder));
  return result;
}

} // namespace hipshift::emulator
