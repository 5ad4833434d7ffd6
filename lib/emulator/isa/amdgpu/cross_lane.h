#pragma once

#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

/// The comments give the operands in each lane's frame, and then the site's immediate.
enum class CrossLane : std::uint32_t {
  /// predicate
  Ballot,
  /// value, lane
  ReadLane,
  /// value
  ReadFirstLane,
  /// value, byte address of the lane to read
  BackwardPermute,
  /// value, byte address of the lane to write
  ForwardPermute,
  /// value; the pattern
  Swizzle,
  /// value, old value; see `dppImmediate`
  Dpp,
  /// value; three bits for each of eight lanes
  Dpp8,
  /// value, old value, four bits for each of lanes 0 to 7, and for 8 to 15; see `permuteImmediate`
  PermuteRow,
};

constexpr std::uint64_t dppImmediate(std::uint64_t control, std::uint64_t rowMask, std::uint64_t bankMask,
                                     bool boundControl) {
  return control | rowMask << 16 | bankMask << 20 | std::uint64_t{boundControl} << 24;
}

constexpr std::uint64_t permuteImmediate(bool acrossRows, bool boundControl, bool fetchesInactive) {
  return std::uint64_t{acrossRows} | std::uint64_t{boundControl} << 1 | std::uint64_t{fetchesInactive} << 2;
}

/// Indexed by CrossLane.
std::span<const CrossLaneOperation> crossLaneOperations();

} // namespace hipshift::emulator
