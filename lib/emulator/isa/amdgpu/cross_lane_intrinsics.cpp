#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/engine/kernel_ir.h"
#include "lib/emulator/isa/amdgpu/cross_lane.h"
#include "lib/emulator/isa/amdgpu/lane_routes.h"
#include "lib/emulator/isa/amdgpu/translate.h"
#include "lib/emulator/protocol/poison.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

#include <map>

namespace hipshift::emulator {
namespace {

using llvm::Value;

class Lowering {
public:
  explicit Lowering(llvm::CallInst *call) : call_(call), builder_(call) {}

  Value *lower(std::string_view name) {
    if (Value *vote = lowerVote(name))
      return vote;
    if (Value *arithmetic = lowerLaneArithmetic(name))
      return arithmetic;
    if (name == "readfirstlane")
      return move(CrossLane::ReadFirstLane, {argument(0)});
    if (name == "readlane")
      return move(CrossLane::ReadLane, {argument(0)}, {argument(1)});
    if (name == "ds.permute")
      return move(CrossLane::ForwardPermute, {argument(1)}, {argument(0)});
    if (name == "ds.bpermute")
      return readOrZero(
          argument(1), builder_.CreateAnd(builder_.CreateLShr(argument(0), 2), emulatedChip().waveWidth - 1));
    if (name == "ds.swizzle")
      return readOrZero(argument(0), routes().swizzle(constant(1)));
    if (name == "update.dpp" || name == "mov.dpp")
      return dpp(name == "update.dpp" ? 1 : 0);
    if (name == "mov.dpp8")
      return readOrZero(argument(0), routes().amongNeighbours(8, constant(1)));
    if (name == "permlane16" || name == "permlanex16" || name == "permlane16.var" ||
        name == "permlanex16.var")
      return permuteRows(name.starts_with("permlanex"), name.ends_with(".var"));
    if (name == "permlane16.swap" || name == "permlane32.swap")
      return swapRows(name == "permlane16.swap" ? 16 : 32);
    if (name.starts_with("wave.reduce."))
      return reduce(name.substr(name.rfind('.') + 1));
    // It swaps the halves of 64 lanes. The chips that have it run 32, and then it writes nothing.
    return name == "permlane64" && call_->getType()->isIntegerTy(32) ? builder_.getInt32(poisonWord)
                                                                     : nullptr;
  }

private:
  [[nodiscard]] Value *argument(unsigned index) const { return call_->getArgOperand(index); }
  [[nodiscard]] std::uint64_t constant(unsigned index) const {
    return llvm::cast<llvm::ConstantInt>(argument(index))->getZExtValue();
  }
  Value *lane() { return builder_.CreateAnd(builder_.item(), emulatedChip().waveWidth - 1); }

  LaneRoutes routes() { return {builder_, lane()}; }

  Value *ballot(Value *predicate) {
    return builder_.ballot(static_cast<std::uint32_t>(CrossLane::Ballot), predicate);
  }

  /// An inactive lane gives 0.
  Value *readOrZero(Value *value, Value *source) {
    return move(CrossLane::Gather, {value, llvm::Constant::getNullValue(value->getType())}, {source});
  }

  /// The first argument is what a lane keeps if it is not written. After the value come the control, the
  /// masks of the rows and of the banks that are written, and whether a lane with nothing to read gets 0.
  Value *dpp(unsigned value) {
    Value *source = routes().dpp(constant(value + 1), emulatedChip().waveWidth);
    if (source == nullptr)
      return nullptr;
    std::uint64_t written = 0;
    for (unsigned each = 0; each < mostLanes; ++each)
      written |= (constant(value + 2) >> each / 16 & constant(value + 3) >> each / 4 % 4 & 1) << each;
    Value *old = argument(0);
    Value *otherwise = constant(value + 4) != 0 ? llvm::Constant::getNullValue(old->getType()) : old;
    if (written != ~std::uint64_t{0}) {
      Value *isWritten = hasOwnBit(builder_.getInt64(written));
      source = builder_.CreateSelect(isWritten, source, builder_.getInt32(mostLanes));
      otherwise = builder_.CreateSelect(isWritten, otherwise, old);
    }
    return move(CrossLane::Gather, {argument(value), otherwise}, {source});
  }

  Value *hasOwnBit(Value *mask) {
    return builder_.CreateTrunc(builder_.CreateLShr(mask, builder_.CreateZExt(lane(), mask->getType())),
                                builder_.getInt1Ty());
  }

