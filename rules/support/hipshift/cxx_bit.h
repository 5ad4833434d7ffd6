/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The functions of cuda::std that C++20 has in <bit>.
 */
#ifndef HIPSHIFT_CXX_BIT_H
#define HIPSHIFT_CXX_BIT_H

#include "cxx.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/bit>
#else

#if __cplusplus >= 202002L
#include <bit>
#else

namespace hipshift {
namespace cuda {
namespace std {

enum class endian { little, big, native = little };

template <class To, class From> constexpr To bit_cast(const From &from) {
  return __builtin_bit_cast(To, from);
}
template <class T> constexpr int popcount(T x) { return __builtin_popcountll(x); }
template <class T> constexpr int bit_width(T x) { return x == 0 ? 0 : 64 - __builtin_clzll(x); }
template <class T> constexpr int countl_zero(T x) { return int(8 * sizeof x) - bit_width(x); }
template <class T> constexpr int countr_zero(T x) { return x == 0 ? int(8 * sizeof x) : __builtin_ctzll(x); }
template <class T> constexpr int countl_one(T x) { return countl_zero(T(~x)); }
template <class T> constexpr int countr_one(T x) { return countr_zero(T(~x)); }
template <class T> constexpr bool has_single_bit(T x) { return popcount(x) == 1; }
template <class T> constexpr T bit_floor(T x) { return x == 0 ? 0 : T(T(1) << (bit_width(x) - 1)); }
template <class T> constexpr T bit_ceil(T x) { return x <= 1 ? 1 : T(T(1) << bit_width(T(x - 1))); }
template <class T> constexpr T rotl(T x, int by) {
  return T(x << (unsigned(by) % (8 * sizeof x)) | x >> (-unsigned(by) % (8 * sizeof x)));
}
template <class T> constexpr T rotr(T x, int by) { return rotl(x, int(-unsigned(by))); }

} // namespace std
} // namespace cuda
} // namespace hipshift

#endif

#if __cplusplus <= 202002L
namespace hipshift {
namespace cuda {
namespace std {

template <class T> constexpr T byteswap(T x) { return T(__builtin_bswap64(x) >> (64 - 8 * sizeof x)); }

} // namespace std
} // namespace cuda
} // namespace hipshift
#endif

#endif

#endif
