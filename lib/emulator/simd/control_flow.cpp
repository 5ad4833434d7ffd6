// Each block has a mask of the lanes that come to it, and runs once for all of them. A block that no lane
// comes to is skipped, with all that it dominates. A loop goes on for as long as any lane does.

#include "lib/emulator/simd/instructions.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Verifier.h>

namespace hipshift::emulator::simd {
namespace {

using llvm::BasicBlock;

class Lineariser {
public:
  Lineariser(llvm::Function &function, const Interface &interface)
      : function_(function), interface_(interface), divergence_(function, interface),
        builder_(function.getContext(), interface.width),
        instructions_(function, interface, divergence_, builder_) {}

  bool run() {
    for (llvm::Instruction &instruction : llvm::instructions(function_))
      if (divergence_.varies(&instruction) && !canWiden(instruction))
        return false;
    const llvm::ReversePostOrderTraversal<llvm::Function *> order(&function_);
    for (BasicBlock *block : llvm::drop_begin(order))
      place(block);
    const auto originals = llvm::to_vector(llvm::make_pointer_range(function_));
    BasicBlock *entry = originals.front();
    builder_.SetInsertPoint(BasicBlock::Create(function_.getContext(), "", &function_, entry));
    for (llvm::Argument &argument : function_.args())
      if (const auto stride = interface_.strides.find(&argument); stride != interface_.strides.end())
        instructions_.define(&argument, withStride(&argument, stride->second));
    emitCode(entry, interface_.mask);
    builder_.CreateRetVoid();
    for (BasicBlock *block : originals)
      block->dropAllReferences();
    for (BasicBlock *block : originals)
      block->eraseFromParent();
    return !llvm::verifyFunction(function_);
  }

private:
  bool canWiden(llvm::Instruction &instruction) const {
    const auto isFit = [this](const llvm::Value *value) {
      return value->getType()->isVoidTy() || value->getType()->isLabelTy() ||
             builder_.wideType(value->getType()) != nullptr;
    };
    return isFit(&instruction) && llvm::all_of(instruction.operand_values(), isFit);
  }

  llvm::Value *withStride(llvm::Value *first, std::uint64_t stride) {
    return first->getType()->isPointerTy()
               ? builder_.CreatePtrAdd(first, builder_.steps(builder_.getInt64Ty(), stride))
               : builder_.CreateAdd(builder_.spread(first), builder_.steps(first->getType(), stride));
  }

  /// A block follows the one that dominates it, or else the outermost loop that it leaves.
  void place(BasicBlock *block) {
    BasicBlock *dominator = divergence_.dominators.getNode(block)->getIDom()->getBlock();
    const llvm::Loop *left = nullptr;
    for (const llvm::Loop *loop = divergence_.loops.getLoopFor(dominator);
         loop != nullptr && !loop->contains(block); loop = loop->getParentLoop())
      left = loop;
    (left != nullptr ? afterLoop_[left->getHeader()] : after_[dominator]).push_back(block);
  }

  /// Makes the variables through which edges hand their lanes and values to a block.
  void open(BasicBlock *block) {
    const auto cleared = [this](llvm::Type *type) {
      llvm::Value *variable = builder_.variable(type);
      builder_.CreateStore(llvm::Constant::getNullValue(type), variable);
      return variable;
    };
    variables_[block] = cleared(builder_.getInt64Ty());
    for (llvm::PHINode &phi : block->phis())
      variables_[&phi] = cleared(typeOf(phi));
  }

  llvm::Type *typeOf(const llvm::PHINode &phi) const {
    return divergence_.varies(&phi) ? builder_.wideType(phi.getType()) : phi.getType();
  }
  llvm::Value *lanesAt(const BasicBlock *block) {
    return builder_.CreateLoad(builder_.getInt64Ty(), variables_.at(block));
  }

  void emitRegion(BasicBlock *block) {
    builder_.onlyIf(builder_.CreateIsNotNull(lanesAt(block)), [&] {
      if (divergence_.loops.isLoopHeader(block))
        emitLoop(block);
      else
        emitCode(block, lanesAt(block));
    });
  }

  void emitLoop(BasicBlock *header) {
    const std::vector<BasicBlock *> following = afterLoop_.lookup(header);
    for (BasicBlock *block : following)
      open(block);
    BasicBlock *round = builder_.newBlock();
    builder_.CreateBr(round);
    builder_.SetInsertPoint(round);
    llvm::Value *mask = lanesAt(header);
    builder_.CreateStore(builder_.getInt64(0), variables_.at(header));
    emitCode(header, mask);
    BasicBlock *after = builder_.newBlock();
    builder_.CreateCondBr(builder_.CreateIsNotNull(lanesAt(header)), round, after);
    builder_.SetInsertPoint(after);
    for (BasicBlock *block : following)
      emitRegion(block);
  }

