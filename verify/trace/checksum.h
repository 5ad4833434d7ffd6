#pragma once

#include <cstdint>
#include <string_view>

namespace hipshift {

/// Spreads each bit over the whole word. No two words give the same result.
inline std::uint64_t scrambled(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15;
  word ^= word >> 32;
  return word * 0xD1342543DE82EF95;
}

/// Tells accidents apart at the speed of memory; it is no defence against forgery. Part of the trace format.
std::uint64_t checksumOf(std::string_view bytes, std::uint64_t seed = 0);

} // namespace hipshift
