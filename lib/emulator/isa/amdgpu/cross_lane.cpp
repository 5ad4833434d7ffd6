// The cross-lane instructions, as AMD's CDNA and RDNA instruction set references define them.

#include "lib/emulator/isa/amdgpu/cross_lane.h"

#include "lib/emulator/protocol/poison.h"

#include <algorithm>
#include <bit>

namespace hipshift::emulator {
namespace {

std::uint32_t valueOr(const Lanes &lanes, unsigned source, std::uint32_t otherwise) {
  return lanes.isActive(source) ? lanes.operand(source, 0) : otherwise;
}

void broadcast(const Lanes &lanes, std::uint64_t value) { std::fill_n(&lanes.result(0), lanes.width, value); }

/// The lane number is a scalar operand, which comes from the first active lane. An inactive lane's register
/// holds whatever was last in it.
void readLane(const Lanes &lanes, std::uint64_t) {
  broadcast(lanes,
            valueOr(lanes, lanes.operand(std::countr_zero(lanes.active), 1) % lanes.width, poisonWord));
}

void readFirstLane(const Lanes &lanes, std::uint64_t) {
  broadcast(lanes, lanes.operand(std::countr_zero(lanes.active), 0));
}

/// Of several lanes that write to one, the highest wins.
void forwardPermute(const Lanes &lanes, std::uint64_t) {
  std::array<std::uint32_t, 64> received{};
  lanes.forEach(
      [&](unsigned lane) { received[lanes.operand(lane, 1) / 4 % lanes.width] = lanes.operand(lane, 0); });
  lanes.forEach([&](unsigned lane) { lanes.result(lane) = received[lane]; });
}

/// Every frame has the value at the same place.
void gatherFromAnyLane(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) {
    const unsigned source = lanes.operand(lane, 1);
    const std::size_t offset = lanes.operand(lane, 0) - reinterpret_cast<std::uintptr_t>(lanes.frame(lane));
    lanes.result(lane) = source < lanes.count
                             ? *reinterpret_cast<const std::uint32_t *>(lanes.frame(source) + offset)
                             : poisonWord;
  });
}

std::uint64_t combined(Reduction reduction, std::uint64_t left, std::uint64_t right) {
  switch (reduction) {
  case Reduction::Sum:
    return left + right;
  case Reduction::SignedMinimum:
    return std::min(static_cast<std::int64_t>(left), static_cast<std::int64_t>(right));
  case Reduction::SignedMaximum:
    return std::max(static_cast<std::int64_t>(left), static_cast<std::int64_t>(right));
  case Reduction::Minimum:
    return std::min(left, right);
  case Reduction::Maximum:
    return std::max(left, right);
  case Reduction::And:
    return left & right;
  case Reduction::Or:
    return left | right;
  default:
    return left ^ right;
  }
}

void reduce(const Lanes &lanes, std::uint64_t reduction) {
  const auto valueOf = [&](unsigned lane) {
    return lanes.operand(lane, 0) | std::uint64_t{lanes.operand(lane, 1)} << 32;
  };
  std::uint64_t result = valueOf(std::countr_zero(lanes.active));
  forEachLane(lanes.active & (lanes.active - 1), [&](unsigned lane) {
    result = combined(static_cast<Reduction>(reduction), result, valueOf(lane));
  });
  broadcast(lanes, result);
}

} // namespace

std::span<const CrossLaneOperation> crossLaneOperations() {
  static constexpr std::array all = {collectVotes, readLane,          readFirstLane, forwardPermute,
                                     readLanes,    gatherFromAnyLane, reduce,        runMatrixInstruction};
  return all;
}

} // namespace hipshift::emulator
