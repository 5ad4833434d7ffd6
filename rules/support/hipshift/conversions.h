/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's conversions from floating point to integers. They saturate and give NaN a fixed value, where HIP's
 * are plain casts, which are undefined out of range.
 */
#ifndef HIPSHIFT_CONVERSIONS_H
#define HIPSHIFT_CONVERSIONS_H

#include "intrinsics.h"

namespace hipshift {
namespace intrinsics {

template <class Integer, class Real> HIPSHIFT_INTRINSIC Integer saturating_cast(Real whole) {
  constexpr bool is_signed = Integer(-1) < Integer(1);
  constexpr unsigned long long top_bit = 1ull << (8 * sizeof(Integer) - 1);
  constexpr Integer lowest = is_signed ? Integer(top_bit) : Integer(0), highest = Integer(~lowest);
  // NVIDIA's GPUs give NaN the top bit alone if either type has 64 bits, and otherwise zero.
  if (whole != whole)
    return sizeof(Integer) == 8 || sizeof(Real) == 8 ? Integer(top_bit) : Integer(0);
  if (whole >= Real(top_bit) * (is_signed ? 1 : 2))
    return highest;
  return whole <= Real(lowest) ? lowest : Integer(whole);
}

/* The whole number for each of CUDA's rounding suffixes. */
HIPSHIFT_INTRINSIC float whole_rn(float x) { return ::rintf(x); }
HIPSHIFT_INTRINSIC float whole_rd(float x) { return ::floorf(x); }
HIPSHIFT_INTRINSIC float whole_ru(float x) { return ::ceilf(x); }
HIPSHIFT_INTRINSIC float whole_rz(float x) { return ::truncf(x); }
HIPSHIFT_INTRINSIC double whole_rn(double x) { return ::rint(x); }
HIPSHIFT_INTRINSIC double whole_rd(double x) { return ::floor(x); }
HIPSHIFT_INTRINSIC double whole_ru(double x) { return ::ceil(x); }
HIPSHIFT_INTRINSIC double whole_rz(double x) { return ::trunc(x); }

} // namespace intrinsics

/* Defines name_suffix, which converts `x` by way of `real`, its value as a float or a double. */
#define HIPSHIFT_TO_INTEGER_IN(suffix, name, Integer, From, real)                                            \
  HIPSHIFT_INTRINSIC Integer name##_##suffix(From x) {                                                       \
    return HIPSHIFT_NATIVE_OR(__##name##_##suffix(x),                                                        \
                              intrinsics::saturating_cast<Integer>(intrinsics::whole_##suffix(real)));       \
  }

// clang-format off
#define HIPSHIFT_TO_INTEGER(name, Integer, From, real) \
  HIPSHIFT_TO_INTEGER_IN(rn, name, Integer, From, real) \
  HIPSHIFT_TO_INTEGER_IN(rd, name, Integer, From, real) \
  HIPSHIFT_TO_INTEGER_IN(ru, name, Integer, From, real) \
  HIPSHIFT_TO_INTEGER_IN(rz, name, Integer, From, real)

HIPSHIFT_TO_INTEGER(float2int, int, float, x)
HIPSHIFT_TO_INTEGER(float2uint, unsigned, float, x)
HIPSHIFT_TO_INTEGER(float2ll, long long, float, x)
HIPSHIFT_TO_INTEGER(float2ull, unsigned long long, float, x)
HIPSHIFT_TO_INTEGER(double2int, int, double, x)
HIPSHIFT_TO_INTEGER(double2uint, unsigned, double, x)
HIPSHIFT_TO_INTEGER(double2ll, long long, double, x)
HIPSHIFT_TO_INTEGER(double2ull, unsigned long long, double, x)
// clang-format on

/* Unlike HIP's, it turns NaN and -0 into 0. */
HIPSHIFT_INTRINSIC float saturatef(float x) {
  return HIPSHIFT_NATIVE_OR(__saturatef(x), x > 0 ? intrinsics::least(x, 1.0f) : 0.0f);
}

} // namespace hipshift

#endif
