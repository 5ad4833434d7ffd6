// A wavefront always runs the lanes that wait at its earliest site. That reconverges them as hardware does if
// sites are numbered along the control flow with each loop in one piece, and if no lane can start a loop's
// next round while another is still in this one.

#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/engine/stages.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/Analysis/LazyValueInfo.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/FixIrreducible.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LowerSwitch.h>

namespace hipshift::emulator {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Loop;

bool isSite(Instruction &instruction) { return asPrimitive(&instruction, primitive::site) != nullptr; }

bool isSiteOf(Instruction &instruction, SiteKind kind) {
  return isSite(instruction) &&
         llvm::cast<llvm::ConstantInt>(instruction.getOperand(0))->equalsInt(static_cast<unsigned>(kind));
}

bool isMeeting(Instruction &instruction) { return isSiteOf(instruction, SiteKind::Meeting); }

/// Reads what another work-item or the host may change, and uses the value.
bool polls(const Instruction &instruction) {
  return isCommunicating(instruction) && !instruction.use_empty();
}

bool changesAlone(const Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->hasFnAttr(changesByItself);
}

/// Whether the loop computes the value from its counters, and from what it was entered with.
bool followsFromCounters(const llvm::Value *value, const Loop *loop,
                         llvm::SmallPtrSetImpl<const Instruction *> &seen) {
  const auto *instruction = llvm::dyn_cast<Instruction>(value);
  if (instruction == nullptr || !loop->contains(instruction) || !seen.insert(instruction).second ||
      instruction->hasMetadata(llvm::LLVMContext::MD_invariant_load))
    return true;
  if (instruction->mayReadOrWriteMemory() ||
      (llvm::isa<llvm::PHINode>(instruction) && instruction->getParent() != loop->getHeader()))
    return false;
  return llvm::all_of(instruction->operand_values(),
                      [&](const llvm::Value *operand) { return followsFromCounters(operand, loop, seen); });
}

/// Whether nothing that the loop reads has a say in when it ends.
bool isCounted(const Loop *loop, const llvm::DominatorTree &dominators) {
  llvm::SmallVector<BasicBlock *> exiting;
  loop->getExitingBlocks(exiting);
  llvm::SmallPtrSet<const Instruction *, 16> seen;
  return !exiting.empty() && llvm::all_of(exiting, [&](const BasicBlock *block) {
    return dominators.dominates(block, loop->getLoopLatch()) &&
           followsFromCounters(block->getTerminator(), loop, seen);
  });
}

using LoopSet = llvm::SmallPtrSet<const Loop *, 8>;

/// The loops that may wait for somebody else's write, and those around them. Atomic updates keep their loop
/// among these, so that wavefronts take turns at them.
LoopSet waitingLoops(const llvm::LoopInfo &loops, const llvm::DominatorTree &dominators) {
  LoopSet waiting;
  for (const Loop *loop : loops.getLoopsInPreorder()) {
    const auto waitsAt = [isFixed = isCounted(loop, dominators)](const Instruction &instruction) {
      return polls(instruction) && (!isFixed || isAtomicUpdate(instruction));
    };
    if (llvm::any_of(loop->blocks(), [&](const BasicBlock *block) { return llvm::any_of(*block, waitsAt); }))
      for (const Loop *around = loop; around != nullptr; around = around->getParentLoop())
        waiting.insert(around);
  }
  return waiting;
}

/// Every cycle becomes a loop with one header, one latch, and exit blocks of its own.
void normaliseLoops(llvm::Function &kernel) {
  llvm::removeUnreachableBlocks(kernel);
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::CycleAnalysis(); });
  analyses.registerPass([] { return llvm::LoopAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::LazyValueAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  analyses.registerPass([] { return llvm::TargetLibraryAnalysis(); });
  llvm::FunctionPassManager passes;
  passes.addPass(llvm::LowerSwitchPass());
  passes.addPass(llvm::FixIrreduciblePass());
  passes.run(kernel, analyses);

  llvm::DominatorTree dominators(kernel);
  llvm::LoopInfo loops(dominators);
  for (Loop *loop : std::vector<Loop *>(loops.begin(), loops.end()))
    llvm::simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, false);
}

/// Reverse post-order, with each loop's blocks pulled together at its header.
std::vector<BasicBlock *> executionOrder(llvm::Function &kernel, const llvm::LoopInfo &loops) {
  const llvm::ReversePostOrderTraversal<llvm::Function *> traversal(&kernel);
  std::vector<BasicBlock *> blocks(traversal.begin(), traversal.end());
  llvm::DenseMap<const BasicBlock *, std::vector<unsigned>> keys;
  for (unsigned position = 0; position < blocks.size(); ++position) {
    const Loop *loop = loops.getLoopFor(blocks[position]);
    if (loop != nullptr && loop->getHeader() == blocks[position])
      loop = loop->getParentLoop();
    std::vector<unsigned> key = loop != nullptr ? keys.at(loop->getHeader()) : std::vector<unsigned>();
    key.push_back(position);
    keys[blocks[position]] = std::move(key);
  }
  std::ranges::sort(blocks, {}, [&](const BasicBlock *block) -> const auto & { return keys.at(block); });
  return blocks;
}

void meetBeforeAccesses(llvm::Function &kernel, bool kernelMayWait, bool lockstep) {
  for (Instruction *instruction : instructionsOf(kernel)) {
    const llvm::Value *address = llvm::getLoadStorePointerOperand(instruction);
    const bool isShared = address != nullptr && address->getType()->getPointerAddressSpace() == Shared;
    // The order of lanes' read-modify-writes is unspecified, and matters only to somebody who waits for one.
    const bool isUpdate = isAtomicUpdate(*instruction);
    if ((isCommunicating(*instruction) && (!isUpdate || kernelMayWait)) || (lockstep && isShared))
      KernelBuilder(instruction).site(SiteKind::Meeting);
  }
}

