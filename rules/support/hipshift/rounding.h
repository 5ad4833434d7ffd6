/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's arithmetic with a named rounding direction. The hardware's rounding mode is never changed: each
 * function computes the nearest result, finds on which side of it the exact one lies, and moves one step if
 * the direction asks for that.
 *
 * The _rn functions are here because HIP's may be fused with a neighbouring operation, or are approximate.
 * All of this relies on IEEE arithmetic, which -ffast-math gives up.
 */
#ifndef HIPSHIFT_ROUNDING_H
#define HIPSHIFT_ROUNDING_H

#include "intrinsics.h"

namespace hipshift {
namespace intrinsics {

enum class Round { nearest, down, up, to_zero };

HIPSHIFT_INTRINSIC bool is_finite(double x) { return ::fabs(x) <= 1.7976931348623157e308; }

/* Rounds a value that is given as its `nearest` neighbour and an `error` with the sign of value - nearest. */
template <class T, class Error> HIPSHIFT_INTRINSIC T redirect(Round direction, T nearest, Error error) {
  if (direction == Round::nearest || !(error < 0 || error > 0))
    return nearest;
  auto bits = intrinsics::bits_of(nearest);
  const bool negative = bits >> (8 * sizeof(T) - 1);
  const bool lies_outward = (error < 0) == negative;
  const bool rounds_outward = direction == (negative ? Round::down : Round::up);
  if (lies_outward == rounds_outward)
    bits += lies_outward ? 1 : -1;
  return reinterpret<T>(bits);
}

/* Of an inexact value's two neighbours, the odd one: it rounds to fewer digits as the value itself would. */
template <class T> HIPSHIFT_INTRINSIC T to_odd(T nearest, double error) {
  if (!(error < 0 || error > 0))
    return nearest;
  return reinterpret<T>(intrinsics::bits_of(redirect(Round::to_zero, nearest, error)) | 1);
}

/* a + b - sum, exactly. It is infinite if the sum overflowed, and NaN if an operand is not finite. */
HIPSHIFT_INTRINSIC double sum_error(double a, double b, double sum) {
  return ::fabs(a) < ::fabs(b) ? a - (sum - b) : b - (sum - a);
}

/* a * b + c, ready to be rounded to float or to anything narrower. */
HIPSHIFT_INTRINSIC double wide_fma(Round direction, float a, float b, float c) {
  const double product = double(a) * b, sum = product + c;
  // Terms that cancel give -0 when rounding down.
  if (sum == 0 && direction == Round::down)
    return ::copysign(0.0, ::fmin(::copysign(1.0, product), ::copysign(1.0, double(c))));
  return to_odd(sum, sum_error(product, c, sum));
}

HIPSHIFT_INTRINSIC float to_float(Round direction, double x) {
  return redirect(direction, float(x), x - float(x));
}

HIPSHIFT_INTRINSIC double add(Round direction, double a, double b) {
  HIPSHIFT_NO_FUSING
  const double sum = a + b;
  if (sum == 0 && direction == Round::down)
    return ::copysign(0.0, ::fmin(::copysign(1.0, a), ::copysign(1.0, b)));
  return redirect(direction, sum, sum_error(a, b, sum));
}

/* The functions below find their errors on operands scaled to near 1, where an error cannot underflow. */

HIPSHIFT_INTRINSIC double multiply(Round direction, double a, double b) {
  HIPSHIFT_NO_FUSING
  const double product = a * b;
  if (!is_finite(a) || !is_finite(b))
    return product;
  int a_scale, b_scale;
  const double x = ::frexp(a, &a_scale), y = ::frexp(b, &b_scale);
  return redirect(direction, product, ::fma(x, y, -::ldexp(product, -a_scale - b_scale)));
}

HIPSHIFT_INTRINSIC double divide(Round direction, double a, double b) {
  const double quotient = a / b;
  if (!is_finite(a) || !is_finite(b) || b == 0)
    return quotient;
  int a_scale, b_scale;
  const double x = ::frexp(a, &a_scale), y = ::frexp(b, &b_scale);
  const double remainder = ::fma(-::ldexp(quotient, b_scale - a_scale), y, x);
  return redirect(direction, quotient, y < 0 ? -remainder : remainder);
}

HIPSHIFT_INTRINSIC double square_root(Round direction, double a) {
  const double root = ::sqrt(a);
  const int scale = a < 1e-200 ? 200 : 0;
  const double scaled = ::ldexp(root, scale);
  return redirect(direction, root, ::fma(-scaled, scaled, ::ldexp(a, 2 * scale)));
}

HIPSHIFT_INTRINSIC double multiply_add(Round direction, double a, double b, double c) {
  HIPSHIFT_NO_FUSING
  const double nearest = ::fma(a, b, c);
  if (!is_finite(a) || !is_finite(b) || !is_finite(c))
    return nearest;
  if (a == 0 || b == 0)
    return add(direction, a * b, c);
  if (!is_finite(nearest))
    return redirect(direction, nearest, -nearest);

  int a_scale, b_scale, c_scale;
  const double x = ::frexp(a, &a_scale), y = ::frexp(b, &b_scale), z = ::frexp(c, &c_scale);
  // Of a term this many binary places below the other, only the sign matters.
  const int far = 200, scale = a_scale + b_scale;
  if (c != 0 && c_scale - scale > far)
    return redirect(direction, nearest, x * y);

  // The error is the sum of four terms. Once they do not overlap, the last that is not zero has its sign.
  double terms[] = {::fma(x, y, -(x * y)), x * y, ::ldexp(z, greatest(c_scale - scale, -far)),
                    -::ldexp(nearest, -scale)};
  for (int added = 2; added < 4; ++added)
    for (int i = 0; i < added; ++i) {
      const double sum = terms[added] + terms[i];
      terms[i] = sum_error(terms[added], terms[i], sum);
      terms[added] = sum;
    }
  double error = 0;
  for (const double term : terms)
    error = term != 0 ? term : error;
  if (nearest == 0 && error == 0 && direction == Round::down)
    return -0.0;
  return redirect(direction, nearest, error);
}

} // namespace intrinsics

#define HIPSHIFT_ROUNDED_1(T, name, ...)                                                                     \
  HIPSHIFT_INTRINSIC T name(T a) {                                                                           \
    using namespace intrinsics;                                                                              \
    return HIPSHIFT_NATIVE_OR(__##name(a), __VA_ARGS__);                                                     \
  }
#define HIPSHIFT_ROUNDED_2(T, name, ...)                                                                     \
  HIPSHIFT_INTRINSIC T name(T a, T b) {                                                                      \
    HIPSHIFT_NO_FUSING                                                                                       \
    using namespace intrinsics;                                                                              \
    return HIPSHIFT_NATIVE_OR(__##name(a, b), __VA_ARGS__);                                                  \
  }
#define HIPSHIFT_ROUNDED_3(T, name, ...)                                                                     \
  HIPSHIFT_INTRINSIC T name(T a, T b, T c) {                                                                 \
    using namespace intrinsics;                                                                              \
    return HIPSHIFT_NATIVE_OR(__##name(a, b, c), __VA_ARGS__);                                               \
  }

// clang-format off
/* A quotient or root of floats, computed in double, equals a float only if it is exact. */
#define HIPSHIFT_DIRECTED(suffix, direction) \
  HIPSHIFT_ROUNDED_2(float, fadd_##suffix, to_float(direction, wide_fma(direction, a, 1, b))) \
  HIPSHIFT_ROUNDED_2(float, fsub_##suffix, fadd_##suffix(a, -b)) \
  HIPSHIFT_ROUNDED_2(float, fmul_##suffix, to_float(direction, double(a) * b)) \
  HIPSHIFT_ROUNDED_2(float, fdiv_##suffix, to_float(direction, double(a) / b)) \
  HIPSHIFT_ROUNDED_1(float, frcp_##suffix, fdiv_##suffix(1, a)) \
  HIPSHIFT_ROUNDED_1(float, fsqrt_##suffix, to_float(direction, ::sqrt(double(a)))) \
  HIPSHIFT_ROUNDED_3(float, fmaf_##suffix, to_float(direction, wide_fma(direction, a, b, c))) \
  HIPSHIFT_ROUNDED_3(float, fmaf_ieee_##suffix, fmaf_##suffix(a, b, c)) \
  HIPSHIFT_ROUNDED_2(double, dadd_##suffix, add(direction, a, b)) \
  HIPSHIFT_ROUNDED_2(double, dsub_##suffix, add(direction, a, -b)) \
  HIPSHIFT_ROUNDED_2(double, dmul_##suffix, multiply(direction, a, b)) \
  HIPSHIFT_ROUNDED_2(double, ddiv_##suffix, divide(direction, a, b)) \
  HIPSHIFT_ROUNDED_1(double, drcp_##suffix, divide(direction, 1, a)) \
  HIPSHIFT_ROUNDED_1(double, dsqrt_##suffix, square_root(direction, a)) \
  HIPSHIFT_ROUNDED_3(double, fma_##suffix, multiply_add(direction, a, b, c))

HIPSHIFT_DIRECTED(rd, Round::down)
HIPSHIFT_DIRECTED(ru, Round::up)
HIPSHIFT_DIRECTED(rz, Round::to_zero)

HIPSHIFT_ROUNDED_2(float, fadd_rn, a + b)
HIPSHIFT_ROUNDED_2(float, fsub_rn, a - b)
HIPSHIFT_ROUNDED_2(float, fmul_rn, a * b)
HIPSHIFT_ROUNDED_1(float, fsqrt_rn, float(::sqrt(double(a))))
HIPSHIFT_ROUNDED_1(float, frsqrt_rn, float(1 / ::sqrt(double(a))))
HIPSHIFT_ROUNDED_2(double, dadd_rn, a + b)
HIPSHIFT_ROUNDED_2(double, dsub_rn, a - b)
HIPSHIFT_ROUNDED_2(double, dmul_rn, a * b)
// clang-format on

#undef HIPSHIFT_DIRECTED
#undef HIPSHIFT_ROUNDED_3
#undef HIPSHIFT_ROUNDED_2
#undef HIPSHIFT_ROUNDED_1

} // namespace hipshift

#endif
