#include "lib/emulator/isa/ptx/host/collectives.h"
#include "lib/emulator/isa/ptx/instructions/lowering.h"

namespace hipshift::emulator::nvidia {
namespace {

struct Outcome {
  Value *word;
  Value *holds;
};

Value *takeMembers(Lowering &it) {
  need(it.take("sync"));
  return it.read(it.operandCount() - 1, u32);
}

Value *votesFor(Lowering &it, Value *holds, Value *members) {
  return it.ir.CreateTrunc(it.ir.ballot(static_cast<std::uint32_t>(Collective::Ballot), holds, members),
                           it.ir.getInt32Ty());
}

Outcome meet(Lowering &it, Collective operation, llvm::SmallVector<Value *> operands,
             Reduction reduction = {}) {
  KernelBuilder &ir = it.ir;
  operands.resize(3, llvm::PoisonValue::get(ir.getInt32Ty()));
  operands.push_back(takeMembers(it));
  Value *result = ir.site(SiteKind::Collective, static_cast<std::uint32_t>(operation),
                          static_cast<std::uint64_t>(reduction), operands);
  return {ir.CreateTrunc(result, ir.getInt32Ty()), ir.CreateIsNotNull(ir.CreateLShr(result, 32))};
}

void shuffle(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  const auto mode = needed(it.takeFrom<Collective>({{"up", Collective::ShuffleUp},
                                                    {"down", Collective::ShuffleDown},
                                                    {"bfly", Collective::ShuffleButterfly},
                                                    {"idx", Collective::ShuffleIndex}}));
  Value *self = readSpecialRegister("%laneid", it.scope);
  Value *given = ir.CreateAnd(it.read(2, u32), 31);
  Value *limits = it.read(3, u32);
  Value *segment = ir.CreateAnd(ir.CreateLShr(limits, 8), 31);
  const auto inOwnSegment = [&](Value *lane) {
    return ir.CreateOr(ir.CreateAnd(self, segment), ir.CreateAnd(lane, ir.CreateXor(segment, 31)));
  };
  Value *source = mode == Collective::ShuffleUp      ? ir.CreateSub(self, given)
                  : mode == Collective::ShuffleDown  ? ir.CreateAdd(self, given)
                  : mode == Collective::ShuffleIndex ? inOwnSegment(given)
                                                     : ir.CreateXor(self, given);
  Value *isInRange =
      ir.CreateICmp(mode == Collective::ShuffleUp ? llvm::CmpInst::ICMP_SGE : llvm::CmpInst::ICMP_SLE, source,
                    inOwnSegment(limits));
  // PTX leaves open what comes from a lane that takes no part. Hardware gives 0.
  it.give(type,
          ir.readLane(static_cast<std::uint32_t>(mode), it.read(1, type), ir.getInt32(0),
                      ir.CreateSelect(isInRange, source, self), takeMembers(it)),
          isInRange);
}

void vote(Lowering &it) {
  KernelBuilder &ir = it.ir;
  const Type type = it.takeType();
  const std::string_view mode = it.takeOneOf({"all", "any", "uni", "ballot"});
  Value *holds = it.read(1, predicate);
  Value *members = takeMembers(it);
  Value *votes = votesFor(it, mode == "all" ? ir.CreateNot(holds) : holds, members);
  if (mode == "uni")
    it.give(type,
            ir.CreateOr(ir.CreateIsNull(votes), ir.CreateIsNull(votesFor(it, ir.CreateNot(holds), members))));
  else if (mode == "ballot")
    it.give(type, votes);
  else
    it.give(type, mode == "all" ? ir.CreateIsNull(votes) : ir.CreateIsNotNull(votes));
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
  Value *leader = ir.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, votesFor(it, ir.getTrue(), takeMembers(it)),
                                           ir.getFalse());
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
    it.ir.awaitMembers(static_cast<std::uint32_t>(Collective::Synchronise), takeMembers(it));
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
