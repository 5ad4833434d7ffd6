// The cross-lane instructions, as AMD's CDNA and RDNA instruction set references define them.

#include "lib/emulator/isa/amdgpu/cross_lane.h"

#include "lib/emulator/protocol/poison.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace hipshift::emulator {
namespace {

constexpr unsigned noLane = ~0U;
constexpr unsigned rowLanes = 16;

std::uint32_t valueOr(const Lanes &lanes, unsigned source, std::uint32_t otherwise) {
  return lanes.isActive(source) ? lanes.operand(source, 0) : otherwise;
}

void broadcast(const Lanes &lanes, std::uint64_t value) { std::fill_n(&lanes.result(0), lanes.width, value); }

void ballot(const Lanes &lanes, std::uint64_t) {
  broadcast(lanes, lanes.active & ~lanesWith(lanes.registers->operands[0], 0, lanes.width));
}

/// The lane number is a scalar operand, which comes from the first active lane. An inactive lane's register
/// holds whatever was last in it.
void readLane(const Lanes &lanes, std::uint64_t) {
  broadcast(lanes,
            valueOr(lanes, lanes.operand(std::countr_zero(lanes.active), 1) % lanes.width, poisonWord));
}

void readFirstLane(const Lanes &lanes, std::uint64_t) {
  broadcast(lanes, lanes.operand(std::countr_zero(lanes.active), 0));
}

unsigned addressedLane(const Lanes &lanes, unsigned lane) {
  return lanes.operand(lane, 1) / 4 & (lanes.width - 1);
}

/// Gives each lane the value of the lane that `source` names, which is 0 if that is inactive.
template <class Source> void permute(const Lanes &lanes, Source source) {
  Registers &registers = *lanes.registers;
  if (!lanes.areAllActive())
    return lanes.forEach([&](unsigned lane) { registers.results[lane] = valueOr(lanes, source(lane), 0); });
#pragma GCC unroll 8
  for (unsigned lane = 0, width = lanes.width; lane < width; ++lane)
    registers.results[lane] = registers.operands[0][source(lane)];
}

void backwardPermute(const Lanes &lanes, std::uint64_t) {
  permute(lanes, [&](unsigned lane) { return addressedLane(lanes, lane); });
}

/// Of several lanes that write to one, the highest wins.
void forwardPermute(const Lanes &lanes, std::uint64_t) {
  std::array<std::uint32_t, 64> received{};
  lanes.forEach([&](unsigned lane) { received[addressedLane(lanes, lane)] = lanes.operand(lane, 0); });
  lanes.forEach([&](unsigned lane) { lanes.result(lane) = received[lane]; });
}

unsigned quadSource(unsigned lane, std::uint64_t selectors) {
  return (lane & ~3U) | (selectors >> (lane & 3) * 2 & 3);
}

/// Within a group of 32 lanes, for the modes that the pattern's top bit chooses.
unsigned swizzleSource(unsigned lane, unsigned pattern) {
  const unsigned mask = pattern & 31;
  if (pattern >= 0xE000) // for FFTs
    return llvm::reverseBits(lane) >> 27 >> std::popcount(mask) | (lane & mask);
  if (pattern >= 0xC000) {
    const unsigned rotated = (pattern & 0x400) != 0 ? lane - (pattern >> 5) : lane + (pattern >> 5);
    return (lane & mask) | (rotated & ~mask);
  }
  return quadSource(lane, pattern);
}

void swizzle(const Lanes &lanes, std::uint64_t pattern) {
  if (pattern < 0x8000)
    permute(lanes, [kept = (pattern & 31) | 32, set = pattern >> 5 & 31,
                    flipped = pattern >> 10](unsigned lane) { return ((lane & kept) | set) ^ flipped; });
  else
    permute(lanes,
            [pattern](unsigned lane) { return (lane & 32) | (swizzleSource(lane & 31, pattern) & 31); });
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

/// The lane that each lane reads, or one of these.
struct DppRoutes {
  static constexpr std::uint8_t keepsOld = mostLanes;
  static constexpr std::uint8_t readsNothing = mostLanes + 1;

  std::uint64_t immediate = ~std::uint64_t{0};
  Row<std::uint8_t> sources{};
};

/// A reduction uses the same few again and again.
const DppRoutes &routesOf(std::uint64_t immediate, unsigned width) {
  thread_local std::array<DppRoutes, 61> remembered;
  DppRoutes &routes = remembered[immediate % remembered.size()];
  if (std::exchange(routes.immediate, immediate) == immediate)
    return routes;
  for (unsigned lane = 0; lane < width; ++lane) {
    const bool written = (immediate >> (16 + lane / rowLanes) & immediate >> (20 + lane / 4 % 4) & 1) != 0;
    const unsigned source = dppSource(lane, immediate & 0xFFFF, width);
    routes.sources[lane] = !written ? DppRoutes::keepsOld : source < width ? source : DppRoutes::readsNothing;
  }
  return routes;
}

void dpp(const Lanes &lanes, std::uint64_t immediate) {
  const bool boundControl = (immediate >> 24 & 1) != 0;
  const Row<std::uint8_t> &sources = routesOf(immediate, lanes.width).sources;
  const Lanes taking = lanes;
  for (unsigned lane = 0; lane < taking.width; ++lane) {
    const bool keepsOld = !boundControl || sources[lane] == DppRoutes::keepsOld;
    taking.result(lane) = valueOr(taking, sources[lane], keepsOld ? taking.operand(lane, 1) : 0);
  }
}

void dpp8(const Lanes &lanes, std::uint64_t selectors) {
  lanes.forEach([&](unsigned lane) {
    lanes.result(lane) = valueOr(lanes, (lane & ~7U) | (selectors >> (lane & 7) * 3 & 7), 0);
  });
}

void gather(const Lanes &lanes, std::uint64_t) {
  lanes.forEach([&](unsigned lane) {
    lanes.result(lane) = valueOr(lanes, lanes.operand(lane, 2), lanes.operand(lane, 1));
  });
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
  static constexpr std::array all = {ballot,         readLane,          readFirstLane, backwardPermute,
                                     forwardPermute, swizzle,           dpp,           dpp8,
                                     gather,         gatherFromAnyLane, reduce,        runMatrixInstruction};
  return all;
}

} // namespace hipshift::emulator
