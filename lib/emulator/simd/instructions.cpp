#include "lib/emulator/simd/instructions.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

namespace hipshift::emulator::simd {
namespace {

using llvm::Instruction;
using llvm::Value;

std::uint64_t bytesOf(Instruction &access) {
  return access.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
}

} // namespace

Instructions::Instructions(llvm::Function &function, const Interface &interface, const Divergence &divergence,
                           WideBuilder &builder)
    : values(divergence, builder), interface_(interface), divergence_(divergence), builder_(builder),
      strides_(divergence, values, builder) {
  for (llvm::BasicBlock &block : function)
    for (Instruction &instruction : block)
      if (const llvm::CallInst *mark = asMark(llvm::getLoadStorePointerOperand(&instruction), accessMark)) {
        strides_.request(mark->getArgOperand(0), bytesOf(instruction));
        if (llvm::isa<llvm::LoadInst>(instruction))
          strides_.request(mark->getArgOperand(0), 0);
      }
}

void Instructions::define(Value *original, Value *made) {
  values.set(original, made);
  strides_.makeTestsOf(original);
}

void Instructions::translate(Instruction &instruction, Value *mask) {
  Value *pointer = llvm::getLoadStorePointerOperand(&instruction);
  Value *made = nullptr;
  if (asMark(&instruction, accessMark) != nullptr || asMark(&instruction, columnMark) != nullptr)
    made = values.of(instruction.getOperand(0));
  else if (asMark(&instruction, laneMark) != nullptr)
    made = builder_.steps(instruction.getType(), 1);
  else if (asMark(&instruction, ballotMark) != nullptr)
    made = builder_.CreateAnd(mask, builder_.maskOf(values.wide(instruction.getOperand(0))));
  else if (asMark(&instruction, permutationMark) != nullptr)
    made = permuted(values.wide(instruction.getOperand(0)), values.wide(instruction.getOperand(1)));
  else if (asMark(pointer, columnMark) != nullptr)
    made = accessColumn(instruction, values.of(pointer), mask);
  else if (llvm::CallInst *mark = asMark(pointer, accessMark))
    made = accessMemory(instruction, *mark, mask);
  else if (!divergence_.varies(&instruction))
    made = values.copy(instruction, [this](Value *operand) { return values.of(operand); });
  else if (made = widened(instruction, mask); made == nullptr)
    made = laneByLane(instruction, mask);
  define(&instruction, made);
}

Value *Instructions::widened(Instruction &instruction, Value *mask) {
  const auto wide = [&](unsigned index) { return values.wide(instruction.getOperand(index)); };
  if (auto *operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction)) {
    Value *right = wide(1);
    // A lane that does not run must not trap.
    if (operation->isIntDivRem() && divergence_.varies(operation->getOperand(1)))
      right = builder_.choose(builder_.truthsOf(mask), right, llvm::ConstantInt::get(right->getType(), 1));
    Value *left = wide(0);
    if (operation->isIntDivRem() && !llvm::isa<llvm::Constant>(right))
      left = builder_.choose(builder_.truthsOf(mask), left, llvm::Constant::getNullValue(left->getType()));
    return builder_.CreateBinOp(operation->getOpcode(), left, right);
  }
  if (auto *cast = llvm::dyn_cast<llvm::CastInst>(&instruction))
    return builder_.CreateCast(cast->getOpcode(), wide(0), builder_.wideType(cast->getType()));
  if (auto *comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction))
    return builder_.CreateCmp(comparison->getPredicate(), wide(0), wide(1));
  switch (instruction.getOpcode()) {
  case Instruction::FNeg:
    return builder_.CreateFNeg(wide(0));
  case Instruction::Freeze:
    return builder_.CreateFreeze(wide(0));
  case Instruction::Select:
    if (Value *condition = instruction.getOperand(0); !condition->getType()->isVectorTy())
      return divergence_.varies(condition) ? builder_.choose(wide(0), wide(1), wide(2))
                                           : builder_.CreateSelect(values.of(condition), wide(1), wide(2));
    return builder_.CreateSelect(wide(0), wide(1), wide(2));
  case Instruction::GetElementPtr:
    if (auto &address = llvm::cast<llvm::GetElementPtrInst>(instruction);
        address.getNumIndices() == 1 && !address.getType()->isVectorTy())
      return builder_.CreateGEP(address.getSourceElementType(), wide(0), wide(1));
    return nullptr;
  case Instruction::ExtractValue:
    return builder_.CreateExtractValue(wide(0), llvm::cast<llvm::ExtractValueInst>(instruction).getIndices());
  case Instruction::InsertValue:
    return builder_.CreateInsertValue(wide(0), wide(1),
                                      llvm::cast<llvm::InsertValueInst>(instruction).getIndices());
  case Instruction::Call:
    return widenedIntrinsic(llvm::cast<llvm::CallInst>(instruction));
  case Instruction::Store:
    // Of the lanes that store to one place, the last wins.
    if (auto &store = llvm::cast<llvm::StoreInst>(instruction);
        !store.isAtomic() && !divergence_.varies(store.getPointerOperand()) &&
        store.getValueOperand()->getType()->isIntegerTy()) {
      Value *last = builder_.CreateXor(
          builder_.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, mask, builder_.getTrue()), 63);
      return builder_.CreateAlignedStore(builder_.CreateExtractElement(wide(0), last),
                                         values.of(store.getPointerOperand()), store.getAlign(),
                                         store.isVolatile());
    }
    return nullptr;
  default:
    return widenedShuffle(instruction);
  }
}

