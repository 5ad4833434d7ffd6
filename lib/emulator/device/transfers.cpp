#include "lib/emulator/device/transfers.h"

#include <cstring>

namespace hipshift::emulator {

void copyRows(const Rows &to, const Rows &from, const Extent &extent) {
  for (std::size_t row = 0; row < extent.height * extent.depth; ++row)
    std::memmove(to.row(extent, row), from.row(extent, row), extent.width);
}

void fillRows(const Rows &to, std::uint32_t value, std::size_t elementBytes, const Extent &extent) {
  for (std::size_t row = 0; row < extent.height * extent.depth; ++row) {
    std::byte *start = to.row(extent, row);
    if (elementBytes == 1)
      std::memset(start, static_cast<int>(value), extent.width);
    else
      for (std::size_t offset = 0; offset < extent.width; offset += elementBytes)
        std::memcpy(start + offset, &value, elementBytes);
  }
}

} // namespace hipshift::emulator