  Value *lowerVote(std::string_view name) {
    if (name == "ballot")
      return builder_.CreateTrunc(ballot(argument(0)), call_->getType());
    if (name == "icmp" || name == "fcmp")
      return builder_.CreateTrunc(
          ballot(builder_.CreateCmp(static_cast<llvm::CmpInst::Predicate>(constant(2)), argument(0),
                                    argument(1))),
          call_->getType());
    if (call_->getIntrinsicID() != llvm::Intrinsic::read_register)
      return nullptr;
    const auto *operands =
        llvm::cast<llvm::MDNode>(llvm::cast<llvm::MetadataAsValue>(argument(0))->getMetadata());
    const llvm::StringRef reg = llvm::cast<llvm::MDString>(operands->getOperand(0))->getString();
    if (!reg.starts_with("exec"))
      return nullptr;
    return builder_.CreateTrunc(builder_.CreateLShr(ballot(builder_.getTrue()), reg == "exec_hi" ? 32 : 0),
                                call_->getType());
  }

  Value *lowerLaneArithmetic(std::string_view name) {
    if (name == "mbcnt.lo" || name == "mbcnt.hi") {
      // This is how a lane learns its number, which later stages must be able to see through.
      if (argument(0) == builder_.getInt32(~0U)) {
        Value *isLow = builder_.CreateICmpULT(lane(), builder_.getInt32(32));
        return builder_.CreateAdd(
            name == "mbcnt.lo"
                ? builder_.CreateSelect(isLow, lane(), builder_.getInt32(32))
                : builder_.CreateSelect(isLow, builder_.getInt32(0), builder_.CreateAnd(lane(), 31)),
            argument(1));
      }
      Value *below = builder_.CreateNot(
          builder_.CreateShl(builder_.getInt64(~0ULL), builder_.CreateZExt(lane(), builder_.getInt64Ty())));
      Value *half = builder_.CreateTrunc(builder_.CreateLShr(below, name == "mbcnt.hi" ? 32 : 0),
                                         builder_.getInt32Ty());
      return builder_.CreateAdd(
          builder_.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, builder_.CreateAnd(half, argument(0))),
          argument(1));
    }
    if (name == "inverse.ballot")
      return hasOwnBit(argument(0));
    if (name == "writelane")
      return builder_.CreateSelect(
          builder_.CreateICmpEQ(lane(), builder_.CreateAnd(argument(1), emulatedChip().waveWidth - 1)),
          argument(0), argument(2));
    return nullptr;
  }

  /// A scalar register gets the first active lane's value.
  Value *scalarArgument(unsigned index) {
    return llvm::isa<llvm::Constant>(argument(index)) ? argument(index)
                                                      : move(CrossLane::ReadFirstLane, {argument(index)});
  }

  /// Each lane of a row has four bits of the selectors, or else a selector of its own.
  Value *permuteRows(bool acrossRows, bool hasOwnSelector) {
    Value *selector = argument(2);
    if (!hasOwnSelector) {
      Value *low = scalarArgument(2);
      Value *high = scalarArgument(3);
      Value *word = builder_.CreateSelect(builder_.CreateIsNull(builder_.CreateAnd(lane(), 8)), low, high);
      selector = builder_.CreateLShr(word, builder_.CreateShl(builder_.CreateAnd(lane(), 7), 2));
    }
    Value *row = builder_.CreateXor(builder_.CreateAnd(lane(), ~15U), acrossRows ? 16 : 0);
    return gather(argument(1), builder_.CreateOr(row, builder_.CreateAnd(selector, 15)), argument(0));
  }

  /// The first operand's upper lanes change places with the second operand's lower lanes.
  Value *swapRows(unsigned distance) {
    Value *partner = builder_.CreateXor(lane(), distance);
    Value *isLower = builder_.CreateIsNull(builder_.CreateAnd(lane(), distance));
    Value *first = builder_.CreateSelect(isLower, argument(0), gather(argument(1), partner, argument(0)));
    Value *second = builder_.CreateSelect(isLower, gather(argument(0), partner, argument(1)), argument(1));
    return builder_.CreateInsertValue(
        builder_.CreateInsertValue(llvm::PoisonValue::get(call_->getType()), first, 0), second, 1);
  }

