#pragma once

#include "lib/emulator/simd/simd.h"

#include <llvm/IR/IRBuilder.h>

// A value that varies is wide: a vector with one element for each lane. The elements of a value that was a
// vector already lie together, as they would in memory, and a struct has wide members.
namespace hipshift::emulator::simd {

/// How many elements each lane has of a wide value of this type.
unsigned elementsPerLane(const llvm::Type *narrow);

class WideBuilder : public llvm::IRBuilder<> {
public:
  WideBuilder(llvm::LLVMContext &context, unsigned width) : IRBuilder(context), width(width) {}

  const unsigned width;

  /// Null if the type has no wide form.
  [[nodiscard]] llvm::Type *wideType(llvm::Type *type) const;
  /// Gives every lane the value.
  llvm::Value *spread(llvm::Value *narrow);
  /// 0, `stride`, and so on.
  llvm::Value *steps(llvm::Type *integer, std::uint64_t stride);
  /// A shuffle that gives each lane `count` elements. `source` takes a lane and an element, and gives its
  /// index.
  llvm::Value *rearrange(llvm::Value *first, llvm::Value *second, unsigned count,
                         llvm::function_ref<int(unsigned, unsigned)> source);

  /// Between a mask and a vector of truth values.
  llvm::Value *truthsOf(llvm::Value *mask);
  llvm::Value *maskOf(llvm::Value *truths);
  llvm::Value *isFull(llvm::Value *mask) { return CreateICmpEQ(mask, getInt64(maskOfAll(width))); }
  /// Lane by lane.
  llvm::Value *choose(llvm::Value *truths, llvm::Value *chosen, llvm::Value *other);

  /// A variable in the function's entry block.
  llvm::Value *variable(llvm::Type *type);
  llvm::BasicBlock *newBlock();
  /// Adds `body`, which runs only if `condition` holds. The current block must have no terminator.
  void onlyIf(llvm::Value *condition, llvm::function_ref<void()> body);
  /// Both must have the same effect if all lanes run.
  void blendUnlessFull(llvm::Value *mask, llvm::function_ref<void()> replace,
                       llvm::function_ref<void()> blend);
};

/// A wide value in memory, where single lanes can reach it.
class LaneArray {
public:
  LaneArray(WideBuilder &builder, llvm::Type *narrow);

  void setAll(llvm::Value *wide) const;
  [[nodiscard]] llvm::Value *all() const;
  void set(llvm::Value *lane, llvm::Value *narrow) const;
  [[nodiscard]] llvm::Value *at(llvm::Value *lane) const;
  [[nodiscard]] llvm::Value *address() const { return address_; }

private:
  [[nodiscard]] llvm::Value *addressOf(llvm::Value *lane) const;

  WideBuilder *builder_;
  llvm::Type *narrow_;
  /// A vector would pack elements of odd sizes.
  llvm::Type *stored_ = nullptr;
  llvm::Value *address_ = nullptr;
  std::vector<LaneArray> members_;
};

} // namespace hipshift::emulator::simd
