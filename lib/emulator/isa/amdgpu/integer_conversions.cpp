// Conversions from floating point to integers of other widths than 32 bits, as the machine code does them.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

namespace hipshift::emulator {
namespace {

/// A byte is cut from a signed conversion, so (unsigned char)-5.f is 251. Halves saturate at 16 bits.
llvm::Value *convertToNarrow(llvm::Instruction *conversion) {
  KernelBuilder builder(conversion);
  llvm::Type *type = conversion->getType();
  llvm::Value *real = conversion->getOperand(0);
  const bool isSigned = llvm::isa<llvm::FPToSIInst>(conversion) || type->getScalarSizeInBits() < 16;
  llvm::Type *saturated = type->getWithNewBitWidth(real->getType()->getScalarType()->isHalfTy() ? 16 : 32);
  return builder.CreateTrunc(
      builder.CreateIntrinsic(saturated, isSigned ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat,
                              {real}),
      type);
}

/// No instruction converts to 64 bits. Each half is converted to 32 bits, which saturates by itself: 1e25f
/// gives 0xFFFFFFFF00000000 as an unsigned number, and so -4294967296 as a signed one.
llvm::Value *convertInHalves(llvm::Instruction *conversion) {
  KernelBuilder builder(conversion);
  const bool isSigned = llvm::isa<llvm::FPToSIInst>(conversion);
  llvm::Type *wide = conversion->getType();
  llvm::Type *word = wide->getWithNewBitWidth(32);
  const auto toWord = [&](llvm::Value *real, bool asSigned) {
    return builder.CreateIntrinsic(word, asSigned ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat,
                                   {real});
  };
  llvm::Value *real = conversion->getOperand(0);
  if (real->getType()->getScalarType()->isHalfTy())
    return builder.CreateIntCast(toWord(real, isSigned), wide, isSigned);
  if (real->getType()->getScalarType()->isBFloatTy())
    real = builder.CreateFPExt(real, real->getType()->getWithNewType(builder.getFloatTy()));

  // A float has too few bits for the low half of a negative number, so its magnitude is converted.
  const bool byMagnitude = isSigned && real->getType()->getScalarType()->isFloatTy();
  llvm::Value *whole = builder.CreateUnaryIntrinsic(llvm::Intrinsic::trunc, real);
  if (byMagnitude)
    whole = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, whole);
  const auto number = [&](double value) { return llvm::ConstantFP::get(real->getType(), value); };
  llvm::Value *high =
      builder.CreateUnaryIntrinsic(llvm::Intrinsic::floor, builder.CreateFMul(whole, number(0x1p-32)));
  llvm::Value *low = builder.CreateFMA(high, number(-0x1p32), whole);
  llvm::Value *bits = builder.CreateOr(
      builder.CreateShl(builder.CreateZExt(toWord(high, isSigned && !byMagnitude), wide), 32),
      builder.CreateZExt(toWord(low, false), wide));
  return byMagnitude ? builder.CreateSelect(builder.CreateIsNeg(builder.CreateBitCast(real, word)),
                                            builder.CreateNeg(bits), bits)
                     : bits;
}

} // namespace

void lowerConversionsToIntegers(llvm::Function &function) {
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    if (!llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction))
      continue;
    if (const unsigned bits = instruction->getType()->getScalarSizeInBits(); bits == 64)
      replaceInstruction(instruction, convertInHalves(instruction));
    else if (bits <= 16)
      replaceInstruction(instruction, convertToNarrow(instruction));
  }
}

} // namespace hipshift::emulator
