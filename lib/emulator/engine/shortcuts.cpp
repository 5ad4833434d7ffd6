#include "lib/emulator/engine/shortcuts.h"

#include "lib/emulator/simd/simd.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>

namespace hipshift::emulator {

void addShortcut(const Cut &cut, llvm::Value *mayPass, unsigned width) {
  llvm::CallInst &site = *cut.site;
  const auto kind =
      static_cast<SiteKind>(llvm::cast<llvm::ConstantInt>(site.getArgOperand(0))->getZExtValue());
  const bool isKnown = kind == SiteKind::Meeting || site.hasFnAttr(onlyWaits) || site.hasFnAttr(readsLane) ||
                       site.hasFnAttr(collectsVotes);
  // A loop keeps one of its cuts, since the step can be entered at any of them.
  if (!isKnown || llvm::is_contained(llvm::depth_first(cut.resumed), cut.toLeave->getParent()))
    return;

  KernelBuilder builder(cut.toLeave);
  const auto operand = [&](unsigned index) { return site.getArgOperand(firstSiteOperand + index); };
  const auto lanesWhere = [&](llvm::Value *holds) {
    return builder.call(simd::ballotMark, builder.getInt64Ty(), {holds});
  };
  llvm::Value *namesAll = kind == SiteKind::Collective
                              ? builder.CreateICmpEQ(operand(3), builder.getInt32(~0U))
                              : builder.getTrue();
  llvm::Value *areAllHere =
      builder.CreateICmpEQ(lanesWhere(namesAll), builder.getInt64(simd::maskOfAll(width)));
  auto *shortcut = llvm::BasicBlock::Create(site.getContext(), "", site.getFunction(), cut.resumed);
  builder.CreateCondBr(builder.CreateAnd(mayPass, areAllHere), shortcut, cut.toLeave->getSuccessor(0));
  cut.toLeave->eraseFromParent();

  builder.SetInsertPoint(shortcut);
  llvm::Value *result = nullptr;
  if (site.hasFnAttr(readsLane))
    result = builder.CreateSelect(builder.CreateICmpULT(operand(2), builder.getInt32(width)),
                                  builder.call(simd::permutationMark, builder.getInt32Ty(),
                                               {operand(0), builder.CreateAnd(operand(2), width - 1)}),
                                  operand(1));
  else if (site.hasFnAttr(collectsVotes))
    result = lanesWhere(builder.CreateIsNotNull(operand(0)));
  llvm::BasicBlock *after = cut.resumed->splitBasicBlock(site.getNextNode());
  builder.CreateBr(after);
  if (result == nullptr)
    return;
  llvm::PHINode *either = KernelBuilder(&after->front()).CreatePHI(site.getType(), 2);
  site.replaceAllUsesWith(either);
  either->addIncoming(&site, cut.resumed);
  either->addIncoming(result, shortcut);
}

} // namespace hipshift::emulator
