/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX's comparisons and floating-point instructions.
 */
#ifndef HIPSHIFT_PTX_FLOATS_H
#define HIPSHIFT_PTX_FLOATS_H

#include "ptx_integers.h"

namespace hipshift {
namespace ptx {

/* ---- Comparisons: those that end in "u" also hold when either side is NaN ---- */

#define HIPSHIFT_PTX_COMPARE(name, condition)                                                                \
  template <class T> HIPSHIFT_PTX bool name(T a, T b) { return condition; }
HIPSHIFT_PTX_COMPARE(eq, a == b)
HIPSHIFT_PTX_COMPARE(ne, a < b || b < a)
HIPSHIFT_PTX_COMPARE(lt, a < b)
HIPSHIFT_PTX_COMPARE(le, a <= b)
HIPSHIFT_PTX_COMPARE(gt, a > b)
HIPSHIFT_PTX_COMPARE(ge, a >= b)
HIPSHIFT_PTX_COMPARE(lo, bits<T>(a) < bits<T>(b))
HIPSHIFT_PTX_COMPARE(ls, bits<T>(a) <= bits<T>(b))
HIPSHIFT_PTX_COMPARE(hi, bits<T>(a) > bits<T>(b))
HIPSHIFT_PTX_COMPARE(hs, bits<T>(a) >= bits<T>(b))
HIPSHIFT_PTX_COMPARE(equ, !ne(a, b))
HIPSHIFT_PTX_COMPARE(neu, !eq(a, b))
HIPSHIFT_PTX_COMPARE(ltu, !ge(a, b))
HIPSHIFT_PTX_COMPARE(leu, !gt(a, b))
HIPSHIFT_PTX_COMPARE(gtu, !le(a, b))
HIPSHIFT_PTX_COMPARE(geu, !lt(a, b))
HIPSHIFT_PTX_COMPARE(num, a == a && b == b)
HIPSHIFT_PTX_COMPARE(nan, !num(a, b))
#undef HIPSHIFT_PTX_COMPARE
template <class T> HIPSHIFT_PTX T set(bool holds) {
  return holds ? T(std::is_integral<T>::value ? -1 : 1) : T(0);
}
template <class T> HIPSHIFT_PTX T selp(T a, T b, bool first) { return first ? a : b; }

/* ---- Floating point ---- */

/* A product is rounded before it is added to anything. */
template <class T> HIPSHIFT_PTX T fadd(T a, T b) {
#pragma clang fp contract(off)
  return a + b;
}
template <class T> HIPSHIFT_PTX T fmul(T a, T b) {
#pragma clang fp contract(off)
  return a * b;
}
template <class T> HIPSHIFT_PTX T fsub(T a, T b) { return fadd<T>(a, -b); }
template <class T> HIPSHIFT_PTX T fdiv(T a, T b) { return a / b; }
template <class T> HIPSHIFT_PTX T fma(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }
template <class T> HIPSHIFT_PTX T sqrt(T a) {
  return sizeof(T) == 4 ? T(__builtin_sqrtf(a)) : T(__builtin_sqrt(a));
}
template <class T> HIPSHIFT_PTX T fneg(T a) { return -a; }
template <class T> HIPSHIFT_PTX T fabs(T a) { return __builtin_elementwise_abs(a); }
template <class T> HIPSHIFT_PTX T copysign(T sign, T magnitude) {
  return __builtin_elementwise_copysign(magnitude, sign);
}
template <class T> HIPSHIFT_PTX bool is_negative(T a) { return as<bits<T>>(a) >> (width_of<T>() - 1); }
template <class T> HIPSHIFT_PTX T fmin(T a, T b) {
  return a < b || b != b || (a == b && is_negative(a)) ? a : b;
}
template <class T> HIPSHIFT_PTX T fmax(T a, T b) { return -ptx::fmin(-a, -b); }

template <class T> HIPSHIFT_PTX bool is_finite(T a) { return __builtin_isfinite(a); }
template <class T> HIPSHIFT_PTX bool is_infinite(T a) { return __builtin_isinf(a); }
template <class T> HIPSHIFT_PTX bool is_number(T a) { return a == a; }
template <class T> HIPSHIFT_PTX bool is_notanumber(T a) { return a != a; }
template <class T> HIPSHIFT_PTX bool is_normal(T a) { return __builtin_isnormal(a) || a == 0; }
template <class T> HIPSHIFT_PTX bool is_subnormal(T a) { return is_finite(a) && !is_normal(a); }
template <class T> HIPSHIFT_PTX T ftz(T a) { return is_subnormal(a) ? ptx::copysign(a, T(0)) : a; }
template <class T> HIPSHIFT_PTX T saturate(T a) { return a > 1 ? T(1) : a > 0 ? a : T(0); }

HIPSHIFT_PTX float ex2_approx(float a) { return ::exp2f(a); }
HIPSHIFT_PTX float lg2_approx(float a) { return ::log2f(a); }
HIPSHIFT_PTX float sin_approx(float a) { return ::sinf(a); }
HIPSHIFT_PTX float cos_approx(float a) { return ::cosf(a); }
HIPSHIFT_PTX float tanh_approx(float a) { return ::tanhf(a); }
HIPSHIFT_PTX float rsqrt_approx(float a) { return ::rsqrtf(a); }
/* PTX defines the reciprocal of a divisor above 2^126 as zero. */
HIPSHIFT_PTX float div_approx(float a, float b) {
  return ptx::fabs(b) > as<float>(0x7e800000u) ? a * ptx::copysign(b, 0.0f) : a / b;
}

/* Towards zero, minus infinity and plus infinity. */
enum rounding { rz, rm, rp };

/* Moves a result that was rounded to nearest by one step, if its `excess` over the exact value is the wrong
 * way. */
template <class T> HIPSHIFT_PTX T redirect(T nearest, double excess, rounding mode) {
  const bool negative = is_negative(nearest);
  const bool down = mode == rm || (mode == rz && !negative);
  const bool moves = down ? excess > 0 : excess < 0;
  return moves ? as<T, bits<T>>(as<bits<T>>(nearest) + (down == negative ? 1 : -1)) : nearest;
}
HIPSHIFT_PTX double excess_over(double rounded, double exact, std::false_type) { return rounded - exact; }
template <class U> HIPSHIFT_PTX double excess_over(double rounded, U exact, std::true_type) {
  if (rounded >= 2.0 * double(highest<U>() / 2 + 1) || rounded < double(lowest<U>()))
    return rounded;
  return U(rounded) > exact ? 1 : U(rounded) < exact ? -1 : 0;
}
template <class T, class U> HIPSHIFT_PTX T cvt_rounded(U a, rounding mode) {
  return redirect(T(a), excess_over(T(a), a, std::is_integral<U>()), mode);
}

/* A double holds the product exactly, and a second one what the sum loses. */
HIPSHIFT_PTX float fma_rounded(float a, float b, float c, rounding mode) {
  const double product = fmul<double>(a, b), sum = fadd<double>(product, c), part = sum - product;
  const double lost = (product - (sum - part)) + (c - part);
  if (sum == 0 && mode == rm)
    return is_negative(product) || is_negative(c) ? -0.0f : 0.0f;
  return redirect(float(sum), (float(sum) - sum) - lost, mode);
}
HIPSHIFT_PTX float add_rounded(float a, float b, rounding mode) { return fma_rounded(a, 1, b, mode); }
HIPSHIFT_PTX float sub_rounded(float a, float b, rounding mode) { return fma_rounded(a, 1, -b, mode); }
HIPSHIFT_PTX float mul_rounded(float a, float b, rounding mode) {
  return cvt_rounded<float>(fmul<double>(a, b), mode);
}
HIPSHIFT_PTX float div_rounded(float a, float b, rounding mode) {
  return cvt_rounded<float>(double(a) / b, mode);
}
HIPSHIFT_PTX float sqrt_rounded(float a, rounding mode) {
  return cvt_rounded<float>(ptx::sqrt<double>(a), mode);
}

template <class T> HIPSHIFT_PTX T rni(T a) { return __builtin_elementwise_rint(a); }
template <class T> HIPSHIFT_PTX T rzi(T a) { return __builtin_elementwise_trunc(a); }
template <class T> HIPSHIFT_PTX T rmi(T a) { return __builtin_elementwise_floor(a); }
template <class T> HIPSHIFT_PTX T rpi(T a) { return __builtin_elementwise_ceil(a); }
/* Saturates. NaN gives zero, or just the top bit where either type has 64 bits. */
template <class T, class U> HIPSHIFT_PTX T to_integer(U a) {
  typedef typename std::conditional<sizeof(U) == 8, double, float>::type Real;
  if (a != a)
    return sizeof(T) == 8 || sizeof(U) == 8 ? shl<T>(1, width_of<T>() - 1) : T(0);
  return Real(a) >= Real(highest<T>()) ? highest<T>() : Real(a) <= Real(lowest<T>()) ? lowest<T>() : T(a);
}

HIPSHIFT_PTX f16x2 to_f16x2(float high, float low) { return f16x2{_Float16(low), _Float16(high)}; }
HIPSHIFT_PTX uint16_t to_bf16(float a) {
  const uint32_t word = as<uint32_t>(a);
  return a != a ? 0x7fff : (word + 0x7fff + (word >> 16 & 1)) >> 16;
}
HIPSHIFT_PTX uint32_t to_bf16x2(float high, float low) {
  return uint32_t(to_bf16(high)) << 16 | to_bf16(low);
}
/* Ten bits of fraction, with ties away from zero. */
HIPSHIFT_PTX uint32_t to_tf32(float a) { return a != a ? 0x7fffe000 : (as<uint32_t>(a) + 0x1000) & ~0x1fffu; }
HIPSHIFT_PTX float from_bf16(uint16_t a) { return as<float>(uint32_t(a) << 16); }

} // namespace ptx
} // namespace hipshift

#endif
