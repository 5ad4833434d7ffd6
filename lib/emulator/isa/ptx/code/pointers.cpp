#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/ptx/code/value_stages.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

namespace hipshift::emulator::nvidia {
namespace {

using llvm::Instruction;
using llvm::Value;

/// What an integer has been computed from.
struct Origin {
  enum Kind { Unknown, NoPointer, OnePointer, Mixed } kind = Unknown;
  llvm::PtrToIntInst *root = nullptr;
  bool operator==(const Origin &) const = default;
};

Origin either(Origin first, Origin second) {
  if (first.kind == Origin::Unknown || second.kind == Origin::Unknown)
    return first.kind == Origin::Unknown ? second : first;
  return first == second ? first : Origin{Origin::Mixed};
}

Origin sum(Origin first, Origin second) {
  if (first.kind == Origin::NoPointer || second.kind == Origin::NoPointer)
    return first.kind == Origin::NoPointer ? second : first;
  return {Origin::Mixed};
}

class Recovery {
public:
  explicit Recovery(llvm::Function &function) {
    const llvm::ReversePostOrderTraversal<llvm::Function *> order(&function);
    for (bool changed = true; std::exchange(changed, false);)
      for (llvm::BasicBlock *block : order)
        for (Instruction &instruction : *block)
          if (const Origin now = derive(instruction); std::exchange(origins_[&instruction], now) != now)
            changed = true;
  }

  void rewrite(llvm::IntToPtrInst *cast) {
    Value *address = cast->getOperand(0);
    const Origin origin = originOf(address);
    if (origin.kind != Origin::OnePointer)
      return;
    KernelBuilder builder(cast);
    Value *pointer = builder.CreatePtrAdd(origin.root->getPointerOperand(),
                                          builder.CreateSExt(offsetOf(address), builder.getInt64Ty()));
    cast->replaceAllUsesWith(builder.CreateAddrSpaceCast(pointer, cast->getType()));
  }

private:
  [[nodiscard]] Origin originOf(const Value *value) const {
    return llvm::isa<Instruction>(value) ? origins_.lookup(value) : Origin{Origin::NoPointer};
  }

  [[nodiscard]] Origin derive(Instruction &instruction) const {
    const auto operand = [&](unsigned index) { return originOf(instruction.getOperand(index)); };
    switch (instruction.getOpcode()) {
    case Instruction::PtrToInt:
      return {Origin::OnePointer, llvm::cast<llvm::PtrToIntInst>(&instruction)};
    case Instruction::Add:
      return sum(operand(0), operand(1));
    case Instruction::Sub:
      return operand(1).kind == Origin::NoPointer ? operand(0) : Origin{Origin::Mixed};
    case Instruction::Trunc:
    case Instruction::ZExt:
      // Only the addresses of shared and private memory fit in 32 bits.
      return operand(0).kind != Origin::OnePointer ||
                     (instruction.getType()->getIntegerBitWidth() >= 32 &&
                      llvm::is_contained({Shared, Private}, operand(0).root->getPointerAddressSpace()))
                 ? operand(0)
                 : Origin{Origin::Mixed};
    case Instruction::Select:
      return either(operand(1), operand(2));
    case Instruction::PHI: {
      Origin origin;
      for (const Value *incoming : instruction.operand_values())
        origin = either(origin, originOf(incoming));
      return origin;
    }
    default:
      return {Origin::NoPointer};
    }
  }

  /// The same computation, from 0 in place of the pointer.
  Value *offsetOf(Value *value) {
    if (originOf(value).kind != Origin::OnePointer)
      return value;
    if (llvm::isa<llvm::PtrToIntInst>(value))
      return llvm::Constant::getNullValue(value->getType());
    if (Value *known = offsets_.lookup(value))
      return known;
    auto *original = llvm::cast<Instruction>(value);
    Instruction *copy = llvm::isa<llvm::ZExtInst>(original)
                            ? new llvm::SExtInst(original->getOperand(0), original->getType())
                            : original->clone();
    copy->insertBefore(original->getIterator());
    offsets_[value] = copy;
    for (llvm::Use &operand : copy->operands())
      operand.set(offsetOf(operand));
    return copy;
  }

  llvm::DenseMap<const Value *, Origin> origins_;
  llvm::DenseMap<const Value *, Value *> offsets_;
};

} // namespace

void recoverPointers(llvm::Function &function) {
  Recovery recovery(function);
  for (Instruction *instruction : instructionsOf(function))
    if (auto *cast = llvm::dyn_cast<llvm::IntToPtrInst>(instruction))
      recovery.rewrite(cast);
}

} // namespace hipshift::emulator::nvidia
