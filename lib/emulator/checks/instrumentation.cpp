#include "lib/emulator/checks/bounds.h"
#include "lib/emulator/checks/memory_checks.h"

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
    if (const std::optional<Bounds> bounds = boundsOf(access_, builder_))
      return checkWithin(*bounds);
    Value *address = builder_.addressOf(access_.pointer);
    enterIf(passesLimit(builder_, builder_.context(), address, bytes_));
    report("emu.check_access", {address});
  }

private:
  void checkWithin(const Bounds &bounds) {
    llvm::APInt fixedOffset(64, 0);
    const bool isFixed = access_.pointer->stripAndAccumulateConstantOffsets(
                             access_.instruction->getDataLayout(), fixedOffset, true) == bounds.start;
    Value *offset =
        isFixed ? builder_.getInt(fixedOffset)
                : builder_.CreateSub(builder_.addressOf(access_.pointer), builder_.addressOf(bounds.start));
    Value *outside = liesOutside(builder_, offset, bytes_, bounds.length);
    if (isFixed && outside == builder_.getFalse())
      return;
    enterIf(outside);
    report("emu.outside_variable", {offset, bounds.length, builder_.getInt32(bounds.isShared ? 1 : 0)});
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
