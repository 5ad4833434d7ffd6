#pragma once

#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

/// The comments give each lane's operands, and then the site's immediate.
enum class CrossLane : std::uint32_t {
  /// `KernelBuilder::ballot`
  Ballot,
  /// value, lane
  ReadLane,
  /// value
  ReadFirstLane,
  /// value, byte address of the lane to write
  ForwardPermute,
  /// `KernelBuilder::readLane`
  Gather,
  /// private address of the value, lane to read even if it is inactive
  GatherFromAnyLane,
  /// low word, high word; the Reduction
  Reduce,
  /// private address of its MatrixRegisters; the MatrixInstruction
  MultiplyMatrices,
};

enum class Reduction : std::uint32_t { Sum, SignedMinimum, SignedMaximum, Minimum, Maximum, And, Or, Xor };

/// Indexed by CrossLane.
std::span<const CrossLaneOperation> crossLaneOperations();

/// For CrossLane::MultiplyMatrices.
void runMatrixInstruction(const Lanes &lanes, std::uint64_t immediate);

} // namespace hipshift::emulator
