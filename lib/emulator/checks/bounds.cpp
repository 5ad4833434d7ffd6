#include "lib/emulator/checks/bounds.h"

#include "lib/emulator/memory/memory.h"

#include <llvm/Analysis/ValueTracking.h>

namespace hipshift::emulator {
namespace {

Bounds sharedBounds(KernelBuilder &builder, std::uint32_t offset, std::uint32_t size) {
  llvm::Value *length = builder.getInt64(size);
  if (size == dynamicSize) {
    llvm::Value *all = builder.contextField(builder.getInt32Ty(), offsetof(Context, sharedBytes));
    length = builder.CreateZExt(
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, all, builder.getInt32(offset)),
        builder.getInt64Ty());
  }
  return {builder.sharedVariable(offset, size), length, true};
}

} // namespace

std::optional<Bounds> boundsOf(const Access &access, KernelBuilder &builder) {
  llvm::Value *object = llvm::getUnderlyingObject(access.pointer, 0);
  if (auto *variable = llvm::dyn_cast<llvm::AllocaInst>(object))
    if (const auto size = variable->getAllocationSize(variable->getDataLayout()))
      return Bounds{variable, builder.getInt64(*size), false};
  if (const llvm::CallInst *shared = asPrimitive(object, primitive::sharedVariable))
    return sharedBounds(builder, llvm::cast<llvm::ConstantInt>(shared->getArgOperand(0))->getZExtValue(),
                        llvm::cast<llvm::ConstantInt>(shared->getArgOperand(1))->getZExtValue());
  if (access.pointer->getType()->getPointerAddressSpace() == Shared)
    return sharedBounds(builder, 0, dynamicSize);
  return std::nullopt;
}

llvm::Value *liesOutside(KernelBuilder &builder, llvm::Value *offset, llvm::Value *bytes,
                         llvm::Value *length) {
  return builder.CreateOr(builder.CreateICmpUGT(bytes, length),
                          builder.CreateICmpUGT(offset, builder.CreateSub(length, bytes)));
}

llvm::Value *passesLimit(KernelBuilder &builder, llvm::Value *context, llvm::Value *address,
                         llvm::Value *bytes) {
  llvm::Value *granule =
      builder.CreateAnd(builder.CreateLShr(address, Memory::granuleBits), Memory::granules - 1);
  llvm::Value *limits = builder.loadFixed(builder.getPtrTy(), context, offsetof(Context, accessLimits));
  llvm::Value *limit =
      builder.CreateLoad(builder.getInt64Ty(), builder.CreateGEP(builder.getInt64Ty(), limits, granule));
  return builder.CreateICmpUGE(builder.CreateAdd(address, builder.CreateSub(bytes, builder.getInt64(1))),
                               limit);
}

} // namespace hipshift::emulator
