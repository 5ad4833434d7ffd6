#include "lib/emulator/engine/frames.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator {
namespace {

void endStep(KernelBuilder &builder, SiteNumber next, const StepStorage &storage) {
  builder.CreateStore(builder.getInt32(next),
                      storage.inRegisters(builder, offsetof(Registers, sites), builder.getInt32Ty()));
  builder.CreateRetVoid();
}

/// Ends the step at a site, which stays as the first instruction of the block that resumes there.
Cut cutAt(llvm::CallInst *site, SiteNumber number, const StepStorage &storage) {
  llvm::BasicBlock *before = site->getParent();
  llvm::BasicBlock *leave = before->splitBasicBlock(site);
  llvm::BasicBlock *resumed = leave->splitBasicBlock(site);
  leave->getTerminator()->eraseFromParent();
  KernelBuilder leaving(leave);
  for (unsigned index = firstSiteOperand; index < site->arg_size(); ++index)
    if (!llvm::isa<llvm::PoisonValue>(site->getArgOperand(index)))
      leaving.CreateStore(site->getArgOperand(index),
                          storage.inRegisters(leaving,
                                              offsetof(Registers, operands) +
                                                  (index - firstSiteOperand) * sizeof(Row<std::uint32_t>),
                                              leaving.getInt32Ty()));
  endStep(leaving, number, storage);
  return {site, llvm::cast<llvm::BranchInst>(before->getTerminator()), resumed};
}

void takeResult(llvm::CallInst *site, const StepStorage &storage) {
  KernelBuilder resuming(site);
  llvm::Type *type = site->getType();
  const std::size_t row = type->isIntegerTy(32) ? offsetof(Registers, words) : offsetof(Registers, results);
  replaceInstruction(site, site->use_empty()
                               ? nullptr
                               : resuming.CreateLoad(type, storage.inRegisters(resuming, row, type)));
}

/// Whether a few instructions give the value from what never changes, such as an argument or a thread's
/// number.
bool isCheapToRepeat(const llvm::Value *value, unsigned &budget) {
  const auto *instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr || instruction->getParent()->isEntryBlock())
    return true;
  const bool isSimple = instruction->hasMetadata(llvm::LLVMContext::MD_invariant_load) ||
                        (llvm::isa<llvm::CastInst, llvm::GetElementPtrInst, llvm::ICmpInst,
                                   llvm::BinaryOperator, llvm::SelectInst>(instruction) &&
                         !instruction->isIntDivRem() && !instruction->getType()->isFPOrFPVectorTy());
  if (!isSimple || budget == 0)
    return false;
  --budget;
  return llvm::all_of(instruction->operand_values(),
                      [&](const llvm::Value *operand) { return isCheapToRepeat(operand, budget); });
}

llvm::Value *repeat(llvm::Value *value, llvm::Instruction *before) {
  const auto *instruction = llvm::dyn_cast<llvm::Instruction>(value);
  if (instruction == nullptr || instruction->getParent()->isEntryBlock())
    return value;
  llvm::Instruction *copy = instruction->clone();
  copy->insertBefore(before->getIterator());
  for (llvm::Use &operand : copy->operands())
    operand.set(repeat(operand, copy));
  return copy;
}

/// Gives each use that a cut has parted from the value what `bringBack` makes before it.
void mendUses(llvm::Instruction *value, const llvm::DominatorTree &dominators,
              llvm::function_ref<llvm::Value *(llvm::Instruction *)> bringBack) {
  // A phi that lists one predecessor twice must name the same value both times.
  llvm::SmallDenseMap<llvm::Instruction *, llvm::Value *> brought;
  for (llvm::Use *use : llvm::to_vector(llvm::make_pointer_range(value->uses()))) {
    if (dominators.dominates(value, *use))
      continue;
    auto *user = llvm::cast<llvm::Instruction>(use->getUser());
    if (auto *phi = llvm::dyn_cast<llvm::PHINode>(user))
      user = phi->getIncomingBlock(*use)->getTerminator();
    llvm::Value *&again = brought[user];
    if (again == nullptr)
      again = bringBack(user);
    use->set(again);
  }
}

