#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace hipshift::emulator {

/// One product for each architecture, with the figures that its runtime reports.
struct Chip {
  std::string_view architecture;
  std::string_view name;
  int major;
  int minor;
  unsigned waveWidth;
  /// On gfx1100 and gfx1201, workgroup processors. Each has four SIMD units.
  int multiprocessors;
  std::uint64_t memoryBytes;
  int clockKilohertz;
  int memoryClockKilohertz;
  int memoryBusBits;
  int l2Bytes;
  /// For each lane of a SIMD unit, and the step in which a wavefront takes them.
  unsigned vectorRegisters;
  unsigned registerStep;

  struct SharedMemory {
    unsigned perMultiprocessor = 64 << 10;
    /// What a block gets unless its kernel asks for more.
    unsigned perBlock = 64 << 10;
    /// What the system takes for each block, and the step in which the two are handed out.
    unsigned reserved = 0;
    unsigned step = 1;

    [[nodiscard]] constexpr unsigned mostPerBlock() const { return perMultiprocessor - reserved; }
  } shared{};
  unsigned mostThreadsPerMultiprocessor = 2048;
  unsigned mostBlocksPerMultiprocessor = 64;

  static constexpr unsigned simdUnits = 4;
  static constexpr unsigned mostThreadsPerBlock = 1024;
  static constexpr int wallClockKilohertz = 100000;

  [[nodiscard]] constexpr bool isNvidia() const { return architecture.starts_with("sm_"); }
};

inline constexpr std::string_view defaultNvidiaChip = "sm_70";

// clang-format off
inline constexpr std::array<Chip, 8> chips = {{
    {"gfx90a", "Emulated gfx90a (MI210)", 9, 0, 64, 104, 64ULL << 30, 1700000, 1600000, 4096, 8 << 20, 512, 8},
    {"gfx942", "Emulated gfx942 (MI300X)", 9, 4, 64, 304, 192ULL << 30, 2100000, 1300000, 8192, 4 << 20, 512, 8},
    {"gfx950", "Emulated gfx950 (MI355X)", 9, 5, 64, 256, 288ULL << 30, 2400000, 2000000, 8192, 4 << 20, 512, 8,
     {160 << 10, 160 << 10}},
    {"gfx1100", "Emulated gfx1100 (RX 7900 XTX)", 11, 0, 32, 48, 24ULL << 30, 2500000, 1250000, 384, 6 << 20,
     1536, 24},
    {"gfx1201", "Emulated gfx1201 (RX 9070 XT)", 12, 0, 32, 32, 16ULL << 30, 2400000, 1250000, 256, 8 << 20,
     1536, 24},
    {"sm_70", "Emulated sm_70 (V100)", 7, 0, 32, 80, 32ULL << 30, 1530000, 877000, 4096, 6 << 20, 512, 8,
     {96 << 10, 48 << 10, 0, 256}, 2048, 32},
    {"sm_80", "Emulated sm_80 (A100)", 8, 0, 32, 108, 80ULL << 30, 1410000, 1593000, 5120, 40 << 20, 512, 8,
     {164 << 10, 48 << 10, 1024, 128}, 2048, 32},
    {"sm_90", "Emulated sm_90 (H100)", 9, 0, 32, 132, 80ULL << 30, 1980000, 2619000, 5120, 50 << 20, 512, 8,
     {228 << 10, 48 << 10, 1024, 128}, 2048, 32},
}};
// clang-format on

inline const Chip *findChip(std::string_view architecture) {
  const auto *found = std::ranges::find(chips, architecture, &Chip::architecture);
  return found != chips.end() ? found : nullptr;
}

} // namespace hipshift::emulator
