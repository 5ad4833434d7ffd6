#include "lib/emulator/isa/ptx/host/collectives.h"
#include "lib/emulator/isa/ptx/instructions/lowering.h"

namespace hipshift::emulator::nvidia {
namespace {

struct Outcome {
  Value *word;
  Value *holds;
};

/// The member mask is the instruction's last operand.
Outcome meet(Lowering &it, Collective operation, llvm::SmallVector<Value *> operands = {},
             Reduction reduction = {}) {
  KernelBuilder &ir = it.ir;
  need(it.take("sync"));
  operands.resize(3, llvm::PoisonValue::get(ir.getInt32Ty()));
  operands.push_back(it.read(it.operandCount() - 1, u32));
  Value *result = ir.site(SiteKind::Collective, static_cast<std::uint32_t>(operation),
                          static_cast<std::uint64_t>(reduction), operands);
  return {ir.CreateTrunc(result, ir.getInt32Ty()), ir.CreateIsNotNull(ir.CreateLShr(result, 32))};
}

void shuffle(Lowering &it) {
  const Type type = it.takeType();
  const auto mode = needed(it.takeFrom<Collective>({{"up", Collective::ShuffleUp},
                                                    {"down", Collective::ShuffleDown},
                                                    {"bfly", Collective::ShuffleButterfly},
                                                    {"idx", Collective::ShuffleIndex}}));
  const auto [value, isInRange] = meet(it, mode, {it.read(1, type), it.read(2, u32), it.read(3, u32)});
  it.give(type, value, isInRange);
}

void vote(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  const std::string_view mode = it.takeOneOf({"all", "any", "uni", "ballot"});
  const auto [votes, all] =
      meet(it, Collective::Ballot, {ir.CreateZExt(it.read(1, predicate), ir.getInt32Ty())});
  if (mode == "ballot" || mode == "all")
    it.give(type, mode == "all" ? all : votes);
  else
    it.give(type, mode == "any" ? ir.CreateIsNotNull(votes) : ir.CreateOr(all, ir.CreateIsNull(votes)));
}

void match(Lowering &it) {
  KernelBuilder &ir = it.ir;
  Value *value = ir.CreateZExt(it.read(1, it.takeType()), ir.getInt64Ty());
  const auto mode =
      needed(it.takeFrom<Collective>({{"any", Collective::MatchAny}, {"all", Collective::MatchAll}}));
  const auto [lanes, areAlike] = meet(
      it, mode,
      {ir.CreateTrunc(value, ir.getInt32Ty()), ir.CreateTrunc(ir.CreateLShr(value, 32), ir.getInt32Ty())});
  it.give(u32, lanes, areAlike);
}

void reduce(Lowering &it) {
  const Type type = it.takeType();
  need(!type.isFloat());
  const auto reduction = needed(
      it.takeFrom<Reduction>({{"add", Reduction::Add},
                              {"and", Reduction::And},
                              {"or", Reduction::Or},
                              {"xor", Reduction::Xor},
                              {"min", type.isSigned() ? Reduction::SignedMin : Reduction::UnsignedMin},
                              {"max", type.isSigned() ? Reduction::SignedMax : Reduction::UnsignedMax}}));
  it.give(type, meet(it, Collective::Reduce, {it.read(1, type)}, reduction).word);
}

void elect(Lowering &it) {
  KernelBuilder &ir = it.ir;
  Value *leader = ir.CreateBinaryIntrinsic(
      llvm::Intrinsic::cttz, meet(it, Collective::Ballot, {ir.getInt32(1)}).word, ir.getFalse());
  it.give(u32, leader, ir.CreateICmpEQ(leader, readSpecialRegister("%laneid", it.scope)));
}

void activeMask(Lowering &it) {
  it.give(it.takeType(), it.ir.site(SiteKind::CrossLane, static_cast<std::uint32_t>(Collective::ActiveMask)));
}

/// The operands from `first` up to `end` are the barrier's number, and perhaps a count of threads.
Value *arrive(Lowering &it, BarrierUse use, std::size_t first, std::size_t end, Value *vote) {
  KernelBuilder &ir = it.ir;
  return ir.CreateTrunc(
      ir.site(SiteKind::Barrier, static_cast<std::uint32_t>(use), 0,
              {it.read(first, u32), end > first + 1 ? it.read(first + 1, u32) : ir.getInt32(0),
               ir.CreateZExt(vote, ir.getInt32Ty())}),
      ir.getInt32Ty());
}

void reduceAtBarrier(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  const std::string_view mode = it.takeOneOf({"popc", "and", "or"});
  Value *vote = it.read(it.operandCount() - 1, predicate);
  Value *count =
      arrive(it, BarrierUse::Wait, 1, it.operandCount() - 1, mode == "and" ? ir.CreateNot(vote) : vote);
  if (mode == "popc")
    it.give(type, count);
  else
    it.give(type, mode == "and" ? ir.CreateIsNull(count) : ir.CreateIsNotNull(count));
}

void barrier(Lowering &it) {
  it.take("cta");
  it.take("aligned");
  if (it.take("warp")) {
    meet(it, Collective::Synchronise);
  } else if (it.take("red")) {
    reduceAtBarrier(it);
  } else {
    const auto use =
        needed(it.takeFrom<BarrierUse>({{"sync", BarrierUse::Wait}, {"arrive", BarrierUse::Arrive}}));
    if (it.operandCount() == 1 && it.operand(0).text == "0")
      it.ir.site(SiteKind::Barrier);
    else
      arrive(it, use, 0, it.operandCount(), it.ir.getFalse());
  }
}

} // namespace

Handlers warpInstructions() {
  return {{"shfl", shuffle}, {"vote", vote},      {"match", match},
          {"redux", reduce}, {"elect", elect},    {"activemask", activeMask},
          {"bar", barrier},  {"barrier", barrier}};
}

} // namespace hipshift::emulator::nvidia
