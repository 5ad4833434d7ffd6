#pragma once

#include "lib/emulator/races/thread_order.h"

#include <memory>

namespace hipshift::emulator {

/// An access as it is remembered for one word.
struct Touch {
  std::uint32_t group = 0;
  GroupTime time = 0;
  std::uint16_t item = 0;
  /// The low flags of access_flags.h.
  std::uint8_t flags = 0;
  /// One bit for each byte of the word.
  std::uint8_t bytes = 0;
  /// Its location's distance from the launch's first, which keeps a cell within a cache line.
  std::int32_t location = 0;

  [[nodiscard]] Moment moment() const { return {group, time, item}; }
};

/// A few of the accesses to one word. Forgetting the others can only hide a race.
struct Cell {
  Touch write;
  /// Kept apart, so that atomics do not hide the plain write that they start from.
  Touch update;
  /// One that nothing has been ordered after, and the latest.
  std::array<Touch, 2> reads;
};

/// The cells of the global memory that one launch has touched.
class Shadow {
public:
  static constexpr std::size_t wordBytes = 4;
  static constexpr std::size_t pageWords = 64;
  static constexpr std::size_t pageBytes = pageWords * wordBytes;

  struct Page {
    std::array<Cell, pageWords> cells{};
    std::uint32_t storedTypes = 0;
  };

  Page &pageOf(std::uintptr_t address) {
    const std::uintptr_t number = address / pageBytes;
    auto &[cachedNumber, cached] = recent_[(number ^ number >> 8 ^ number >> 16) % recent_.size()];
    if (cachedNumber != number) {
      cachedNumber = number;
      cached = &pages[number];
    }
    return *cached;
  }

  /// By their address over `pageBytes`.
  std::map<std::uintptr_t, Page> pages;

private:
  std::array<std::pair<std::uintptr_t, Page *>, 256> recent_{};
};

} // namespace hipshift::emulator
