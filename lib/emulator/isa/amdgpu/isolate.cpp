#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/device_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>

namespace hipshift::emulator {
namespace {

using llvm::Function;

/// The emulator serves device malloc itself, so that each block gets bounds and can be used after free.
bool isServedByEmulator(const Function &function) {
  return function.getName() == "__ockl_dm_alloc" || function.getName() == "__ockl_dm_dealloc";
}

/// Tries each function that the pointer may stand for, so that the callee can be inlined like any other.
void devirtualise(llvm::CallInst *call, const std::vector<Function *> &addressTaken) {
  // A virtual table's pointers are in another address space than functions are.
  call->setCalledOperand(
      KernelBuilder(call).CreateAddrSpaceCast(call->getCalledOperand(), call->getFunction()->getType()));
  for (Function *candidate : addressTaken)
    if (candidate->getFunctionType() == call->getFunctionType())
      llvm::promoteCallWithIfThenElse(*call, candidate);
  KernelBuilder(call).stop(
      StopKind::Unsupported,
      "a call through a pointer that is wild or leads to another unit's device function");
  replaceInstruction(call, nullptr);
}

/// Needs every body, so it is asked only of a kernel with an indirect call.
std::vector<Function *> addressTakenFunctions(llvm::Module &module) {
  std::vector<Function *> found;
  for (Function &function : module)
    llvm::cantFail(function.materialize());
  for (Function &function : module)
    if (function.hasAddressTaken(nullptr, false, true, true) &&
        function.getCallingConv() != llvm::CallingConv::AMDGPU_KERNEL)
      found.push_back(&function);
  return found;
}

llvm::SetVector<Function *> readReachable(Function &kernel) {
  llvm::SetVector<Function *> reached;
  std::optional<std::vector<Function *>> addressTaken;
  reached.insert(&kernel);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    Function &function = *reached[next];
    llvm::cantFail(function.materialize());
    for (llvm::Instruction *instruction : instructionsOf(function)) {
      auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
      if (call == nullptr || call->isInlineAsm())
        continue;
      call->setCalledOperand(call->getCalledOperand()->stripPointerCastsAndAliases());
      if (call->getCalledFunction() != nullptr)
        continue;
      if (!addressTaken)
        addressTaken = addressTakenFunctions(*kernel.getParent());
      devirtualise(call, *addressTaken);
    }
    for (llvm::Instruction *instruction : instructionsOf(function))
      if (const auto *call = llvm::dyn_cast<llvm::CallInst>(instruction))
        if (Function *callee = call->getCalledFunction(); callee != nullptr && !isServedByEmulator(*callee))
          reached.insert(callee);
  }
  return reached;
}

} // namespace

void isolateKernel(Function &kernel) {
  llvm::Module &module = *kernel.getParent();
  const llvm::SetVector<Function *> reached = readReachable(kernel);
  for (Function &function : module)
    if (!reached.contains(&function)) {
      function.deleteBody();
      function.setIsMaterializable(false);
      function.setComdat(nullptr);
    }
  llvm::cantFail(module.materializeAll());

  for (llvm::GlobalAlias &alias : llvm::make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (llvm::GlobalVariable &variable : module.globals())
    variable.setInitializer(nullptr);
  for (Function &function : module) {
    function.removeDeadConstantUsers();
    llvm::Constant *handle = llvm::ConstantExpr::getIntToPtr(
        KernelBuilder(module.getContext()).getInt64(functionHandle(function.getName())), function.getType());
    function.replaceUsesWithIf(handle, [](llvm::Use &use) {
      const auto *call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
      return call == nullptr || !call->isCallee(&use);
    });
  }
}

} // namespace hipshift::emulator
