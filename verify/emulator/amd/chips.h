#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace hipshift::emu {

/// One product for each architecture, with the figures that HIP reports for it.
struct Chip {
  std::string_view architecture;
  std::string_view name;
  int major;
  int minor;
  unsigned waveWidth;
  /// Compute units, or on gfx1100 workgroup processors. Each has four SIMD units.
  int multiprocessors;
  std::uint64_t memoryBytes;
  int clockKilohertz;
  int memoryClockKilohertz;
  int memoryBusBits;
  int l2Bytes;
  /// For each lane of a SIMD unit, and the step in which a wavefront takes them.
  unsigned vectorRegisters;
  unsigned registerStep;

  static constexpr unsigned simdUnits = 4;
  static constexpr unsigned mostThreadsPerBlock = 1024;
  static constexpr unsigned mostThreadsPerMultiprocessor = 2048;
  static constexpr unsigned sharedBytes = 64 << 10;
  static constexpr int wallClockKilohertz = 100000;
};

inline constexpr std::array<Chip, 3> chips = {{
    {"gfx90a", "Emulated gfx90a (MI210)", 9, 0, 64, 104, 64ULL << 30, 1700000, 1600000, 4096, 8 << 20, 512,
     8},
    {"gfx942", "Emulated gfx942 (MI300X)", 9, 4, 64, 304, 192ULL << 30, 2100000, 1300000, 8192, 4 << 20, 512,
     8},
    {"gfx1100", "Emulated gfx1100 (RX 7900 XTX)", 11, 0, 32, 48, 24ULL << 30, 2500000, 1250000, 384, 6 << 20,
     1536, 24},
}};

inline const Chip *findChip(std::string_view architecture) {
  const auto *found = std::ranges::find(chips, architecture, &Chip::architecture);
  return found != chips.end() ? found : nullptr;
}

/// The chip that this process emulates.
const Chip &emulatedChip();

} // namespace hipshift::emu