Value *Instructions::widenedShuffle(Instruction &instruction) {
  if (!llvm::isa<llvm::ExtractElementInst, llvm::InsertElementInst, llvm::ShuffleVectorInst>(instruction))
    return nullptr;
  const auto wide = [&](unsigned index) { return values.wide(instruction.getOperand(index)); };
  const auto count = static_cast<int>(elementsPerLane(instruction.getOperand(0)->getType()));
  // The index of a lane's element in the first operand, or from `count` on in the second.
  const auto indexOf = [count, width = builder_.width](unsigned lane, int element) {
    return element < 0 ? element
                       : (element / count * count * static_cast<int>(width)) +
                             (static_cast<int>(lane) * count) + (element % count);
  };
  if (auto *shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction))
    return builder_.rearrange(
        wide(0), wide(1), elementsPerLane(shuffle->getType()),
        [&](unsigned lane, unsigned element) { return indexOf(lane, shuffle->getMaskValue(element)); });
  const auto *place =
      llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
  if (place == nullptr || place->getValue().uge(count))
    return nullptr;
  const auto chosen = static_cast<int>(place->getZExtValue());
  if (llvm::isa<llvm::ExtractElementInst>(instruction))
    return builder_.rearrange(wide(0), wide(0), 1,
                              [&](unsigned lane, unsigned) { return indexOf(lane, chosen); });
  Value *repeated = builder_.rearrange(wide(1), wide(1), count,
                                       [](unsigned lane, unsigned) { return static_cast<int>(lane); });
  return builder_.rearrange(wide(0), repeated, count, [&](unsigned lane, unsigned element) {
    return indexOf(lane, static_cast<int>(element) + (std::cmp_equal(element, chosen) ? count : 0));
  });
}

Value *Instructions::widenedIntrinsic(llvm::CallInst &call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  // LLVM has no x86 code for some operations on vectors of 16-bit floats, and its frexp for vectors gives
  // other exponents than the C library.
  const bool mayLackCode = call.getType()->getScalarType()->is16bitFPTy() && id != llvm::Intrinsic::fma;
  if (!llvm::isTriviallyVectorizable(id) || mayLackCode || id == llvm::Intrinsic::frexp)
    return nullptr;
  llvm::SmallVector<Value *> arguments;
  for (const llvm::Use &argument : call.args()) {
    const bool isShared = llvm::isVectorIntrinsicWithScalarOpAtArg(id, argument.getOperandNo(), nullptr);
    if (isShared && divergence_.varies(argument))
      return nullptr;
    arguments.push_back(isShared ? values.of(argument) : values.wide(argument));
  }
  return builder_.CreateIntrinsic(builder_.wideType(call.getType()), id, arguments);
}

