/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's arithmetic on the two 16-bit or four 8-bit lanes of a word, and its dot products of such lanes.
 */
#ifndef HIPSHIFT_SIMD_H
#define HIPSHIFT_SIMD_H

#include "intrinsics.h"

namespace hipshift {
namespace intrinsics {

/* One of the `count` lanes of a 32-bit word. */
template <int count, bool is_signed> struct PackedLane {
  static constexpr int width = 32 / count;
  static constexpr unsigned mask = (1u << width) - 1;
  static constexpr int lowest = is_signed ? -(1 << (width - 1)) : 0;
  static constexpr int highest = lowest + int(mask);

  static HIPSHIFT_INTRINSIC int get(unsigned word, int lane) {
    const unsigned on_top = word << (32 - width * (lane + 1));
    return is_signed ? int(on_top) >> (32 - width) : int(on_top >> (32 - width));
  }
  static HIPSHIFT_INTRINSIC unsigned put(int value, int lane) {
    return (unsigned(value) & mask) << (width * lane);
  }
  static HIPSHIFT_INTRINSIC int saturate(int value) {
    return value < lowest ? lowest : value > highest ? highest : value;
  }
};

/* Adds to `sum` the products of the `count` lanes of `a` and the bytes of `b` from `first_byte` on. */
template <int count, bool is_signed>
HIPSHIFT_INTRINSIC unsigned dot(unsigned a, unsigned b, int first_byte, unsigned sum) {
  for (int lane = 0; lane < count; ++lane)
    sum += unsigned(PackedLane<count, is_signed>::get(a, lane) *
                    PackedLane<4, is_signed>::get(b, first_byte + lane));
  return sum;
}

template <int count> HIPSHIFT_INTRINSIC unsigned sum_of_lanes(unsigned word) {
  return dot<count, false>(word, 0x01010101u, 0, 0);
}

/* Computes each lane of the result from the lanes `a` and `b` of the words `x` and `y`. */
#define HIPSHIFT_SIMD_LANES(name, count, is_signed, value)                                                   \
  HIPSHIFT_INTRINSIC unsigned name##_by##count(unsigned x, unsigned y) {                                     \
    using Lane = intrinsics::PackedLane<count, is_signed>;                                                   \
    unsigned result = 0;                                                                                     \
    for (int lane = 0; lane < count; ++lane) {                                                               \
      const int a = Lane::get(x, lane), b = Lane::get(y, lane);                                              \
      (void)b;                                                                                               \
      result |= Lane::put(value, lane);                                                                      \
    }                                                                                                        \
    return result;                                                                                           \
  }

} // namespace intrinsics

/* Each row defines two functions: vadd gives vadd2 and vadd4. */
#define HIPSHIFT_SIMD_WIDTHS(name, is_signed, value)                                                         \
  namespace intrinsics {                                                                                     \
  HIPSHIFT_SIMD_LANES(name, 2, is_signed, value)                                                             \
  HIPSHIFT_SIMD_LANES(name, 4, is_signed, value)                                                             \
  }
#define HIPSHIFT_SIMD_UNARY(name, is_signed, value)                                                          \
  HIPSHIFT_SIMD_WIDTHS(name, is_signed, value)                                                               \
  HIPSHIFT_INTRINSIC unsigned name##2(unsigned x) {                                                          \
    return HIPSHIFT_NATIVE_OR(__##name##2(x), intrinsics::name##_by2(x, 0));                                 \
  }                                                                                                          \
  HIPSHIFT_INTRINSIC unsigned name##4(unsigned x) {                                                          \
    return HIPSHIFT_NATIVE_OR(__##name##4(x), intrinsics::name##_by4(x, 0));                                 \
  }
