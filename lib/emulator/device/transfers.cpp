#include "lib/emulator/device/transfers.h"

#include "lib/emulator/engine/activity.h"
#include "lib/emulator/races/stream_order.h"

#include "lib/emulator/memory/memory.h"
#include <cstring>
#include <fmt/format.h>

namespace hipshift::emulator {
namespace {

void addRows(Footprint &footprint, bool writes, const Rows &rows, const Extent &extent,
             const std::string &work) {
  footprint.parties.push_back(
      {writes ? "write" : "read",
       fmt::format("{} of {} bytes", work, extent.width * extent.height * extent.depth)});
  for (std::size_t row = 0; row < extent.height * extent.depth; ++row) {
    const auto begin = reinterpret_cast<std::uintptr_t>(rows.row(extent, row));
    footprint.add(writes, {begin, begin + extent.width, footprint.parties.size() - 1});
  }
}

/// Without the program's own memory, whose addresses come round again, and which a copy always waits for.
void check(const std::string &work, const Rows &to, const Rows *from, const Extent &extent) {
  if (!needsFootprints())
    return;
  Footprint footprint;
  if (Memory::instance().isReserved(to.start))
    addRows(footprint, true, to, extent, work);
  if (from != nullptr && Memory::instance().isReserved(from->start))
    addRows(footprint, false, *from, extent, work);
  checkAgainstOtherWork(std::move(footprint));
}

} // namespace

void copyRows(const Rows &to, const Rows &from, const Extent &extent) {
  for (std::size_t row = 0; row < extent.height * extent.depth; ++row)
    std::memmove(to.row(extent, row), from.row(extent, row), extent.width);
}

void copyInStream(const Rows &to, const Rows &from, const Extent &extent) {
  const activity::Counted copying(activity::sureToFinish);
  copyRows(to, from, extent);
  check("a copy", to, &from, extent);
}

void fillInStream(const Rows &to, std::uint32_t value, std::size_t elementBytes, const Extent &extent) {
  const activity::Counted filling(activity::sureToFinish);
  check("a fill", to, nullptr, extent);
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
