/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * libcu++ as hipshift::cuda. Clang lets device code call every constexpr function, so most of cuda::std is
 * the standard library itself. The cxx_ headers hide only what that lacks, or has for the host alone.
 */
#ifndef HIPSHIFT_CXX_H
#define HIPSHIFT_CXX_H

#include "intrinsics.h"

#ifdef __HIP_PLATFORM_NVIDIA__

#include <cuda/functional>
#include <cuda/std/cassert>
#include <cuda/std/cfloat>
#include <cuda/std/climits>
#include <cuda/std/cmath>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

namespace hipshift {
namespace cuda = ::cuda;
}

#else

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <ratio>
#include <type_traits>
#include <utility>

#ifdef __HIPCC__
#define HIPSHIFT_ANYWHERE __host__ __device__ inline
#else
#define HIPSHIFT_ANYWHERE inline
#endif

namespace hipshift {
namespace cuda {
namespace std {

using namespace ::std;

#if __cplusplus < 202002L
template <class T> struct type_identity {
  typedef T type;
};
template <class T> using type_identity_t = T;
template <class T> using remove_cvref = remove_cv<typename remove_reference<T>::type>;
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;
constexpr bool is_constant_evaluated() { return __builtin_is_constant_evaluated(); }

struct identity {
  template <class T> constexpr T &&operator()(T &&value) const { return static_cast<T &&>(value); }
};

/* An object, so that a call does not also find the standard library's by its arguments. */
struct swapper {
  template <class T> HIPSHIFT_ANYWHERE void operator()(T &a, T &b) const {
    T kept = static_cast<T &&>(a);
    a = static_cast<T &&>(b);
    b = static_cast<T &&>(kept);
  }
  template <class T, size_t Count> HIPSHIFT_ANYWHERE void operator()(T (&a)[Count], T (&b)[Count]) const {
    for (size_t index = 0; index < Count; ++index)
      (*this)(a[index], b[index]);
  }
};
constexpr swapper swap{};

template <class T, class Next = T> HIPSHIFT_ANYWHERE T exchange(T &variable, Next &&next) {
  T old = static_cast<T &&>(variable);
  variable = static_cast<Next &&>(next);
  return old;
}

template <class Function, class... Arguments>
constexpr auto invoke(Function &&function, Arguments &&...arguments)
    -> decltype(function(static_cast<Arguments &&>(arguments)...)) {
  return function(static_cast<Arguments &&>(arguments)...);
}
#endif

#if __cplusplus < 201703L && __cplusplus >= 201402L
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
template <class T> constexpr bool is_arithmetic_v = is_arithmetic<T>::value;
template <class T> constexpr bool is_floating_point_v = is_floating_point<T>::value;
template <class T> constexpr bool is_integral_v = is_integral<T>::value;
#endif

} // namespace std

#define HIPSHIFT_EXTREME(name, takes_second)                                                                 \
  template <class T = void> struct name {                                                                    \
    constexpr T operator()(const T &a, const T &b) const { return takes_second ? b : a; }                    \
  };                                                                                                         \
  template <> struct name<void> {                                                                            \
    template <class A, class B>                                                                              \
    constexpr typename std::common_type<A, B>::type operator()(const A &a, const B &b) const {               \
      return takes_second ? b : a;                                                                           \
    }                                                                                                        \
  };
HIPSHIFT_EXTREME(maximum, a < b)
HIPSHIFT_EXTREME(minimum, !(a < b))
#undef HIPSHIFT_EXTREME

template <class A, class B> constexpr typename std::common_type<A, B>::type ceil_div(A a, B b) {
  return a / b + (a % b != 0);
}
template <class A, class B> constexpr typename std::common_type<A, B>::type round_up(A a, B b) {
  return ceil_div(a, b) * b;
}
template <class A, class B> constexpr typename std::common_type<A, B>::type round_down(A a, B b) {
  return a / b * b;
}

/* Clang's host side knows what a device lambda returns. */
template <class Result, class Function> constexpr Function proclaim_return_type(Function function) {
  return function;
}

} // namespace cuda
} // namespace hipshift

#endif

#endif
