#pragma once

#include <cstdint>
#include <string_view>

namespace hipshift::trace {

/// Spreads each bit over the whole word. No two words give the same result.
inline std::uint64_t scrambled(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15;
  word ^= word >> 32;
  return word * 0xD1342543DE82EF95;
}

inline constexpr std::uint64_t newestFormat = 3;

/// Tells accidents apart at the speed of memory; it is no defence against forgery. Since format 2 it is XXH3.
std::uint64_t checksumOf(std::uint64_t format, std::string_view bytes, std::uint64_t seed);

} // namespace hipshift::trace
