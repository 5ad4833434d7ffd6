#include "lib/emulator/engine/frames.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator {
namespace {

/// Ends the step at a site, and returns the block that resumes there.
llvm::BasicBlock *cutAt(llvm::CallInst *site, SiteNumber number, llvm::Value *frame) {
  constexpr unsigned firstOperand = 3;
  llvm::BasicBlock *before = site->getParent();
  llvm::BasicBlock *after = before->splitBasicBlock(site);
  before->getTerminator()->eraseFromParent();
  KernelBuilder leaving(before);
  for (unsigned index = firstOperand; index < site->arg_size(); ++index)
    if (!llvm::isa<llvm::PoisonValue>(site->getArgOperand(index)))
      leaving.CreateStore(site->getArgOperand(index),
                          leaving.offsetBy(frame, offsetof(Frame, operands) +
                                                      (index - firstOperand) * sizeof(std::uint32_t)));
  leaving.CreateRet(leaving.getInt32(number));

  KernelBuilder resuming(site);
  replaceInstruction(
      site, site->use_empty()
                ? nullptr
                : resuming.CreateLoad(site->getType(), resuming.offsetBy(frame, offsetof(Frame, result))));
  return after;
}

void keepAcrossCuts(llvm::Instruction *value, const llvm::DominatorTree &dominators, FrameLayout &layout,
                    KernelBuilder &prologue) {
  llvm::SmallVector<llvm::Use *> cutOff;
  for (llvm::Use &use : value->uses())
    if (!dominators.dominates(value, use))
      cutOff.push_back(&use);
  if (cutOff.empty())
    return;
  const llvm::DataLayout &dataLayout = value->getDataLayout();
  const llvm::Align align = std::min(dataLayout.getABITypeAlign(value->getType()), llvm::Align(8));
  llvm::Value *slot = layout.addSlot(dataLayout.getTypeAllocSize(value->getType()), align, prologue);
  KernelBuilder(&**value->getInsertionPointAfterDef()).CreateAlignedStore(value, slot, align);

  // A phi that lists one predecessor twice must name the same value both times.
  llvm::SmallDenseMap<llvm::Instruction *, llvm::Value *> reloads;
  for (llvm::Use *use : cutOff) {
    auto *user = llvm::cast<llvm::Instruction>(use->getUser());
    if (auto *phi = llvm::dyn_cast<llvm::PHINode>(user))
      user = phi->getIncomingBlock(*use)->getTerminator();
    llvm::Value *&reload = reloads[user];
    if (reload == nullptr)
      reload = KernelBuilder(user).CreateAlignedLoad(value->getType(), slot, align);
    use->set(reload);
  }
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

void makeResumable(llvm::SwitchInst *dispatch, llvm::Value *frame, FrameLayout &layout,
                   const std::vector<llvm::CallInst *> &sites) {
  llvm::Function &function = *dispatch->getFunction();
  KernelBuilder prologue(dispatch);
  for (llvm::Instruction *instruction : instructionsOf(function))
    if (llvm::isa<llvm::ReturnInst>(instruction)) {
      KernelBuilder(instruction).CreateRet(prologue.getInt32(finished));
      instruction->eraseFromParent();
    }
  for (SiteNumber number = 1; number <= sites.size(); ++number)
    dispatch->addCase(prologue.getInt32(number), cutAt(sites[number - 1], number, frame));

  const llvm::DominatorTree dominators(function);
  for (llvm::Instruction *instruction : instructionsOf(function))
    keepAcrossCuts(instruction, dominators, layout, prologue);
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
