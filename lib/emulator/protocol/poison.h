#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace hipshift::emulator {

/// What fresh memory and inactive lanes hold: a NaN as a float and as a double, and an unlikely integer.
inline constexpr std::uint32_t poisonWord = 0xFFF5A5A5;

/// `start` is aligned, and has room for `bytes` rounded up to whole words.
inline void poison(void *start, std::size_t bytes) {
  std::fill_n(static_cast<std::uint32_t *>(start), (bytes + 3) / 4, poisonWord);
}

} // namespace hipshift::emulator
