#include "lib/emulator/simd/wide_builder.h"

#include <llvm/IR/Module.h>

namespace hipshift::emulator::simd {

using llvm::Value;

unsigned elementsPerLane(const llvm::Type *narrow) {
  const auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(narrow);
  return vector != nullptr ? vector->getNumElements() : 1;
}

llvm::Type *WideBuilder::wideType(llvm::Type *type) const {
  if (auto *record = llvm::dyn_cast<llvm::StructType>(type)) {
    llvm::SmallVector<llvm::Type *> members;
    for (llvm::Type *member : record->elements())
      members.push_back(wideType(member));
    return llvm::is_contained(members, nullptr) ? nullptr
                                                : llvm::StructType::get(type->getContext(), members);
  }
  return llvm::VectorType::isValidElementType(type->getScalarType())
             ? llvm::FixedVectorType::get(type->getScalarType(), width * elementsPerLane(type))
             : nullptr;
}

Value *WideBuilder::spread(Value *narrow) {
  llvm::Type *type = narrow->getType();
  if (type->isVectorTy())
    return rearrange(narrow, narrow, elementsPerLane(type),
                     [](unsigned, unsigned element) { return static_cast<int>(element); });
  if (!type->isStructTy())
    return CreateVectorSplat(width, narrow);
  Value *wide = llvm::Constant::getNullValue(wideType(type));
  for (unsigned member = 0; member < type->getStructNumElements(); ++member)
    wide = CreateInsertValue(wide, spread(CreateExtractValue(narrow, member)), member);
  return wide;
}

Value *WideBuilder::steps(llvm::Type *integer, std::uint64_t stride) {
  llvm::SmallVector<llvm::Constant *> values;
  for (unsigned lane = 0; lane < width; ++lane)
    values.push_back(llvm::ConstantInt::get(
        integer, llvm::APInt(64, lane * stride).zextOrTrunc(integer->getIntegerBitWidth())));
  return llvm::ConstantVector::get(values);
}

Value *WideBuilder::rearrange(Value *first, Value *second, unsigned count,
                              llvm::function_ref<int(unsigned, unsigned)> source) {
  llvm::SmallVector<int> indices;
  for (unsigned index = 0; index < width * count; ++index)
    indices.push_back(source(index / count, index % count));
  return CreateShuffleVector(first, second, indices);
}

Value *WideBuilder::truthsOf(Value *mask) {
  return CreateBitCast(CreateTrunc(mask, getIntNTy(width)), wideType(getInt1Ty()));
}

// A lane that does not run may hold anything, and must not spoil the others' bits.
Value *WideBuilder::maskOf(Value *truths) {
  if (auto *known = llvm::dyn_cast<llvm::Constant>(truths); known != nullptr && known->isAllOnesValue())
    return getInt64(maskOfAll(width));
  return CreateZExt(CreateBitCast(CreateFreeze(truths), getIntNTy(width)), getInt64Ty());
}

Value *WideBuilder::choose(Value *truths, Value *chosen, Value *other) {
  llvm::Type *type = chosen->getType();
  if (!type->isStructTy())
    return CreateSelect(rearrange(truths, truths, elementsPerLane(type) / width,
                                  [](unsigned lane, unsigned) { return static_cast<int>(lane); }),
                        chosen, other);
  Value *result = other;
  for (unsigned member = 0; member < type->getStructNumElements(); ++member)
    result = CreateInsertValue(
        result, choose(truths, CreateExtractValue(chosen, member), CreateExtractValue(other, member)),
        member);
  return result;
}

Value *WideBuilder::variable(llvm::Type *type) {
  constexpr llvm::Align mostAlignment = llvm::Align::Constant<32>();
  llvm::BasicBlock &entry = GetInsertBlock()->getParent()->getEntryBlock();
  llvm::AllocaInst *variable = llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
  variable->setAlignment(std::min(variable->getAlign(), mostAlignment));
  return variable;
}

llvm::BasicBlock *WideBuilder::newBlock() {
  return llvm::BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent());
}

void WideBuilder::onlyIf(Value *condition, llvm::function_ref<void()> body) {
  llvm::BasicBlock *inside = newBlock();
  llvm::BasicBlock *after = newBlock();
  CreateCondBr(condition, inside, after);
  SetInsertPoint(inside);
  body();
  CreateBr(after);
  SetInsertPoint(after);
}

void WideBuilder::blendUnlessFull(Value *mask, llvm::function_ref<void()> replace,
                                  llvm::function_ref<void()> blend) {
  // For a few lanes the blend costs no more than a branch.
  if (constexpr unsigned few = 16; width <= few)
    return blend();
  const llvm::BranchInst *branch = CreateCondBr(isFull(mask), newBlock(), newBlock());
  llvm::BasicBlock *after = newBlock();
  for (const unsigned side : {0U, 1U}) {
    SetInsertPoint(branch->getSuccessor(side));
    (side == 0 ? replace : blend)();
    CreateBr(after);
  }
  SetInsertPoint(after);
}

LaneArray::LaneArray(WideBuilder &builder, llvm::Type *narrow) : builder_(&builder), narrow_(narrow) {
  if (narrow->isStructTy()) {
    for (llvm::Type *member : narrow->subtypes())
      members_.emplace_back(builder, member);
    return;
  }
  stored_ = narrow->isIntOrIntVectorTy()
                ? narrow->getWithNewBitWidth(std::max(llvm::bit_ceil(narrow->getScalarSizeInBits()), 8U))
                : narrow;
  address_ = builder.variable(
      llvm::ArrayType::get(stored_->getScalarType(), std::uint64_t{builder.width} * elementsPerLane(narrow)));
}

Value *LaneArray::addressOf(Value *lane) const {
  return builder_->CreateGEP(llvm::ArrayType::get(stored_->getScalarType(), elementsPerLane(stored_)),
                             address_, lane);
}

void LaneArray::setAll(Value *wide) const {
  for (const auto &[index, member] : llvm::enumerate(members_))
    member.setAll(builder_->CreateExtractValue(wide, index));
  if (stored_ != nullptr)
    builder_->CreateAlignedStore(builder_->CreateZExt(wide, builder_->wideType(stored_)), address_,
                                 llvm::Align(1));
}

Value *LaneArray::all() const {
  if (stored_ != nullptr)
    return builder_->CreateTrunc(
        builder_->CreateAlignedLoad(builder_->wideType(stored_), address_, llvm::Align(1)),
        builder_->wideType(narrow_));
  Value *wide = llvm::Constant::getNullValue(builder_->wideType(narrow_));
  for (const auto &[index, member] : llvm::enumerate(members_))
    wide = builder_->CreateInsertValue(wide, member.all(), index);
  return wide;
}

void LaneArray::set(Value *lane, Value *narrow) const {
  for (const auto &[index, member] : llvm::enumerate(members_))
    member.set(lane, builder_->CreateExtractValue(narrow, index));
  if (stored_ != nullptr)
    builder_->CreateAlignedStore(builder_->CreateZExt(narrow, stored_), addressOf(lane), llvm::Align(1));
}

Value *LaneArray::at(Value *lane) const {
  if (stored_ != nullptr)
    return builder_->CreateTrunc(builder_->CreateAlignedLoad(stored_, addressOf(lane), llvm::Align(1)),
                                 narrow_);
  Value *narrow = llvm::Constant::getNullValue(narrow_);
  for (const auto &[index, member] : llvm::enumerate(members_))
    narrow = builder_->CreateInsertValue(narrow, member.at(lane), index);
  return narrow;
}

} // namespace hipshift::emulator::simd