  /// The call's last two arguments say whether inactive lanes are read, and if not, whether they give zero.
  Value *gather(Value *value, Value *source, Value *old) {
    if (constant(call_->arg_size() - 2) == 0) {
      Value *otherwise =
          constant(call_->arg_size() - 1) != 0 ? llvm::Constant::getNullValue(old->getType()) : old;
      return move(CrossLane::Gather, {value, otherwise}, {source});
    }
    if (!value->getType()->isIntegerTy(32))
      return nullptr;
    return builder_.CreateTrunc(
        builder_.site(SiteKind::CrossLane, static_cast<std::uint32_t>(CrossLane::GatherFromAnyLane), 0,
                      {builder_.CreatePtrToInt(keptFromDefinition(value), builder_.getInt32Ty()), source}),
        value->getType());
  }

  /// A variable that stands for the value's register, which lanes fill before they become inactive.
  Value *keptFromDefinition(Value *value) {
    KernelBuilder builder(&call_->getFunction()->getEntryBlock().front());
    Value *variable = builder.CreateAlloca(value->getType());
    if (auto *definition = llvm::dyn_cast<llvm::Instruction>(value))
      builder.SetInsertPoint(*definition->getInsertionPointAfterDef());
    builder.CreateStore(value, variable);
    return variable;
  }

  Value *reduce(std::string_view operation) {
    static const std::map<std::string_view, Reduction> reductions = {
        {"add", Reduction::Sum},           {"sub", Reduction::Sum},      {"min", Reduction::SignedMinimum},
        {"max", Reduction::SignedMaximum}, {"umin", Reduction::Minimum}, {"umax", Reduction::Maximum},
        {"and", Reduction::And},           {"or", Reduction::Or},        {"xor", Reduction::Xor}};
    if (!reductions.contains(operation) || !call_->getType()->isIntegerTy())
      return nullptr;
    // Extending the sign keeps the order of unsigned numbers too.
    Value *wide = builder_.CreateSExt(argument(0), builder_.getInt64Ty());
    Value *result =
        builder_.site(SiteKind::CrossLane, static_cast<std::uint32_t>(CrossLane::Reduce),
                      static_cast<std::uint64_t>(reductions.at(operation)),
                      {builder_.CreateTrunc(wide, builder_.getInt32Ty()),
                       builder_.CreateTrunc(builder_.CreateLShr(wide, 32), builder_.getInt32Ty())});
    return builder_.CreateTrunc(operation == "sub" ? builder_.CreateNeg(result) : result, call_->getType());
  }

  /// Moves values of one type between lanes, 32 bits at a time. `selectors` go with every piece.
  Value *move(CrossLane operation, llvm::ArrayRef<Value *> values, llvm::ArrayRef<Value *> selectors = {}) {
    llvm::Type *type = values.front()->getType();
    llvm::Type *exact = builder_.getIntNTy(call_->getDataLayout().getTypeSizeInBits(type));
    llvm::Type *padded = builder_.getIntNTy(llvm::alignTo(exact->getIntegerBitWidth(), 32));
    Value *result = llvm::Constant::getNullValue(padded);
    for (unsigned shift = 0; shift < padded->getIntegerBitWidth(); shift += 32) {
      llvm::SmallVector<Value *> operands;
      for (Value *value : values) {
        Value *bits = builder_.CreateZExt(
            builder_.CreateBitOrPointerCast(
                llvm::isGuaranteedNotToBeUndefOrPoison(value) ? value : builder_.CreateFreeze(value), exact),
            padded);
        operands.push_back(builder_.CreateTrunc(builder_.CreateLShr(bits, shift), builder_.getInt32Ty()));
      }
      operands.append(selectors.begin(), selectors.end());
      const auto number = static_cast<std::uint32_t>(operation);
      Value *piece = operation == CrossLane::Gather
                         ? builder_.readLane(number, operands[0], operands[1], operands[2])
                         : builder_.site(SiteKind::CrossLane, number, 0, operands);
      result =
          builder_.CreateOr(builder_.CreateShl(builder_.CreateZExtOrTrunc(piece, padded), shift), result);
    }
    return builder_.CreateBitOrPointerCast(builder_.CreateTrunc(result, exact), type);
  }

  llvm::CallInst *call_;
  KernelBuilder builder_;
};

} // namespace

bool lowerCrossLaneIntrinsic(llvm::CallInst *call) {
  Value *replacement = Lowering(call).lower(amdIntrinsicName(call));
  if (replacement != nullptr)
    replaceInstruction(call, replacement);
  return replacement != nullptr;
}

} // namespace hipshift::emulator