Value *Instructions::permuted(Value *value, Value *sources) {
  if (const auto *fixed = llvm::dyn_cast<llvm::ConstantDataVector>(sources))
    return builder_.rearrange(value, value, 1, [fixed](unsigned lane, unsigned) {
      return static_cast<int>(fixed->getElementAsInteger(lane));
    });
  const LaneArray &array = sharedArray(value->getType()->getScalarType());
  array.setAll(value);
  if (Value *source = llvm::getSplatValue(sources))
    return builder_.spread(array.at(source));
  return builder_.CreateMaskedGather(
      value->getType(), builder_.CreateGEP(value->getType()->getScalarType(), array.address(), sources),
      llvm::Align(1));
}

Value *Instructions::laneByLane(Instruction &instruction, Value *mask) {
  std::map<Value *, LaneArray> operands;
  for (Value *operand : instruction.operand_values())
    if (divergence_.varies(operand) && !operands.contains(operand))
      operands.try_emplace(operand, builder_, operand->getType()).first->second.setAll(values.of(operand));
  std::optional<LaneArray> results;
  if (!instruction.use_empty())
    results.emplace(builder_, instruction.getType());

  llvm::BasicBlock *before = builder_.GetInsertBlock();
  llvm::BasicBlock *round = builder_.newBlock();
  builder_.CreateBr(round);
  builder_.SetInsertPoint(round);
  llvm::PHINode *left = builder_.CreatePHI(mask->getType(), 2);
  Value *lane = builder_.CreateTrunc(
      builder_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, left, builder_.getTrue()), builder_.getInt32Ty());
  if (llvm::isa<llvm::CallInst>(instruction))
    interface_.beforeCall(builder_, lane);
  Value *result = values.copy(instruction, [&](Value *operand) {
    return operands.contains(operand) ? operands.at(operand).at(lane) : values.of(operand);
  });
  if (results)
    results->set(lane, result);
  Value *rest = builder_.CreateAnd(left, builder_.CreateSub(left, builder_.getInt64(1)));
  left->addIncoming(mask, before);
  left->addIncoming(rest, round);
  llvm::BasicBlock *after = builder_.newBlock();
  builder_.CreateCondBr(builder_.CreateIsNotNull(rest), round, after);
  builder_.SetInsertPoint(after);
  return results ? builder_.CreateFreeze(results->all()) : nullptr;
}

Value *Instructions::accessColumn(Instruction &access, Value *pointer, Value *mask) {
  const auto load = [&] {
    return builder_.CreateAlignedLoad(builder_.wideType(llvm::getLoadStoreType(&access)), pointer,
                                      llvm::Align(1));
  };
  if (llvm::isa<llvm::LoadInst>(access))
    return load();
  Value *stored = values.wide(access.getOperand(0));
  const auto blend = [&] {
    builder_.CreateAlignedStore(builder_.choose(builder_.truthsOf(mask), stored, load()), pointer,
                                llvm::Align(1));
  };
  builder_.blendUnlessFull(
      mask, [&] { builder_.CreateAlignedStore(stored, pointer, llvm::Align(1)); }, blend);
  return nullptr;
}

const LaneArray &Instructions::sharedArray(llvm::Type *type) {
  return arrays_.try_emplace(type, builder_, type).first->second;
}

Value *Instructions::wideAgain(Value *value, Value *mask) {
  Value *source = strides_.onlyVaryingOperandOf(value);
  if (source == nullptr)
    return values.wide(value);
  Value *usual = values.of(source);
  values.set(source, wideAgain(source, mask));
  Value *made = widened(*llvm::cast<Instruction>(value), mask);
  values.set(source, usual);
  return made != nullptr ? made : values.wide(value);
}

/// A loop over a grid's worth of elements jumps too far for the processor to foresee.
void Instructions::prefetchLaterRound(Value *address, std::uint64_t bytes, bool writes) {
  constexpr unsigned roundsAhead = 4;
  constexpr unsigned lineBytes = 64;
  Value *variable = builder_.variable(builder_.getInt64Ty());
  Value *now = builder_.CreatePtrToInt(address, builder_.getInt64Ty());
  Value *jump = builder_.CreateSub(now, builder_.CreateFreeze(builder_.CreateLoad(now->getType(), variable)));
  builder_.CreateStore(now, variable);
  Value *later = builder_.CreateIntToPtr(
      builder_.CreateAdd(now, builder_.CreateMul(jump, builder_.getInt64(roundsAhead))), builder_.getPtrTy());
  for (std::uint64_t offset = 0; offset < bytes; offset += lineBytes)
    builder_.CreateIntrinsic(llvm::Intrinsic::prefetch, {builder_.getPtrTy()},
                             {builder_.CreatePtrAdd(later, builder_.getInt64(offset)),
                              builder_.getInt32(writes ? 1 : 0), builder_.getInt32(3), builder_.getInt32(1)});
}

