// The cross-lane instructions, as AMD's CDNA and RDNA instruction set references define them.

#include "lib/emulator/isa/amdgpu/cross_lane.h"

#include "lib/emulator/protocol/poison.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>

namespace hipshift::emulator {
namespace {

constexpr unsigned noLane = ~0U;
constexpr unsigned rowLanes = 16;

std::uint32_t valueOr(const Lanes &lanes, unsigned source, std::uint32_t otherwise) {
  return lanes.isActive(source) ? lanes[source].operands[0] : otherwise;
}

void broadcast(const Lanes &lanes, std::uint64_t value) {
  lanes.forEach([&](unsigned lane) { lanes[lane].result = value; });
}

void ballot(const Lanes &lanes, std::uint64_t) {
  std::uint64_t votes = 0;
  lanes.forEach([&](unsigned lane) { votes |= std::uint64_t{lanes[lane].operands[0] != 0} << lane; });
  broadcast(lanes, votes);
}

/// The lane number is a scalar operand, which comes from the first active lane. An inactive lane's register
/// holds whatever was last in it.
void readLane(const Lanes &lanes, std::uint64_t) {
  broadcast(lanes,
            valueOr(lanes, lanes[std::countr_zero(lanes.active)].operands[1] % lanes.width, poisonWord));
}

void readFirstLane(const Lanes &lanes, std::uint64_t) {
  broadcast(lanes, lanes[std::countr_zero(lanes.active)].operands[0]);
}

unsigned addressedLane(const Lanes &lanes, unsigned lane) {
  return lanes[lane].operands[1] / 4 & (lanes.width - 1);
}

void backwardPermute(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) { lanes[lane].result = valueOr(lanes, addressedLane(lanes, lane), 0); });
}

/// Of several lanes that write to one, the highest wins.
void forwardPermute(const Lanes &lanes, std::uint64_t) {
  std::array<std::uint32_t, 64> received{};
  lanes.forEach([&](unsigned lane) { received[addressedLane(lanes, lane)] = lanes[lane].operands[0]; });
  lanes.forEach([&](unsigned lane) { lanes[lane].result = received[lane]; });
}

unsigned quadSource(unsigned lane, std::uint64_t selectors) {
  return (lane & ~3U) | (selectors >> (lane & 3) * 2 & 3);
}

/// Within a group of 32 lanes. The pattern's top bits choose the mode.
unsigned swizzleSource(unsigned lane, unsigned pattern) {
  const unsigned mask = pattern & 31;
  if (pattern >= 0xE000) // for FFTs
    return llvm::reverseBits(lane) >> 27 >> std::popcount(mask) | (lane & mask);
  if (pattern >= 0xC000) {
    const unsigned rotated = (pattern & 0x400) != 0 ? lane - (pattern >> 5) : lane + (pattern >> 5);
    return (lane & mask) | (rotated & ~mask);
  }
  return pattern >= 0x8000 ? quadSource(lane, pattern) : ((lane & mask) | pattern >> 5) ^ pattern >> 10;
}

void swizzle(const Lanes &lanes, std::uint64_t pattern) {
  lanes.forEach([&](unsigned lane) {
    lanes[lane].result = valueOr(lanes, (lane & 32) | (swizzleSource(lane & 31, pattern) & 31), 0);
  });
}

unsigned dppSource(unsigned lane, unsigned control, unsigned width) {
  const unsigned row = lane / rowLanes * rowLanes;
  const unsigned inRow = lane % rowLanes;
  const unsigned amount = control % rowLanes;
  if (control < 0x100)
    return quadSource(lane, control);
  switch (control - amount) {
  case 0x100: // row_shl
    return inRow + amount < rowLanes ? lane + amount : noLane;
  case 0x110: // row_shr
    return inRow >= amount ? lane - amount : noLane;
  case 0x120: // row_ror
    return row + (inRow - amount) % rowLanes;
  case 0x150: // row_share, row_newbcast
    return row + amount;
  case 0x160: // row_xmask
    return lane ^ amount;
  default:
    break;
  }
  switch (control) {
  case 0x130: // wave_shl
    return lane + 1;
  case 0x134: // wave_rol
    return (lane + 1) % width;
  case 0x138: // wave_shr
    return lane - 1;
  case 0x13C: // wave_ror
    return (lane - 1) % width;
  case 0x140: // row_mirror
    return lane ^ 15;
  case 0x141: // row_half_mirror
    return lane ^ 7;
  case 0x142: // row_bcast:15
    return row - 1;
  case 0x143: // row_bcast:31
    return lane >= 32 ? 31 : noLane;
  default:
    stopAtUnsupported(fmt::format("the DPP control {:#x}", control));
  }
}

void dpp(const Lanes &lanes, std::uint64_t immediate) {
  const bool boundControl = (immediate >> 24 & 1) != 0;
  lanes.forEach([&](unsigned lane) {
    const std::uint32_t old = lanes[lane].operands[1];
    const bool written = (immediate >> (16 + lane / rowLanes) & immediate >> (20 + lane / 4 % 4) & 1) != 0;
    lanes[lane].result =
        written ? valueOr(lanes, dppSource(lane, immediate & 0xFFFF, lanes.width), boundControl ? 0 : old)
                : old;
  });
}

void dpp8(const Lanes &lanes, std::uint64_t selectors) {
  lanes.forEach([&](unsigned lane) {
    lanes[lane].result = valueOr(lanes, (lane & ~7U) | (selectors >> (lane & 7) * 3 & 7), 0);
  });
}

void gather(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) {
    lanes[lane].result = valueOr(lanes, lanes[lane].operands[2], lanes[lane].operands[1]);
  });
}

/// Every frame has the value at the same place.
void gatherFromAnyLane(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) {
    const unsigned source = lanes[lane].operands[1];
    const std::size_t offset = lanes[lane].operands[0] - reinterpret_cast<std::uintptr_t>(&lanes[lane]);
    lanes[lane].result =
        source < lanes.count
            ? *reinterpret_cast<const std::uint32_t *>(lanes.frames + source * lanes.frameBytes + offset)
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
    return lanes[lane].operands[0] | std::uint64_t{lanes[lane].operands[1]} << 32;
  };
  std::uint64_t result = valueOf(std::countr_zero(lanes.active));
  forEachLane(lanes.active & (lanes.active - 1), [&](unsigned lane) {
    result = combined(static_cast<Reduction>(reduction), result, valueOf(lane));
  });
  broadcast(lanes, result);
}

} // namespace

std::span<const CrossLaneOperation> crossLaneOperations() {
  static constexpr std::array all = {ballot,         readLane,          readFirstLane, backwardPermute,
                                     forwardPermute, swizzle,           dpp,           dpp8,
                                     gather,         gatherFromAnyLane, reduce,        runMatrixInstruction};
  return all;
}

} // namespace hipshift::emulator
