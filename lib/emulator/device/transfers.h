#pragma once

#include <cstddef>
#include <cstdint>

namespace hipshift::emulator {

/// The size of a copy or a fill, with the width in bytes.
struct Extent {
  std::size_t width = 0;
  std::size_t height = 1;
  std::size_t depth = 1;

  [[nodiscard]] bool isEmpty() const { return width == 0 || height == 0 || depth == 0; }
};

/// One side of a transfer.
struct Rows {
  std::byte *start = nullptr;
  std::size_t rowPitch = 0;
  std::size_t slicePitch = 0;

  Rows(const void *start, std::size_t rowPitch = 0, std::size_t slicePitch = 0)
      : start(static_cast<std::byte *>(const_cast<void *>(start))), rowPitch(rowPitch),
        slicePitch(slicePitch) {}

  /// Counting through all the slices.
  [[nodiscard]] std::byte *row(const Extent &extent, std::size_t index) const {
    return start + index / extent.height * slicePitch + index % extent.height * rowPitch;
  }

  /// From the first byte that is touched to just past the last.
  [[nodiscard]] std::size_t reach(const Extent &extent) const {
    return (extent.depth - 1) * slicePitch + (extent.height - 1) * rowPitch + extent.width;
  }
};

void copyRows(const Rows &to, const Rows &from, const Extent &extent);
/// The same as a stream's work, which the race checks hear of.
void copyInStream(const Rows &to, const Rows &from, const Extent &extent);
/// Repeats the low `elementBytes` bytes of `value`, as a stream's work.
void fillInStream(const Rows &to, std::uint32_t value, std::size_t elementBytes, const Extent &extent);

} // namespace hipshift::emulator