#define HIPSHIFT_SIMD_FUNCTION(name, ...)                                                                    \
  HIPSHIFT_INTRINSIC unsigned name(unsigned x, unsigned y) {                                                 \
    return HIPSHIFT_NATIVE_OR(__##name(x, y), __VA_ARGS__);                                                  \
  }
#define HIPSHIFT_SIMD_BINARY(name, is_signed, value)                                                         \
  HIPSHIFT_SIMD_WIDTHS(name, is_signed, value)                                                               \
  HIPSHIFT_SIMD_FUNCTION(name##2, intrinsics::name##_by2(x, y))                                              \
  HIPSHIFT_SIMD_FUNCTION(name##4, intrinsics::name##_by4(x, y))
#define HIPSHIFT_SIMD_COMPARISON(all_ones, one, is_signed, holds)                                            \
  HIPSHIFT_SIMD_BINARY(all_ones, is_signed, holds ? -1 : 0)                                                  \
  HIPSHIFT_SIMD_BINARY(one, is_signed, holds ? 1 : 0)

/* The vector overloads share the scalar one's code, as a vector of bytes is laid out like a word. */
#define HIPSHIFT_DOT_PRODUCT(name, Scalar, First, Second, count, is_signed, first_byte)                      \
  HIPSHIFT_INTRINSIC Scalar name(Scalar a, Scalar b, Scalar c) {                                             \
    return HIPSHIFT_NATIVE_OR(__##name(a, b, c),                                                             \
                              Scalar(intrinsics::dot<count, is_signed>(a, b, first_byte, c)));               \
  }                                                                                                          \
  HIPSHIFT_INTRINSIC Scalar name(First a, Second b, Scalar c) {                                              \
    return name(intrinsics::reinterpret<Scalar>(a), intrinsics::reinterpret<Scalar>(b), c);                  \
  }

// clang-format off
HIPSHIFT_SIMD_UNARY(vabs, true, a < 0 ? -a : a)
HIPSHIFT_SIMD_UNARY(vabsss, true, Lane::saturate(a < 0 ? -a : a))
HIPSHIFT_SIMD_UNARY(vneg, true, -a)
HIPSHIFT_SIMD_UNARY(vnegss, true, Lane::saturate(-a))
HIPSHIFT_SIMD_BINARY(vadd, false, a + b)
HIPSHIFT_SIMD_BINARY(vaddss, true, Lane::saturate(a + b))
HIPSHIFT_SIMD_BINARY(vaddus, false, Lane::saturate(a + b))
HIPSHIFT_SIMD_BINARY(vsub, false, a - b)
HIPSHIFT_SIMD_BINARY(vsubss, true, Lane::saturate(a - b))
HIPSHIFT_SIMD_BINARY(vsubus, false, Lane::saturate(a - b))
HIPSHIFT_SIMD_BINARY(vabsdiffs, true, a < b ? b - a : a - b)
HIPSHIFT_SIMD_BINARY(vabsdiffu, false, a < b ? b - a : a - b)
HIPSHIFT_SIMD_BINARY(vavgs, true, (a + b + (a + b >= 0)) >> 1)
HIPSHIFT_SIMD_BINARY(vavgu, false, (a + b + 1) >> 1)
HIPSHIFT_SIMD_BINARY(vhaddu, false, (a + b) >> 1)
HIPSHIFT_SIMD_BINARY(vmaxs, true, a < b ? b : a)
HIPSHIFT_SIMD_BINARY(vmaxu, false, a < b ? b : a)
HIPSHIFT_SIMD_BINARY(vmins, true, a < b ? a : b)
HIPSHIFT_SIMD_BINARY(vminu, false, a < b ? a : b)

HIPSHIFT_SIMD_COMPARISON(vcmpeq, vseteq, false, a == b)
HIPSHIFT_SIMD_COMPARISON(vcmpne, vsetne, false, a != b)
HIPSHIFT_SIMD_COMPARISON(vcmpges, vsetges, true, a >= b)
HIPSHIFT_SIMD_COMPARISON(vcmpgeu, vsetgeu, false, a >= b)
HIPSHIFT_SIMD_COMPARISON(vcmpgts, vsetgts, true, a > b)
HIPSHIFT_SIMD_COMPARISON(vcmpgtu, vsetgtu, false, a > b)
HIPSHIFT_SIMD_COMPARISON(vcmples, vsetles, true, a <= b)
HIPSHIFT_SIMD_COMPARISON(vcmpleu, vsetleu, false, a <= b)
HIPSHIFT_SIMD_COMPARISON(vcmplts, vsetlts, true, a < b)
HIPSHIFT_SIMD_COMPARISON(vcmpltu, vsetltu, false, a < b)

HIPSHIFT_SIMD_FUNCTION(vsads2, intrinsics::sum_of_lanes<2>(vabsdiffs2(x, y)))
HIPSHIFT_SIMD_FUNCTION(vsads4, intrinsics::sum_of_lanes<4>(vabsdiffs4(x, y)))
HIPSHIFT_SIMD_FUNCTION(vsadu2, intrinsics::sum_of_lanes<2>(vabsdiffu2(x, y)))
HIPSHIFT_SIMD_FUNCTION(vsadu4, intrinsics::sum_of_lanes<4>(vabsdiffu4(x, y)))

HIPSHIFT_DOT_PRODUCT(dp4a, int, char4, char4, 4, true, 0)
HIPSHIFT_DOT_PRODUCT(dp4a, unsigned, uchar4, uchar4, 4, false, 0)
HIPSHIFT_DOT_PRODUCT(dp2a_lo, int, short2, char4, 2, true, 0)
HIPSHIFT_DOT_PRODUCT(dp2a_lo, unsigned, ushort2, uchar4, 2, false, 0)
HIPSHIFT_DOT_PRODUCT(dp2a_hi, int, short2, char4, 2, true, 2)
HIPSHIFT_DOT_PRODUCT(dp2a_hi, unsigned, ushort2, uchar4, 2, false, 2)
// clang-format on

#undef HIPSHIFT_DOT_PRODUCT
#undef HIPSHIFT_SIMD_COMPARISON
#undef HIPSHIFT_SIMD_BINARY
#undef HIPSHIFT_SIMD_FUNCTION
#undef HIPSHIFT_SIMD_UNARY
#undef HIPSHIFT_SIMD_WIDTHS
#undef HIPSHIFT_SIMD_LANES

} // namespace hipshift

#endif
