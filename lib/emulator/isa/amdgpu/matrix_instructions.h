#pragma once

#include "lib/emulator/engine/abi.h"

namespace hipshift::emulator {

/// The immediate of CrossLane::MultiplyMatrices: one MFMA or WMMA instruction.
struct MatrixInstruction {
  enum class Family : std::uint8_t { Mfma, WmmaOfGfx11, WmmaOfGfx12 } family;
  enum class Input : std::uint8_t { Signed, Unsigned, Half, Brain, Extended, Single, Double } left, right;
  /// Each block is a square of this size.
  std::uint8_t size;
  std::uint8_t depth;
  std::uint8_t blocks;
  bool clamps;
  bool flushesInputs;
};

void runMatrixInstruction(const Lanes &lanes, std::uint64_t immediate);

} // namespace hipshift::emulator
