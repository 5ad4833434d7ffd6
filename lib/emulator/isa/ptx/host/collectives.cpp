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
  static constexpr std::array<CrossLaneOperation, 11> all = {
      synchronise, activeMask, collectVotes, readLanes, readLanes,       readLanes,
      readLanes,   matchAny,   matchAll,     reduce,    multiplyMatrices};
  return all;
}

} // namespace hipshift::emulator::nvidia
