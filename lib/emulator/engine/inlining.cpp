#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <deque>
#include <map>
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

std::vector<llvm::Function *> calleesForSimd(llvm::Function &kernel, std::uint64_t mostInstructions) {
  std::vector<llvm::Function *> chosen;
  std::map<const llvm::Function *, std::uint64_t> copiesOf = {{&kernel, 1}};
  std::uint64_t instructions = kernel.getInstructionCount();
  // None if some caller will stay a function, or is not settled yet, as in a recursion.
  const auto copiesNeeded = [&](const llvm::Function &function) {
    std::uint64_t copies = 0;
    for (const llvm::Use &use : function.uses()) {
      const auto *call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
      if (call == nullptr || call->getCalledFunction() != &function ||
          !copiesOf.contains(call->getFunction()))
        return std::uint64_t{0};
      copies += copiesOf.at(call->getFunction());
    }
    return copies;
  };
  for (bool grew = true; std::exchange(grew, false);)
    for (llvm::Function *function : definedFunctions(*kernel.getParent())) {
      const std::uint64_t copies = copiesOf.contains(function) ? 0 : copiesNeeded(*function);
      const std::uint64_t added = copies * function->getInstructionCount();
      // Its variables would need room in the frames, which all versions of a kernel share.
      if (copies == 0 || instructions + added > mostInstructions ||
          llvm::any_of(instructionsOf(*function), llvm::IsaPred<llvm::AllocaInst>))
        continue;
      instructions += added;
      copiesOf[chosen.emplace_back(function)] = copies;
      grew = true;
    }
  return chosen;
}

void inlineEverywhere(const std::vector<llvm::Function *> &functions) {
  for (llvm::Function *function : functions) {
    for (llvm::User *call : llvm::to_vector(function->users())) {
      llvm::InlineFunctionInfo inlined;
      llvm::InlineFunction(*llvm::cast<llvm::CallInst>(call), inlined, false, nullptr, false);
    }
    function->eraseFromParent();
  }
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
