#include "lib/emulator/checks/accesses.h"

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

namespace hipshift::emulator {
namespace {

using llvm::Value;

void collectAccesses(llvm::Instruction *instruction, Alignment alignment, std::vector<Access> &accesses) {
  const auto add = [&](Value *pointer, llvm::Type *type, bool writes) {
    const std::uint64_t bytes = instruction->getDataLayout().getTypeStoreSize(type);
    accesses.push_back({instruction, pointer, KernelBuilder(instruction).getInt64(bytes), writes});
  };
  if (auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction)) {
    // The engine's own loads are the invariant ones.
    if (!load->hasMetadata(llvm::LLVMContext::MD_invariant_load))
      add(load->getPointerOperand(), load->getType(), false);
  } else if (auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction)) {
    add(store->getPointerOperand(), store->getValueOperand()->getType(), true);
  } else if (auto *update = llvm::dyn_cast<llvm::AtomicRMWInst>(instruction)) {
    // ROCm's headers add to one half through the aligned pair that holds it, which may end past the
    // allocation.
    const bool isPair = alignment == Alignment::Any && update->getType()->getScalarSizeInBits() == 16;
    add(update->getPointerOperand(), isPair ? update->getType()->getScalarType() : update->getType(), true);
  } else if (auto *exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(instruction)) {
    add(exchange->getPointerOperand(), exchange->getNewValOperand()->getType(), true);
  } else if (auto *block = llvm::dyn_cast<llvm::MemIntrinsic>(instruction)) {
    accesses.push_back({instruction, block->getRawDest(), block->getLength(), true});
    if (auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(block))
      accesses.push_back({instruction, copy->getRawSource(), copy->getLength(), false});
  } else if (auto *call = llvm::dyn_cast<llvm::CallInst>(instruction);
             call != nullptr && call->hasFnAttr(updatesAtomically)) {
    accesses.push_back({call, call->getArgOperand(0),
                        KernelBuilder(call).getInt64(call->getParamDereferenceableBytes(0)), true});
  }
}

} // namespace

std::vector<Access> accessesOf(llvm::Function &function, Alignment alignment) {
  std::vector<Access> accesses;
  for (llvm::Instruction *instruction : instructionsOf(function))
    collectAccesses(instruction, alignment, accesses);
  std::erase_if(accesses, [](const Access &access) {
    Value *object = llvm::getUnderlyingObject(access.pointer, 0);
    return asPrimitive(object, primitive::launchData) != nullptr ||
           asPrimitive(object, primitive::context) != nullptr || object->getName() == blocksRunSymbol;
  });
  return accesses;
}

} // namespace hipshift::emulator
