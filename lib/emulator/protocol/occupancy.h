#pragma once

#include "lib/emulator/protocol/chips.h"

namespace hipshift::emulator {

/// How many blocks of a kernel one multiprocessor holds at once. `registers` are those of one thread.
constexpr unsigned residentBlocks(const Chip &chip, std::uint64_t threads, unsigned registers,
                                  std::uint64_t sharedBytes) {
  const auto steps = [](std::uint64_t amount, std::uint64_t step) {
    return std::max<std::uint64_t>((amount + step - 1) / step, 1);
  };
  const std::uint64_t waves = std::min<std::uint64_t>(
      chip.mostThreadsPerMultiprocessor / chip.waveWidth,
      chip.vectorRegisters / chip.registerStep / steps(registers, chip.registerStep) * Chip::simdUnits);
  return std::min<std::uint64_t>({waves / steps(threads, chip.waveWidth),
                                  chip.shared.perMultiprocessor / chip.shared.step /
                                      steps(sharedBytes + chip.shared.reserved, chip.shared.step),
                                  chip.mostBlocksPerMultiprocessor});
}

} // namespace hipshift::emulator