  void emitCode(BasicBlock *block, llvm::Value *mask) {
    for (llvm::PHINode &phi : block->phis())
      instructions_.define(&phi, builder_.CreateLoad(typeOf(phi), variables_.at(&phi)));
    for (llvm::Instruction &instruction : *block)
      if (!llvm::isa<llvm::PHINode>(instruction) && !instruction.isTerminator())
        instructions_.translate(instruction, mask);
    const std::vector<BasicBlock *> following = after_.lookup(block);
    for (BasicBlock *next : following)
      open(next);
    if (auto *branch = llvm::dyn_cast<llvm::BranchInst>(block->getTerminator()))
      emitBranch(*branch, mask);
    for (BasicBlock *next : following)
      emitRegion(next);
  }

  void emitBranch(llvm::BranchInst &branch, llvm::Value *mask) {
    BasicBlock *block = branch.getParent();
    if (branch.isUnconditional())
      return emitEdge(block, branch.getSuccessor(0), mask);
    llvm::Value *condition = instructions_.values.of(branch.getCondition());
    llvm::Value *taking = divergence_.varies(branch.getCondition())
                              ? builder_.CreateAnd(mask, builder_.maskOf(condition))
                              : builder_.CreateSelect(condition, mask, builder_.getInt64(0));
    for (const unsigned side : {0U, 1U}) {
      llvm::Value *lanes = side == 0 ? taking : builder_.CreateXor(mask, taking);
      BasicBlock *target = branch.getSuccessor(side);
      if (target->phis().empty() || divergence_.loops.isLoopHeader(target))
        emitEdge(block, target, lanes);
      else
        builder_.onlyIf(builder_.CreateIsNotNull(lanes), [&] { emitEdge(block, target, lanes); });
    }
  }

  /// Sets the phis' variables: for `lanes`, or with null for all.
  void handOver(BasicBlock *from, BasicBlock *to, llvm::Value *lanes) {
    for (llvm::PHINode &phi : to->phis()) {
      llvm::Value *incoming = phi.getIncomingValueForBlock(from);
      if (llvm::isa<llvm::UndefValue>(incoming))
        continue;
      llvm::Value *variable = variables_.at(&phi);
      llvm::Value *value =
          divergence_.varies(&phi) ? instructions_.values.wide(incoming) : instructions_.values.of(incoming);
      if (divergence_.varies(&phi) && lanes != nullptr)
        value =
            builder_.choose(builder_.truthsOf(lanes), value, builder_.CreateLoad(value->getType(), variable));
      builder_.CreateStore(value, variable);
    }
  }

  void emitEdge(BasicBlock *from, BasicBlock *to, llvm::Value *lanes) {
    // Lanes that have left a loop took their values with them.
    const bool isOnlyArrival = divergence_.loops.isLoopHeader(to) ||
                               (to->getSinglePredecessor() != nullptr &&
                                divergence_.loops.getLoopFor(from) == divergence_.loops.getLoopFor(to));
    const auto varies = [this](const llvm::PHINode &phi) { return divergence_.varies(&phi); };
    if (isOnlyArrival || llvm::none_of(to->phis(), varies))
      handOver(from, to, nullptr);
    else
      builder_.blendUnlessFull(
          lanes, [&] { handOver(from, to, nullptr); }, [&] { handOver(from, to, lanes); });
    builder_.CreateStore(builder_.CreateOr(lanesAt(to), lanes), variables_.at(to));
  }

  llvm::Function &function_;
  const Interface &interface_;
  Divergence divergence_;
  WideBuilder builder_;
  Instructions instructions_;
  /// In the order in which they run.
  llvm::DenseMap<const BasicBlock *, std::vector<BasicBlock *>> after_;
  llvm::DenseMap<const BasicBlock *, std::vector<BasicBlock *>> afterLoop_;
  /// For each block its mask, and for each phi its value.
  llvm::DenseMap<const llvm::Value *, llvm::Value *> variables_;
};

} // namespace

bool vectorise(llvm::Function &function, const Interface &interface) {
  return Lineariser(function, interface).run();
}

} // namespace hipshift::emulator::simd
