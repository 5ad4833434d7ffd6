// Approximate instructions give the correctly rounded result here, which is within their documented error.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/scalar_operations.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/IR/Module.h>

#include <numbers>

namespace hipshift::emulator {
namespace {

namespace Intrinsic = llvm::Intrinsic;
using llvm::Value;

Value *lowerFloatingPoint(llvm::CallInst *call, std::string_view name, KernelBuilder &builder) {
  Value *x = call->getArgOperand(0);
  const auto number = [x](double value) { return llvm::ConstantFP::get(x->getType(), value); };
  const auto unary = [&](Intrinsic::ID id, Value *operand) {
    return builder.CreateUnaryIntrinsic(id, operand);
  };
  // In single precision these take subnormals for zero and give none, whatever the kernel's mode.
  if (name == "rcp")
    return flushed(builder, builder.CreateFDiv(number(1), flushed(builder, x)));
  if (name == "rsq")
    return builder.CreateFDiv(number(1), unary(Intrinsic::sqrt, flushed(builder, x)));
  if (name == "sqrt")
    return unary(Intrinsic::sqrt, flushed(builder, x));
  if (name == "exp2" || name == "log")
    return flushed(builder, unary(name == "log" ? Intrinsic::log2 : Intrinsic::exp2, flushed(builder, x)));
  // The operand counts whole turns.
  if (name == "sin" || name == "cos")
    return unary(name == "sin" ? Intrinsic::sin : Intrinsic::cos,
                 builder.CreateFMul(x, number(2 * std::numbers::pi)));
  if (name == "fract") {
    llvm::APFloat belowOne(x->getType()->getFltSemantics(), 1);
    belowOne.next(true);
    return builder.CreateMinimum(builder.CreateFSub(x, unary(Intrinsic::floor, x)),
                                 llvm::ConstantFP::get(x->getType(), belowOne));
  }
  if (name == "fmed3") {
    Value *y = call->getArgOperand(1);
    Value *z = call->getArgOperand(2);
    Value *anyNan = builder.CreateOr(builder.CreateFCmpUNO(x, y), builder.CreateFCmpUNO(z, z));
    Value *lower = builder.CreateMinNum(x, y);
    return builder.CreateSelect(
        anyNan, builder.CreateMinNum(lower, z),
        builder.CreateMaxNum(lower, builder.CreateMinNum(builder.CreateMaxNum(x, y), z)));
  }
  if (name == "frexp.mant" || name == "frexp.exp") {
    Value *parts = builder.CreateIntrinsic(Intrinsic::frexp, {x->getType(), builder.getInt32Ty()}, {x});
    return name == "frexp.mant"
               ? builder.CreateExtractValue(parts, 0)
               : builder.CreateSExtOrTrunc(builder.CreateExtractValue(parts, 1), call->getType());
  }
  if (name == "fdot2") {
    Value *sum = call->getArgOperand(2);
    const auto element = [&](unsigned operand, unsigned index) {
      return builder.CreateFPExt(builder.CreateExtractElement(call->getArgOperand(operand), index),
                                 sum->getType());
    };
    return builder.CreateFMA(element(0, 0), element(1, 0),
                             builder.CreateFMA(element(0, 1), element(1, 1), sum));
  }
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

} // namespace

bool lowerArithmeticIntrinsic(llvm::CallInst *call) {
  const std::string name = amdIntrinsicName(call);
  if (name.empty() || call->arg_empty())
    return false;
  KernelBuilder builder(call);
  const std::string served =
      scalarOperationPrefix + call->getCalledOperand()->getName().substr(std::strlen("llvm.amdgcn.")).str();
  Value *replacement = scalarOperations().contains(served) ? callScalarOperation(call, served, builder)
                                                           : lowerFloatingPoint(call, name, builder);
  if (replacement != nullptr)
    replaceInstruction(call, replacement);
  return replacement != nullptr;
}

} // namespace hipshift::emulator
