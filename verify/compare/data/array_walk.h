#pragma once

#include "verify/compare/data/array_format.h"
#include "verify/compare/data/scalars.h"
#include "verify/compare/data/stored_trace.h"

// Visits the values of a stored array, of which only a window is in memory.
namespace hipshift::compare {

inline constexpr std::size_t windowBytes = trace::blockBytes;

/// How much to read for a window: more, if a value can lie across its end.
inline std::size_t bytesToRead(const ArrayFormat &format) {
  const auto isAligned = [&](const types::Member &member) {
    return (member.offset | format.element->bytes | format.phase) % types::sizeOf(member.scalar) == 0;
  };
  return windowBytes + (std::ranges::all_of(format.element->members, isAligned) ? 0 : sizeof(std::uint64_t));
}

/// The part of an array that is in memory.
struct Window {
  std::uint64_t start;
  /// Where the last value that belongs to this window may start, plus one.
  std::uint64_t end;
  std::uint64_t arrayBytes;
};

/// Calls `visit(position)` for each of a member's values that start in the window and lie inside the array.
template <std::size_t size, class Visit>
void forEachValue(const ArrayFormat &format, const types::Member &member, const Window &window, Visit visit) {
  if (window.arrayBytes < size)
    return;
  // In bytes from the start of the first element.
  const std::uint64_t from = window.start + format.phase;
  const std::uint64_t to = std::min(window.end, window.arrayBytes - size + 1) + format.phase;
  const std::uint64_t stride = format.element->bytes;
  const bool isDense = member.count * size == stride;
  for (std::uint64_t first = from / stride * stride + member.offset; first < to; first += stride) {
    const std::uint64_t end = isDense ? to : std::min(to, first + member.count * size);
    for (std::uint64_t at = first >= from ? first : first + (from - first + size - 1) / size * size; at < end;
         at += size)
      visit(at - format.phase);
    if (isDense)
      return;
  }
}

template <class Visit> void forEachWindow(std::uint64_t arrayBytes, Visit visit) {
  for (std::uint64_t start = 0; start < arrayBytes; start += windowBytes)
    visit(Window{start, std::min<std::uint64_t>(start + windowBytes, arrayBytes), arrayBytes});
}

std::uint64_t countValues(const ArrayFormat &format, std::uint64_t bytes);

/// Equal for arrays that hold the same values in any order.
std::uint64_t unorderedChecksum(StoredBytes bytes, const ArrayFormat &format);

} // namespace hipshift::compare
