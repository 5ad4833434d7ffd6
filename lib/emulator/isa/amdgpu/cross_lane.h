#pragma once

#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

/// The comments give each lane's operands, and then the site's immediate.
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
  /// value, what to take if the lane to read is inactive, that lane
  Gather,
  /// private address of the value, lane to read even if it is inactive
  GatherFromAnyLane,
  /// low word, high word; the Reduction
  Reduce,
  /// private address of its MatrixRegisters; the MatrixInstruction
  MultiplyMatrices,
};

enum class Reduction : std::uint32_t { Sum, SignedMinimum, SignedMaximum, Minimum, Maximum, And, Or, Xor };

constexpr std::uint64_t dppImmediate(std::uint64_t control, std::uint64_t rowMask, std::uint64_t bankMask,
                                     bool boundControl) {
  return control | rowMask << 16 | bankMask << 20 | std::uint64_t{boundControl} << 24;
}

/// Indexed by CrossLane.
std::span<const CrossLaneOperation> crossLaneOperations();

/// For CrossLane::MultiplyMatrices.
void runMatrixInstruction(const Lanes &lanes, std::uint64_t immediate);

} // namespace hipshift::emulator
