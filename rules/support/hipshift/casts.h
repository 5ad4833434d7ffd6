/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Conversions that CUDA defines for every value, and that C++ and AMD's instructions do not.
 */
#ifndef HIPSHIFT_CASTS_H
#define HIPSHIFT_CASTS_H

#include "conversions.h"

#include <type_traits>

namespace hipshift {
namespace intrinsics {

template <class To, class From, class = void> struct Source {
  static constexpr HIPSHIFT_INTRINSIC From of(From x) { return x; }
};

template <class T>
using IfInteger = typename std::enable_if<std::is_integral<T>::value && !std::is_same<T, bool>::value>::type;

/* On the device, the nearest value of `Range` to x. */
template <class To, class From, class Range> struct Clamped {
  static HIPSHIFT_INTRINSIC To of(From x) {
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__HIP_PLATFORM_NVIDIA__)
    using Real = typename std::conditional<std::is_same<From, double>::value, double, float>::type;
    return static_cast<To>(intrinsics::saturating_cast<Range>(static_cast<Real>(x)));
#else
    return static_cast<To>(x);
#endif
  }
};

/* A float goes to a narrow integer by way of 32 bits. */
template <class To>
using AtLeast32 = typename std::conditional<
    sizeof(To) >= 4, To, typename std::conditional<std::is_signed<To>::value, int, unsigned>::type>::type;
template <class To> struct Source<To, float, IfInteger<To>> : Clamped<To, float, AtLeast32<To>> {};
template <class To> struct Source<To, double, IfInteger<To>> : Clamped<To, double, AtLeast32<To>> {};

} // namespace intrinsics

/* A value that converts to To as `x` does in CUDA: `x` itself, where HIP agrees. */
template <class To, class From>
constexpr HIPSHIFT_INTRINSIC auto source_for(From x)
    -> decltype(intrinsics::Source<typename std::decay<To>::type, From>::of(x)) {
  return intrinsics::Source<typename std::decay<To>::type, From>::of(x);
}

} // namespace hipshift

#endif