/// In a block of one wavefront, ROCm's __syncthreads_and and its kin skip their barrier and rely on lockstep.
void meetAfterSkippedBarriers(llvm::Function &kernel, const llvm::DominatorTree &dominators) {
  const llvm::PostDominatorTree later(kernel);
  for (Instruction *instruction : instructionsOf(kernel)) {
    const llvm::DILocation *place = instruction->getDebugLoc();
    if (!isSiteOf(*instruction, SiteKind::Barrier) || place == nullptr ||
        !place->getScope()->getSubprogram()->getName().starts_with("__syncthreads_"))
      continue;
    const llvm::DomTreeNode *choice = dominators.getNode(instruction->getParent());
    while (choice != nullptr && later.dominates(instruction->getParent(), choice->getBlock()))
      choice = choice->getIDom();
    if (BasicBlock *join =
            choice != nullptr ? later.getNode(choice->getBlock())->getIDom()->getBlock() : nullptr)
      KernelBuilder(&*join->getFirstInsertionPt()).site(SiteKind::Meeting);
  }
}

/// Drops a meeting that no memory access separates from a neighbouring site.
void dropNeedlessMeetings(BasicBlock &block) {
  Instruction *adjacentSite = nullptr;
  for (Instruction &instruction : llvm::make_early_inc_range(block)) {
    if (!isSite(instruction)) {
      if (instruction.mayReadOrWriteMemory() && !llvm::isa<llvm::FenceInst>(instruction) &&
          asPrimitive(&instruction, primitive::fence) == nullptr)
        adjacentSite = nullptr;
    } else if (adjacentSite != nullptr && isMeeting(instruction)) {
      instruction.eraseFromParent();
    } else {
      if (adjacentSite != nullptr && isMeeting(*adjacentSite))
        adjacentSite->eraseFromParent();
      adjacentSite = &instruction;
    }
  }
}

/// Puts what a waiting loop has seen into the frame, where the scheduler looks for change.
void keepObservedValues(llvm::Function &kernel, const LoopSet &waiting) {
  for (Instruction *instruction : instructionsOf(kernel))
    if ((polls(*instruction) || changesAlone(*instruction)) &&
        llvm::any_of(waiting, [&](const Loop *loop) { return loop->contains(instruction); })) {
      llvm::Value *slot = KernelBuilder(&kernel.getEntryBlock().front()).CreateAlloca(instruction->getType());
      KernelBuilder(instruction->getNextNode()).CreateAlignedStore(instruction, slot, llvm::Align(1));
    }
}

void closeLoop(Loop *loop, bool mayWait, const std::vector<BasicBlock *> &order, const llvm::LoopInfo &loops,
               const llvm::DominatorTree &dominators) {
  const auto last = std::find_if(order.rbegin(), order.rend(), [&](BasicBlock *block) {
    return loop->contains(block) && llvm::any_of(*block, isSite);
  });
  if (last == order.rend())
    return;
  Instruction *backEdge = loop->getLoopLatch()->getTerminator();
  KernelBuilder builder(backEdge);
  if (const llvm::DebugLoc start = loop->getStartLoc())
    builder.SetCurrentDebugLocation(start);
  if (!mayWait) {
    // A last site that every round passes already holds the lanes together.
    if (loops.getLoopFor(*last) != loop || !dominators.dominates(*last, loop->getLoopLatch()))
      builder.site(SiteKind::Meeting);
    return;
  }
  builder.site(SiteKind::Poll);
  // A lane that has won a lock gets no further while its neighbours still spin for it.
  llvm::SmallVector<BasicBlock *> exits;
  loop->getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits)
    KernelBuilder(&*exit->getFirstInsertionPt()).site(SiteKind::Meeting);
}

/// Notes each loop's line as it is entered, for the report on a kernel that never ends.
void markLoops(const llvm::LoopInfo &loops) {
  for (const Loop *loop : loops) {
    KernelBuilder builder(loop->getLoopPreheader()->getTerminator());
    builder.SetCurrentDebugLocation(loop->getStartLoc());
    builder.CreateStore(builder.location(), builder.offsetBy(builder.context(), offsetof(Context, location)),
                        true);
    builder.CreateStore(builder.item(), builder.offsetBy(builder.context(), offsetof(Context, item)), true);
  }
}

} // namespace

std::vector<llvm::CallInst *> placeSites(llvm::Function &kernel, bool lockstep) {
  normaliseLoops(kernel);
  const llvm::DominatorTree dominators(kernel);
  const llvm::LoopInfo loops(dominators);
  const std::vector<BasicBlock *> order = executionOrder(kernel, loops);
  const LoopSet waiting = waitingLoops(loops, dominators);

  meetBeforeAccesses(kernel, !waiting.empty(), lockstep);
  meetAfterSkippedBarriers(kernel, dominators);
  const auto outermostFirst = loops.getLoopsInPreorder();
  for (Loop *loop : llvm::reverse(outermostFirst))
    closeLoop(loop, waiting.contains(loop), order, loops, dominators);
  std::vector<llvm::CallInst *> sites;
  for (BasicBlock *block : order) {
    dropNeedlessMeetings(*block);
    for (Instruction &instruction : *block)
      if (isSite(instruction))
        sites.push_back(llvm::cast<llvm::CallInst>(&instruction));
  }
  keepObservedValues(kernel, waiting);
  markLoops(loops);
  return sites;
}

} // namespace hipshift::emulator
