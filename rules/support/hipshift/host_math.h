/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Maths functions that nvcc has on the host too, and HIP only on the device.
 */
#ifndef HIPSHIFT_HOST_MATH_H
#define HIPSHIFT_HOST_MATH_H

#include "intrinsics.h"

#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

#include <type_traits>

namespace hipshift {
namespace host_math {

/* sin(pi x + quarters pi / 2). The reduction is exact, so whole and half numbers give exact results. */
inline double sin_turned(double x, int quarters) {
  int halves = 0;
  const long double angle = ::remquo(x, 0.5, &halves) * 3.14159265358979323846264338L;
  const int quadrant = (halves + quarters) & 3;
  const double value = double(quadrant % 2 == 0 ? ::sinl(angle) : ::cosl(angle));
  if (value == 0)
    return quarters == 0 ? ::copysign(0.0, x) : 0.0;
  return quadrant < 2 ? value : -value;
}

} // namespace host_math
} // namespace hipshift

/* Templates, so that a plain function from the program or from a later C library is preferred. */
#define HIPSHIFT_HOST_MATH(name, value)                                                                      \
  template <int = 0> __host__ inline double name(double x) { return value; }                                 \
  template <int = 0> __host__ inline float name##f(float x) { return float(name(double(x))); }
HIPSHIFT_HOST_MATH(rsqrt, 1 / ::sqrt(x))
HIPSHIFT_HOST_MATH(rcbrt, double(1 / ::cbrtl(x)))
HIPSHIFT_HOST_MATH(sinpi, hipshift::host_math::sin_turned(x, 0))
HIPSHIFT_HOST_MATH(cospi, hipshift::host_math::sin_turned(x, 1))
HIPSHIFT_HOST_MATH(normcdf, double(::erfcl(-x / ::sqrtl(2)) / 2))
#undef HIPSHIFT_HOST_MATH

/* CUDA overloads these for float. */
#define HIPSHIFT_FOR_FLOAT(name)                                                                             \
  template <class T, typename std::enable_if<std::is_same<T, float>::value, int>::type = 0>                  \
  __host__ inline float name(T x) {                                                                          \
    return name##f(x);                                                                                       \
  }
HIPSHIFT_FOR_FLOAT(rsqrt)
HIPSHIFT_FOR_FLOAT(rcbrt)
HIPSHIFT_FOR_FLOAT(sinpi)
HIPSHIFT_FOR_FLOAT(cospi)
HIPSHIFT_FOR_FLOAT(normcdf)
#undef HIPSHIFT_FOR_FLOAT

#endif

#endif