Value *Instructions::accessMemory(Instruction &instruction, llvm::CallInst &mark, Value *mask) {
  Value *pointer = mark.getArgOperand(0);
  llvm::Type *type = llvm::getLoadStoreType(&instruction);
  const bool writes = llvm::isa<llvm::StoreInst>(instruction);
  const bool isWide = divergence_.varies(&instruction);
  // A lane that does not run may hold anything.
  const auto firstRunning = [&] {
    return builder_.CreateBinaryIntrinsic(llvm::Intrinsic::cttz,
                                          builder_.CreateOr(mask, std::uint64_t{1} << (builder_.width - 1)),
                                          builder_.getTrue());
  };
  const auto detail = [&](unsigned index) {
    Value *operand = mark.getArgOperand(index + 1);
    if (const auto stride = interface_.strides.find(operand);
        stride != interface_.strides.end() && operand->getType()->isIntegerTy())
      return builder_.CreateAdd(
          operand, builder_.CreateTrunc(builder_.CreateMul(firstRunning(), builder_.getInt64(stride->second)),
                                        operand->getType()));
    return divergence_.varies(operand) ? builder_.CreateExtractElement(values.of(operand), firstRunning())
                                       : values.of(operand);
  };
  const Access access{detail, bytesOf(instruction), writes};
  Value *stored = writes ? values.wide(instruction.getOperand(0)) : nullptr;
  llvm::BasicBlock *done = builder_.newBlock();
  llvm::PHINode *result =
      writes ? nullptr : llvm::PHINode::Create(isWide ? builder_.wideType(type) : type, 3, "", done);
  const auto finish = [&](Value *loaded) {
    if (result != nullptr)
      result->addIncoming(loaded, builder_.GetInsertBlock());
    builder_.CreateBr(done);
  };

  // A load may take in the lanes that do not run, since the whole range is clear.
  for (const unsigned count : {builder_.width, 1U}) {
    const std::optional<Strides::Test> test =
        writes && count == 1 ? std::nullopt : strides_.test(pointer, count == 1 ? 0 : access.bytes);
    if (!test)
      continue;
    Value *isFast =
        builder_.CreateAnd(test->holds, interface_.memory.isClear(builder_, access, test->first, count));
    if (writes)
      isFast = builder_.CreateAnd(isFast, builder_.isFull(mask));
    llvm::BasicBlock *fast = builder_.newBlock();
    llvm::BasicBlock *slow = builder_.newBlock();
    builder_.CreateCondBr(
        builder_.CreateFreeze(isFast), fast, slow,
        llvm::MDBuilder(builder_.getContext()).createBranchWeights(count == 1 || writes ? 100 : 3, 1));
    builder_.SetInsertPoint(fast);
    if (count > 1 && interface_.memory.mayBeFar(access) &&
        divergence_.loops.getLoopFor(instruction.getParent()) != nullptr)
      prefetchLaterRound(test->first, access.bytes * count, writes);
    Value *moved =
        writes ? static_cast<Value *>(builder_.CreateAlignedStore(stored, test->first, llvm::Align(1)))
               : builder_.CreateAlignedLoad(count == 1 ? type : builder_.wideType(type), test->first,
                                            llvm::Align(1));
    finish(count == 1 && isWide ? builder_.spread(moved) : moved);
    builder_.SetInsertPoint(slow);
  }

  if (!addresses_)
    addresses_.emplace(builder_, builder_.getInt64Ty());
  addresses_->setAll(
      builder_.CreatePtrToInt(wideAgain(pointer, mask), builder_.wideType(builder_.getInt64Ty())));
  const LaneArray &array = sharedArray(type);
  if (writes)
    array.setAll(stored);
  interface_.memory.accessEach(builder_, access, addresses_->address(), array.address(), mask);
  finish(writes ? nullptr : isWide ? builder_.CreateFreeze(array.all()) : array.at(firstRunning()));
  builder_.SetInsertPoint(done);
  return result;
}

} // namespace hipshift::emulator::simd
