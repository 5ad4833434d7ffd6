// A test after every operation would be slow, and would keep products from being fused. But arithmetic
// does not care which NaN it is given, so only the ends of a computation need one.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/ptx/code/value_stages.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator::nvidia {
namespace {

using llvm::Instruction;
using Instructions = llvm::SmallPtrSet<const llvm::Value *, 32>;

constexpr llvm::StringLiteral mark = "emu.ptx.canonical";

/// Its result is an operand's NaN, at most with another sign.
bool passesNanOn(const llvm::User *user) {
  const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(user);
  return llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::UnaryOperator>(user) ||
         (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::fabs);
}

bool takesAnyNan(llvm::User *user) {
  const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(user);
  return llvm::isa<llvm::BinaryOperator, llvm::FCmpInst>(user) || asPrimitive(user, mark) != nullptr ||
         (call != nullptr && call->getIntrinsicID() != llvm::Intrinsic::copysign && !passesNanOn(user));
}

/// Those that see the bits of a NaN among their operands, or pass it on to one that does.
Instructions findObservers(llvm::Function &function) {
  Instructions observers;
  std::vector<Instruction *> pending;
  for (Instruction *instruction : instructionsOf(function))
    if (!passesNanOn(instruction) && !takesAnyNan(instruction))
      pending.push_back(instruction);
  while (!pending.empty()) {
    Instruction *observer = pending.back();
    pending.pop_back();
    if (observers.insert(observer).second)
      for (llvm::Value *operand : observer->operand_values())
        if (auto *source = llvm::dyn_cast<Instruction>(operand); source != nullptr && passesNanOn(source))
          pending.push_back(source);
  }
  return observers;
}

} // namespace

llvm::Value *withCanonicalNan(llvm::IRBuilderBase &builder, llvm::Value *result) {
  llvm::CallInst *call = builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(mark, result->getType(), result->getType()),
      result);
  makePure(call);
  return call;
}

void canonicaliseNans(llvm::Function &function) {
  const Instructions observers = findObservers(function);
  for (Instruction *instruction : instructionsOf(function)) {
    if (asPrimitive(instruction, mark) == nullptr)
      continue;
    llvm::Value *raw = instruction->getOperand(0);
    instruction->replaceUsesWithIf(raw,
                                   [&](const llvm::Use &use) { return !observers.contains(use.getUser()); });
    KernelBuilder builder(instruction);
    llvm::Value *nan = builder.CreateBitCast(builder.getInt32(0x7FFFFFFF), raw->getType());
    replaceInstruction(instruction, instruction->use_empty()
                                        ? nullptr
                                        : builder.CreateSelect(builder.CreateFCmpUNO(raw, raw), nan, raw));
  }
}

} // namespace hipshift::emulator::nvidia
