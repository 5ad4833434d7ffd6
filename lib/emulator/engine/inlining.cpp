#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <deque>
#include <set>

namespace hipshift::emulator {
namespace {

/// How many instructions recursion may add to a kernel.
constexpr unsigned recursionBudget = 20000;

std::set<const llvm::Function *> communicatingFunctions(llvm::Module &module) {
  std::set<const llvm::Function *> found;
  std::vector<llvm::Function *> pending;
  for (llvm::Function *function : definedFunctions(module))
    if (std::ranges::any_of(instructionsOf(*function), [](llvm::Instruction *instruction) {
          return asPrimitive(instruction, primitive::site) != nullptr || isCommunicating(*instruction);
        }))
      pending.push_back(function);
  while (!pending.empty()) {
    llvm::Function *function = pending.back();
    pending.pop_back();
    if (found.insert(function).second)
      for (llvm::User *user : function->users())
        if (auto *call = llvm::dyn_cast<llvm::CallInst>(user))
          pending.push_back(call->getFunction());
  }
  return found;
}

void eraseUncalledFunctions(llvm::Function &kernel) {
  for (bool erased = true; std::exchange(erased, false);)
    for (llvm::Function *function : definedFunctions(*kernel.getParent()))
      if (function != &kernel && function->use_empty()) {
        function->eraseFromParent();
        erased = true;
      }
}

} // namespace

bool isCommunicating(const llvm::Instruction &instruction) {
  const llvm::Value *address = llvm::getLoadStorePointerOperand(&instruction);
  const bool isPrivate = address != nullptr && address->getType()->getPointerAddressSpace() == Private;
  return ((instruction.isAtomic() || instruction.isVolatile()) && !isPrivate) || isAtomicUpdate(instruction);
}

bool isAtomicUpdate(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction) ||
         (call != nullptr && call->hasFnAttr(updatesAtomically));
}

void inlineCommunication(llvm::Function &kernel) {
  const std::set<const llvm::Function *> communicating = communicatingFunctions(*kernel.getParent());
  struct PendingCall {
    llvm::CallBase *call;
    std::set<const llvm::Function *> callers;
  };
  // Breadth first, so that every recursive call gets the same depth.
  std::deque<PendingCall> pending;
  for (llvm::Instruction *instruction : instructionsOf(kernel))
    if (auto *call = llvm::dyn_cast<llvm::CallBase>(instruction))
      pending.push_back({call, {}});
  for (unsigned spent = 0; !pending.empty(); pending.pop_front()) {
    auto &[call, callers] = pending.front();
    const llvm::Function *callee = call->getCalledFunction();
    if (!communicating.contains(callee))
      continue;
    const bool recurses = !callers.insert(callee).second;
    spent += recurses ? callee->getInstructionCount() : 0;
    if (recurses && spent > recursionBudget)
      continue;
    llvm::InlineFunctionInfo inlined;
    llvm::InlineFunction(*call, inlined, false, nullptr, false);
    for (llvm::CallBase *inner : inlined.InlinedCallSites)
      pending.push_back({inner, callers});
  }

  eraseUncalledFunctions(kernel);
  for (llvm::Function *function : definedFunctions(*kernel.getParent()))
    for (llvm::Instruction *instruction :
         function != &kernel ? instructionsOf(*function) : std::vector<llvm::Instruction *>())
      if (asPrimitive(instruction, primitive::site) != nullptr) {
        KernelBuilder(instruction)
            .stop(StopKind::Unsupported, "barriers, shuffles or printf this deep in a recursion");
        replaceInstruction(instruction, nullptr);
      }
}

} // namespace hipshift::emulator
