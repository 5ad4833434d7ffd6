#include "lib/emulator/isa/ptx/host/collectives.h"

#include "lib/emulator/isa/ptx/host/matrix_product.h"

#include <algorithm>
#include <bit>

namespace hipshift::emulator::nvidia {
namespace {

constexpr std::uint64_t predicateBit = std::uint64_t{1} << 32;

void broadcast(const Lanes &lanes, std::uint64_t value) {
  lanes.forEach([&](unsigned lane) { lanes[lane].result = value; });
}

template <class Test> std::uint64_t lanesWhere(const Lanes &lanes, Test test) {
  std::uint64_t found = 0;
  lanes.forEach([&](unsigned lane) { found |= std::uint64_t{test(lanes[lane])} << lane; });
  return found;
}

void synchronise(const Lanes &, std::uint64_t) {}
void activeMask(const Lanes &lanes, std::uint64_t) { broadcast(lanes, lanes.active); }

/// The predicate says whether all voted for it.
void ballot(const Lanes &lanes, std::uint64_t) {
  const std::uint64_t votes = lanesWhere(lanes, [](const Frame &frame) { return frame.operands[0] != 0; });
  broadcast(lanes, votes | (votes == lanes.active ? predicateBit : 0));
}

/// PTX leaves open what comes from a lane that takes no part. Hardware gives 0.
template <Collective mode> void shuffle(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) {
    const auto self = static_cast<int>(lane);
    const auto given = static_cast<int>(lanes[lane].operands[1] & 31);
    const auto clamp = static_cast<int>(lanes[lane].operands[2] & 31);
    const auto segment = static_cast<int>(lanes[lane].operands[2] >> 8 & 31);
    const int bound = (self & segment) | (clamp & ~segment);
    int source = (self & segment) | (given & ~segment);
    if (mode != Collective::ShuffleIndex)
      source = mode == Collective::ShuffleButterfly ? self ^ given
                                                    : self + (mode == Collective::ShuffleUp ? -given : given);
    const bool isInRange = mode == Collective::ShuffleUp ? source >= bound : source <= bound;
    const unsigned from = isInRange ? source : lane;
    lanes[lane].result =
        (lanes.isActive(from) ? lanes[from].operands[0] : 0) | (isInRange ? predicateBit : 0);
  });
}

std::uint64_t lanesLike(const Lanes &lanes, const Frame &model) {
  return lanesWhere(lanes, [&](const Frame &frame) {
    return frame.operands[0] == model.operands[0] && frame.operands[1] == model.operands[1];
  });
}

void matchAny(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) { lanes[lane].result = lanesLike(lanes, lanes[lane]); });
}

void matchAll(const Lanes &lanes, std::uint64_t) {
  const bool areAlike = lanesLike(lanes, lanes[std::countr_zero(lanes.active)]) == lanes.active;
  broadcast(lanes, areAlike ? lanes.active | predicateBit : 0);
}

std::uint32_t combine(Reduction reduction, std::uint32_t a, std::uint32_t b) {
  const bool isLess = static_cast<std::int32_t>(a) < static_cast<std::int32_t>(b);
  const std::array results = {a + b,          a & b,          a | b,          a ^ b,
                              std::min(a, b), std::max(a, b), isLess ? a : b, isLess ? b : a};
  return results.at(static_cast<std::size_t>(reduction));
}

void reduce(const Lanes &lanes, std::uint64_t reduction) {
  std::uint32_t total = lanes[std::countr_zero(lanes.active)].operands[0];
  forEachLane(lanes.active & (lanes.active - 1), [&](unsigned lane) {
    total = combine(static_cast<Reduction>(reduction), total, lanes[lane].operands[0]);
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
