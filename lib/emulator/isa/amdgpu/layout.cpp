#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/device_ir.h"
#include "lib/emulator/isa/amdgpu/translate.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

#include <functional>

namespace hipshift::emulator {
namespace {

using llvm::GlobalVariable;
using llvm::Value;

void replaceVariable(GlobalVariable &variable, const std::function<Value *(KernelBuilder &)> &address) {
  // A phi that lists one predecessor twice must name the same value both times.
  llvm::SmallDenseMap<llvm::Instruction *, Value *> addresses;
  for (llvm::Use &use : llvm::make_early_inc_range(variable.uses())) {
    auto *user = llvm::cast<llvm::Instruction>(use.getUser());
    if (auto *phi = llvm::dyn_cast<llvm::PHINode>(user))
      user = phi->getIncomingBlock(use)->getTerminator();
    Value *&known = addresses[user];
    if (KernelBuilder builder(user); known == nullptr)
      known = builder.CreateAddrSpaceCast(address(builder), variable.getType());
    use.set(known);
  }
}

/// The most aligned first and without padding, which never needs more room than the real compiler's layout.
void lowerSharedVariables(std::vector<GlobalVariable *> variables, const llvm::DataLayout &layout,
                          std::uint32_t staticBytes) {
  std::ranges::stable_sort(variables, std::greater(), [](const GlobalVariable *variable) {
    return variable->getAlign().valueOrOne().value();
  });
  std::uint32_t end = 0;
  for (GlobalVariable *variable : variables) {
    const std::uint32_t size = layout.getTypeAllocSize(variable->getValueType());
    // All `extern __shared__` arrays start where the real compiler's static ones end.
    replaceVariable(*variable, [&](KernelBuilder &builder) {
      return size > 0 ? builder.sharedVariable(end, size) : builder.sharedVariable(staticBytes, dynamicSize);
    });
    end += size;
  }
}

bool isNarrowPointer(const llvm::Type *type, const llvm::DataLayout &layout) {
  return type->isPtrOrPtrVectorTy() && layout.getPointerSizeInBits(type->getPointerAddressSpace()) == 32;
}

void copyByValueArguments(llvm::Function &function) {
  for (llvm::Argument &argument : function.args())
    if (llvm::Type *type = argument.getParamByValType()) {
      KernelBuilder builder(&function.getEntryBlock().front());
      Value *copy = builder.CreateAddrSpaceCast(builder.CreateAlloca(type), argument.getType());
      argument.replaceAllUsesWith(copy);
      builder.CreateMemCpy(copy, {}, &argument, {}, function.getDataLayout().getTypeAllocSize(type));
    }
}

} // namespace

void lowerVariables(llvm::Module &module, std::uint32_t staticSharedBytes) {
  std::vector<llvm::Constant *> all;
  for (GlobalVariable &variable : module.globals()) {
    variable.removeDeadConstantUsers();
    // The builder's own strings are the only variables that still have an initialiser.
    if (!variable.hasInitializer())
      all.push_back(&variable);
  }
  llvm::convertUsersOfConstantsToInstructions(all);

  std::vector<GlobalVariable *> shared;
  unsigned index = 0;
  for (llvm::Constant *constant : all) {
    auto *variable = llvm::cast<GlobalVariable>(constant);
    if (isDeviceVariable(*variable))
      replaceVariable(*variable,
                      [number = index++](KernelBuilder &builder) { return builder.global(number); });
    else if (!variable->use_empty())
      shared.push_back(variable);
  }
  lowerSharedVariables(shared, module.getDataLayout(), staticSharedBytes);
  for (llvm::Constant *constant : all)
    llvm::cast<GlobalVariable>(constant)->eraseFromParent();
}

void lowerLayout(llvm::Function &function) {
  const llvm::DataLayout &layout = function.getDataLayout();
  copyByValueArguments(function);
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    KernelBuilder builder(instruction);
    if (auto *element = llvm::dyn_cast<llvm::GetElementPtrInst>(instruction)) {
      if (!element->getSourceElementType()->isIntegerTy(8))
        replaceInstruction(element,
                           builder.CreatePtrAdd(element->getPointerOperand(),
                                                llvm::emitGEPOffset(&builder, layout, element, true)));
    } else if (auto *variable = llvm::dyn_cast<llvm::AllocaInst>(instruction)) {
      variable->setAllocatedType(
          llvm::ArrayType::get(builder.getInt8Ty(), layout.getTypeAllocSize(variable->getAllocatedType())));
    } else if (auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction);
               load != nullptr && isNarrowPointer(load->getType(), layout)) {
      Value *bits = builder.CreateLoad(layout.getIntPtrType(load->getType()), load->getPointerOperand(),
                                       load->isVolatile());
      replaceInstruction(load, builder.CreateIntToPtr(bits, load->getType()));
    } else if (auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction)) {
      if (Value *value = store->getValueOperand(); isNarrowPointer(value->getType(), layout))
        store->setOperand(0, builder.CreatePtrToInt(value, layout.getIntPtrType(value->getType())));
    }
  }
}

} // namespace hipshift::emulator
