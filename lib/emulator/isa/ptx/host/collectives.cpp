#include "lib/emulator/isa/ptx/host/collectives.h"

#include "lib/emulator/isa/ptx/host/matrix_product.h"

#include <algorithm>
#include <bit>

namespace hipshift::emulator::nvidia {
namespace {

constexpr std::uint64_t predicateBit = std::uint64_t{1} << 32;

constexpr unsigned warpLanes = 32;

void broadcast(const Lanes &lanes, std::uint64_t value) { std::fill_n(&lanes.result(0), warpLanes, value); }

std::uint64_t lanesWithOperand(const Lanes &lanes, unsigned index, std::uint32_t value) {
  return lanes.active & lanesWith(lanes.registers->operands[index], value, warpLanes);
}

void synchronise(const Lanes &, std::uint64_t) {}
void activeMask(const Lanes &lanes, std::uint64_t) { broadcast(lanes, lanes.active); }

/// The predicate says whether all voted for it.
void ballot(const Lanes &lanes, std::uint64_t) {
  const std::uint64_t votes = lanes.active & ~lanesWithOperand(lanes, 0, 0);
  broadcast(lanes, votes | (votes == lanes.active ? predicateBit : 0));
}

/// PTX leaves open what comes from a lane that takes no part. Hardware gives 0. The loops are apart so that
/// each becomes vector instructions.
template <Collective mode> [[gnu::always_inline]] inline void shuffleLanes(const Lanes &lanes) {
  Registers &registers = *lanes.registers;
  std::array<std::uint32_t, warpLanes> sources;
  std::array<std::uint32_t, warpLanes> predicates;
  for (int self = 0; self < static_cast<int>(warpLanes); ++self) {
    const auto given = static_cast<int>(registers.operands[1][self] & 31);
    const auto clamp = static_cast<int>(registers.operands[2][self] & 31);
    const auto segment = static_cast<int>(registers.operands[2][self] >> 8 & 31);
    const int bound = (self & segment) | (clamp & ~segment);
    int source = (self & segment) | (given & ~segment);
    if (mode != Collective::ShuffleIndex)
      source = mode == Collective::ShuffleButterfly ? self ^ given
                                                    : self + (mode == Collective::ShuffleUp ? -given : given);
    const bool isInRange = mode == Collective::ShuffleUp ? source >= bound : source <= bound;
    sources[self] = isInRange ? source : self;
    predicates[self] = isInRange ? 1 : 0;
  }
  std::array<std::uint32_t, warpLanes> values;
  for (unsigned lane = 0; lane < warpLanes; ++lane)
    values[lane] = registers.operands[0][sources[lane]];
  const auto active = static_cast<std::uint32_t>(lanes.active);
  for (unsigned lane = 0; lane < warpLanes; ++lane)
    registers.results[lane] =
        (values[lane] & -(active >> sources[lane] & 1)) | std::uint64_t{predicates[lane]} << 32;
}

template <Collective mode> [[gnu::target("avx2")]] void shuffleWithAvx2(const Lanes &lanes) {
  shuffleLanes<mode>(lanes);
}

template <Collective mode> void shuffle(const Lanes &lanes, std::uint64_t) {
  if (__builtin_cpu_supports("avx2"))
    shuffleWithAvx2<mode>(lanes);
  else
    shuffleLanes<mode>(lanes);
}

std::uint64_t lanesLike(const Lanes &lanes, unsigned model) {
  return lanesWithOperand(lanes, 0, lanes.operand(model, 0)) &
         lanesWithOperand(lanes, 1, lanes.operand(model, 1));
}

void matchAny(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) { lanes.result(lane) = lanesLike(lanes, lane); });
}

void matchAll(const Lanes &lanes, std::uint64_t) {
  const bool areAlike = lanesLike(lanes, std::countr_zero(lanes.active)) == lanes.active;
  broadcast(lanes, areAlike ? lanes.active | predicateBit : 0);
}

std::uint32_t combine(Reduction reduction, std::uint32_t a, std::uint32_t b) {
  const bool isLess = static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
  const std::array results = {a + b,          a & b,          a | b,          a ^ b,
                              std::min(a, b), std::max(a, b), isLess ? a : b, isLess ? b : a};
  return results.at(static_cast<std::size_t>(reduction));
}

void reduce(const Lanes &lanes, std::uint64_t reduction) {
  std::uint32_t total = lanes.operand(std::countr_zero(lanes.active), 0);
  forEachLane(lanes.active & (lanes.active - 1), [&](unsigned lane) {
    total = combine(static_cast<Reduction>(reduction), total, lanes.operand(lane, 0));
  });
  broadcast(lanes, total);
}

} // namespace

std::span<const CrossLaneOperation> collectiveOperations() {
  static constexpr std::array<CrossLaneOperation, 11> all = {synchronise,
                                                             activeMask,
                                                             ballot,
                                                             shuffle<Collective::ShuffleUp>,
                                                             shuffle<Collective::ShuffleDown>,
                                                             shuffle<Collective::ShuffleButterfly>,
                                                             shuffle<Collective::ShuffleIndex>,
                                                             matchAny,
                                                             matchAll,
                                                             reduce,
                                                             multiplyMatrices};
  return all;
}

} // namespace hipshift::emulator::nvidia
