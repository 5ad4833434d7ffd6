#include "lib/emulator/checks/memory_checks.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/memory/memory.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

namespace hipshift::emulator {
namespace {

using llvm::Value;

class AccessCheck {
public:
  AccessCheck(const Access &access, Alignment alignment)
      : access_(access), builder_(access.instruction),
        bytes_(builder_.CreateZExt(access.bytes, builder_.getInt64Ty())), alignment_(alignment) {}

  void add() {
    Value *object = llvm::getUnderlyingObject(access_.pointer, 0);
    const unsigned space = access_.pointer->getType()->getPointerAddressSpace();
    if (auto *variable = llvm::dyn_cast<llvm::AllocaInst>(object)) {
      if (const auto size = variable->getAllocationSize(variable->getDataLayout()))
        checkWithin(variable, builder_.getInt64(*size), false);
    } else if (const llvm::CallInst *shared = asPrimitive(object, primitive::sharedVariable)) {
      checkShared(llvm::cast<llvm::ConstantInt>(shared->getArgOperand(0))->getZExtValue(),
                  llvm::cast<llvm::ConstantInt>(shared->getArgOperand(1))->getZExtValue());
    } else if (space == Shared) {
      checkShared(0, dynamicSize);
    } else {
      checkAgainstLimits();
    }
  }

private:
  void checkShared(std::uint32_t offset, std::uint32_t size) {
    Value *length = builder_.getInt64(size);
    if (size == dynamicSize) {
      Value *all = builder_.contextField(builder_.getInt32Ty(), offsetof(Context, sharedBytes));
      length = builder_.CreateZExt(
          builder_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, all, builder_.getInt32(offset)),
          builder_.getInt64Ty());
    }
    checkWithin(builder_.sharedVariable(offset, size), length, true);
  }

  void checkWithin(Value *object, Value *length, bool isShared) {
    llvm::APInt fixedOffset(64, 0);
    const Value *base = access_.pointer->stripAndAccumulateConstantOffsets(
        access_.instruction->getDataLayout(), fixedOffset, true);
    Value *offset = base == object
                        ? builder_.getInt(fixedOffset)
                        : builder_.CreateSub(builder_.addressOf(access_.pointer), builder_.addressOf(object));
    Value *outside = builder_.CreateOr(builder_.CreateICmpUGT(bytes_, length),
                                       builder_.CreateICmpUGT(offset, builder_.CreateSub(length, bytes_)));
    if (base == object && outside == builder_.getFalse())
      return;
    enterIf(outside);
    report("emu.outside_variable", {offset, length, builder_.getInt32(isShared ? 1 : 0)});
  }

  void checkAgainstLimits() {
    Value *address = builder_.addressOf(access_.pointer);
    Value *granule =
        builder_.CreateAnd(builder_.CreateLShr(address, Memory::granuleBits), Memory::granules - 1);
    Value *limits = builder_.contextField(builder_.getPtrTy(), offsetof(Context, accessLimits));
    Value *limit = builder_.CreateLoad(builder_.getInt64Ty(),
                                       builder_.CreateGEP(builder_.getInt64Ty(), limits, granule));
    Value *last = builder_.CreateAdd(address, builder_.CreateSub(bytes_, builder_.getInt64(1)));
    enterIf(builder_.CreateICmpUGE(last, limit));
    report("emu.check_access", {address});
  }

  /// One branch serves both tests, and the cheaper fault is ruled out first.
  void enterIf(Value *mayBeOutside) {
    if (alignment_ == Alignment::Any)
      return builder_.enterUnlikely(mayBeOutside);
    Value *address = builder_.addressOf(access_.pointer);
    Value *remainder = builder_.CreateAnd(address, builder_.CreateSub(bytes_, builder_.getInt64(1)));
    builder_.enterUnlikely(builder_.CreateOr(mayBeOutside, builder_.CreateIsNotNull(remainder)));
    report("emu.check_alignment", {address});
  }

  void report(llvm::StringRef function, llvm::SmallVector<Value *> arguments) {
    arguments.append({bytes_, builder_.getInt32(access_.writes ? 1 : 0)});
    builder_.callHere(function, builder_.getVoidTy(), arguments)->addFnAttr(llvm::Attribute::Cold);
  }

  const Access &access_;
  KernelBuilder builder_;
  Value *bytes_;
  Alignment alignment_;
};

} // namespace

void addMemoryChecks(const std::vector<Access> &accesses, Alignment alignment) {
  for (const Access &access : accesses)
    AccessCheck(access, llvm::isa<llvm::MemIntrinsic>(access.instruction) ? Alignment::Any : alignment).add();
}

} // namespace hipshift::emulator
