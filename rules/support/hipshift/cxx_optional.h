/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::std::optional. Before C++20 the standard library's cannot be changed on the device, and value()
 * throws.
 */
#ifndef HIPSHIFT_CXX_OPTIONAL_H
#define HIPSHIFT_CXX_OPTIONAL_H

#include "cxx.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/optional>
#else

#include <new>
#include <optional>

#if __cplusplus >= 201703L

namespace hipshift {
namespace cuda {
namespace std {

template <class T> struct optional : ::std::optional<T> {
  constexpr optional() {}
  constexpr optional(nullopt_t) {}
  constexpr optional(const ::std::optional<T> &other) : ::std::optional<T>(other) {}
  template <class Given = T, class = enable_if_t<is_convertible_v<Given, T> &&
                                                 !is_base_of_v<::std::optional<T>, decay_t<Given>>>>
  constexpr optional(Given &&value) : ::std::optional<T>(in_place, static_cast<Given &&>(value)) {}
  template <class... Given>
  constexpr explicit optional(in_place_t, Given &&...given)
      : ::std::optional<T>(in_place, static_cast<Given &&>(given)...) {}

  constexpr T &value() { return this->has_value() ? **this : (__builtin_trap(), **this); }
  constexpr const T &value() const { return this->has_value() ? **this : (__builtin_trap(), **this); }
  template <class... Arguments> HIPSHIFT_ANYWHERE T &emplace(Arguments &&...arguments) {
    this->~optional();
    return **new (this) optional(in_place, static_cast<Arguments &&>(arguments)...);
  }
  HIPSHIFT_ANYWHERE void reset() {
    this->~optional();
    new (this) optional();
  }
  HIPSHIFT_ANYWHERE void swap(optional &other) { std::swap(*this, other); }
};

template <class T> optional(T) -> optional<T>;
template <class T> constexpr optional<T> make_optional(T value) { return value; }

/* The standard library would take the right side for a value. */
#define HIPSHIFT_COMPARE(op)                                                                                 \
  template <class A, class B> constexpr bool operator op(const optional<A> &a, const optional<B> &b) {       \
    return a.has_value() && b.has_value() ? *a op * b : a.has_value() op b.has_value();                      \
  }
HIPSHIFT_COMPARE(==)
HIPSHIFT_COMPARE(!=)
HIPSHIFT_COMPARE(<)
HIPSHIFT_COMPARE(>)
HIPSHIFT_COMPARE(<=)
HIPSHIFT_COMPARE(>=)
#undef HIPSHIFT_COMPARE

} // namespace std
} // namespace cuda
} // namespace hipshift

#endif

#endif

#endif