void keepAcrossCuts(llvm::Instruction *value, const llvm::DominatorTree &dominators,
                    const StepStorage &storage, KernelBuilder &prologue) {
  llvm::Value *slot = nullptr;
  // A huge kernel is not optimised, and would compute the address of every slot at every step.
  const auto addressAt = [&](KernelBuilder &builder) -> llvm::Value * {
    const auto *offset = llvm::dyn_cast<llvm::GetElementPtrInst>(slot);
    return offset != nullptr ? builder.Insert(offset->clone()) : slot;
  };
  mendUses(value, dominators, [&](llvm::Instruction *user) {
    if (slot == nullptr) {
      slot = storage.newSlot(prologue, value->getType());
      KernelBuilder after(&**value->getInsertionPointAfterDef());
      after.CreateAlignedStore(value, addressAt(after), llvm::Align(1));
    }
    KernelBuilder before(user);
    return before.CreateAlignedLoad(value->getType(), addressAt(before), llvm::Align(1));
  });
  if (auto *original = llvm::dyn_cast_or_null<llvm::GetElementPtrInst>(slot))
    original->eraseFromParent();
}

} // namespace

llvm::Value *FrameLayout::addSlot(llvm::TypeSize bytes, llvm::Align align, KernelBuilder &builder) {
  const std::uint64_t offset = llvm::alignTo(size_, std::min(align.value(), alignment));
  size_ = offset + bytes;
  return builder.offsetBy(base_, offset);
}

void FrameLayout::takeVariables(llvm::Function &function, KernelBuilder &builder) {
  for (llvm::Instruction *instruction : instructionsOf(function)) {
    auto *variable = llvm::dyn_cast<llvm::AllocaInst>(instruction);
    if (variable == nullptr)
      continue;
    if (const std::optional<llvm::TypeSize> bytes = variable->getAllocationSize(function.getDataLayout())) {
      llvm::Value *slot = addSlot(*bytes, variable->getAlign(), builder);
      replaceInstruction(variable, builder.CreateAddrSpaceCast(slot, variable->getType()));
    } else {
      KernelBuilder(variable).stop(StopKind::Unsupported, "alloca with a size that varies");
      replaceInstruction(variable, nullptr);
    }
  }
}

void makeResumable(llvm::SwitchInst *dispatch, const StepStorage &storage,
                   const std::vector<llvm::CallInst *> &sites,
                   const std::function<void(const Cut &)> &addShortcut) {
  constexpr unsigned mostRepeated = 20;
  llvm::Function &function = *dispatch->getFunction();
  KernelBuilder prologue(dispatch);
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (llvm::isa<llvm::ReturnInst>(instruction)) {
      KernelBuilder builder(instruction);
      endStep(builder, finished, storage);
      instruction->eraseFromParent();
    }
  std::vector<Cut> cuts;
  for (SiteNumber number = 1; number <= sites.size(); ++number)
    dispatch->addCase(prologue.getInt32(number),
                      cuts.emplace_back(cutAt(sites[number - 1], number, storage)).resumed);
  if (addShortcut)
    std::ranges::for_each(cuts, addShortcut);
  for (llvm::CallInst *site : sites)
    takeResult(site, storage);

  const llvm::DominatorTree dominators(function);
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (unsigned budget = mostRepeated; isCheapToRepeat(instruction, budget))
      mendUses(instruction, dominators, [&](llvm::Instruction *user) { return repeat(instruction, user); });
  for (llvm::Instruction *instruction : instructionsOf(function))
    keepAcrossCuts(instruction, dominators, storage, prologue);
}

void useContextStack(llvm::Function &function) {
  llvm::BasicBlock *body = &function.getEntryBlock();
  KernelBuilder builder(llvm::BasicBlock::Create(function.getContext(), "", &function, body));
  builder.SetInsertPoint(builder.CreateBr(body));
  llvm::Value *stackPointer = builder.offsetBy(builder.context(), offsetof(Context, stack));
  llvm::Value *base = builder.CreateLoad(builder.getPtrTy(), stackPointer);
  // Every call takes some room, so that endless recursion is reported before the host's stack overflows.
  constexpr std::uint64_t smallestFrame = 64;
  FrameLayout layout(base, smallestFrame);
  layout.takeVariables(function, builder);
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (llvm::isa<llvm::ReturnInst>(instruction))
      KernelBuilder(instruction).CreateStore(base, stackPointer);

  llvm::Value *top = builder.offsetBy(base, layout.size());
  builder.CreateStore(top, stackPointer);
  builder.enterUnlikely(
      builder.CreateICmpUGT(top, builder.contextField(builder.getPtrTy(), offsetof(Context, stackEnd))));
  builder.stop(StopKind::Fault, "stack overflow in a call of " + function.getName());
}

} // namespace hipshift::emulator
