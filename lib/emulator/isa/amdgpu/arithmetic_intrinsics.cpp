// Approximate instructions give the correctly rounded result here, which is within their documented error.

#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/float_mode.h"
#include "lib/emulator/isa/amdgpu/scalar_operations.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/IR/Module.h>

#include <cstring>
#include <numbers>

namespace hipshift::emulator {
namespace {

namespace Intrinsic = llvm::Intrinsic;
using llvm::Value;

/// The operand counts turns. Whole ones come off exactly, however many there are.
Value *lowerSine(Value *turns, Intrinsic::ID function, KernelBuilder &builder) {
  Value *wide = builder.CreateFPExt(turns, builder.getDoubleTy());
  Value *rest = builder.CreateFSub(wide, builder.CreateUnaryIntrinsic(Intrinsic::rint, wide));
  Value *angle = builder.CreateFMul(rest, llvm::ConstantFP::get(wide->getType(), 2 * std::numbers::pi));
  return builder.CreateFPTrunc(builder.CreateUnaryIntrinsic(function, angle), turns->getType());
}

/// Bit n of the mask asks for the same class as bit n of LLVM's own test.
Value *lowerClassTest(Value *x, Value *mask, KernelBuilder &builder) {
  Value *classes = builder.getInt32(0);
  for (unsigned bit = 1; bit <= llvm::fcPosInf; bit *= 2)
    classes = builder.CreateSelect(builder.createIsFPClass(x, bit), builder.getInt32(bit), classes);
  return builder.CreateIsNotNull(builder.CreateAnd(classes, mask));
}

/// The greater of what is left without the first operand that equals the greatest; with a NaN, the least.
Value *lowerMedian(Value *x, Value *y, Value *z, KernelBuilder &builder) {
  Value *ofFirstTwo = builder.CreateMaximumNum(x, y);
  Value *greatest = builder.CreateMaximumNum(ofFirstTwo, z);
  Value *median = ofFirstTwo;
  for (const auto &[leftOut, other] : {std::pair(y, x), std::pair(x, y)}) {
    Value *withoutIt = builder.CreateMaximumNum(other, z);
    median = builder.CreateSelect(builder.CreateFCmpOEQ(greatest, leftOut), withoutIt, median);
  }
  Value *least = builder.CreateMinimumNum(builder.CreateMinimumNum(x, y), z);
  return builder.CreateSelect(builder.CreateOr(builder.CreateFCmpUNO(x, y), builder.CreateFCmpUNO(z, z)),
                              least, median);
}

Value *lowerDotOfPairs(llvm::CallInst *call, std::string_view name, KernelBuilder &builder) {
  Value *addend = call->getArgOperand(2);
  llvm::Type *type = addend->getType();
  const auto product = [&](unsigned index) {
    Value *left = builder.CreateFPExt(builder.CreateExtractElement(call->getArgOperand(0), index), type);
    return builder.CreateFMul(
        left, builder.CreateFPExt(builder.CreateExtractElement(call->getArgOperand(1), index), type));
  };
  std::array terms = {addend, product(0), product(1)};
  // CDNA's instruction for bfloat16 sums the products first.
  if (name == "fdot2.f32.bf16" && emulatedChip().waveWidth == 64)
    std::swap(terms.front(), terms.back());
  Value *sum = builder.CreateFAdd(builder.CreateFAdd(terms[0], terms[1]), terms[2]);
  if (llvm::cast<llvm::ConstantInt>(call->getArgOperand(3))->isZero())
    return sum;
  return builder.CreateMinimumNum(builder.CreateMaximumNum(sum, llvm::ConstantFP::get(type, 0)),
                                  llvm::ConstantFP::get(type, 1));
}

Value *lowerFloatingPoint(llvm::CallInst *call, std::string_view name, KernelBuilder &builder) {
  Value *x = call->getArgOperand(0);
  const auto number = [x](double value) { return llvm::ConstantFP::get(x->getType(), value); };
  const auto unary = [&](Intrinsic::ID id, Value *operand) {
    return builder.CreateUnaryIntrinsic(id, operand);
  };
  // In single precision these take subnormals for zero and give none, whatever the kernel's mode.
  if (name == "rcp")
    return flushed(builder, builder.CreateFDiv(number(1), flushed(builder, x)));
  if (name == "rsq") {
    Value *root = unary(Intrinsic::sqrt, builder.CreateFPExt(flushed(builder, x), builder.getDoubleTy()));
    return builder.CreateFPTrunc(builder.CreateFDiv(llvm::ConstantFP::get(root->getType(), 1), root),
                                 x->getType());
  }
  if (name == "sqrt")
    return unary(Intrinsic::sqrt, flushed(builder, x));
  if (name == "exp2" || name == "log")
    return flushed(builder, unary(name == "log" ? Intrinsic::log2 : Intrinsic::exp2, flushed(builder, x)));
  if (name == "sin" || name == "cos")
    return lowerSine(x, name == "sin" ? Intrinsic::sin : Intrinsic::cos, builder);
  if (name == "class")
    return lowerClassTest(x, call->getArgOperand(1), builder);
  if (name == "fract") {
    llvm::APFloat belowOne(x->getType()->getFltSemantics(), 1);
    belowOne.next(true);
    return builder.CreateMinimum(builder.CreateFSub(x, unary(Intrinsic::floor, x)),
                                 llvm::ConstantFP::get(x->getType(), belowOne));
  }
  if (name == "fmed3")
    return lowerMedian(x, call->getArgOperand(1), call->getArgOperand(2), builder);
  if (name == "frexp.mant" || name == "frexp.exp") {
    Value *parts = builder.CreateIntrinsic(Intrinsic::frexp, {x->getType(), builder.getInt32Ty()}, {x});
    return name == "frexp.mant"
               ? builder.CreateExtractValue(parts, 0)
               : builder.CreateSExtOrTrunc(builder.CreateExtractValue(parts, 1), call->getType());
  }
  if (name == "fdot2" || name == "fdot2.f32.bf16")
    return lowerDotOfPairs(call, name, builder);
  return nullptr;
}

/// Passes the operands' bits to a function of the emulator.
Value *callScalarOperation(llvm::CallInst *call, const std::string &name, KernelBuilder &builder) {
  const auto integerLike = [&](llvm::Type *type) {
    return builder.getIntNTy(call->getDataLayout().getTypeSizeInBits(type));
  };
  llvm::SmallVector<Value *> operands;
  for (Value *operand : call->args())
    operands.push_back(builder.CreateZExt(builder.CreateBitCast(operand, integerLike(operand->getType())),
                                          builder.getInt64Ty()));
  Value *bits = builder.call(name, builder.getInt64Ty(), operands);
  return builder.CreateBitCast(builder.CreateTrunc(bits, integerLike(call->getType())), call->getType());
}

/// Four sums of 32 bits, each over the bytes one further on.
Value *lowerWideSlidingSums(llvm::CallInst *call, KernelBuilder &builder) {
  Value *sums = call->getArgOperand(2);
  const auto wide = [&](Value *word) { return builder.CreateZExt(word, builder.getInt64Ty()); };
  for (std::uint64_t step = 0; step < 4; ++step) {
    Value *sum = builder.call(scalarOperationPrefix + std::string("msad.u8"), builder.getInt64Ty(),
                              {builder.CreateLShr(call->getArgOperand(0), 8 * step),
                               wide(call->getArgOperand(1)), wide(builder.CreateExtractElement(sums, step))});
    sums = builder.CreateInsertElement(sums, builder.CreateTrunc(sum, builder.getInt32Ty()), step);
  }
  return sums;
}

} // namespace

bool lowerArithmeticIntrinsic(llvm::CallInst *call) {
  const std::string name = amdIntrinsicName(call);
  if (name.empty() || call->arg_empty())
    return false;
  KernelBuilder builder(call);
  const std::string served =
      scalarOperationPrefix + call->getCalledOperand()->getName().substr(std::strlen("llvm.amdgcn.")).str();
  Value *replacement = nullptr;
  if (scalarOperations().contains(served))
    replacement = callScalarOperation(call, served, builder);
  else if (name == "mqsad.u32.u8")
    replacement = lowerWideSlidingSums(call, builder);
  else
    replacement = lowerFloatingPoint(call, name, builder);
  if (replacement != nullptr)
    replaceInstruction(call, replacement);
  return replacement != nullptr;
}

} // namespace hipshift::emulator
