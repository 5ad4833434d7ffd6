#pragma once

#include "lib/emulator/engine/abi.h"

#include <span>

namespace hipshift::emulator::nvidia {

/// What the lanes of a warp do together. Lanes meet only if they call the same one. The comments give each
/// lane's operands; the last is always the member mask. A predicate is bit 32 of the result.
enum class Collective : std::uint32_t {
  Synchronise,
  /// Has no mask, and does not wait.
  ActiveMask,
  /// `KernelBuilder::ballot`
  Ballot,
  /// `KernelBuilder::readLane`
  ShuffleUp,
  ShuffleDown,
  ShuffleButterfly,
  ShuffleIndex,
  /// the value's low and high word
  MatchAny,
  MatchAll,
  /// value; the site's immediate is a Reduction
  Reduce,
  /// the address of its MatrixRegisters; the site's immediate is a MatrixProduct
  MultiplyMatrices,
};

enum class Reduction : std::uint64_t { Add, And, Or, Xor, UnsignedMin, UnsignedMax, SignedMin, SignedMax };

/// Indexed by Collective.
std::span<const CrossLaneOperation> collectiveOperations();

} // namespace hipshift::emulator::nvidia
