/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The little that these headers need of the standard library, which run-time compilation lacks. It is apart
 * from
 * ::std, where a program may put its own.
 */
#ifndef HIPSHIFT_RTC_LIBRARY_H
#define HIPSHIFT_RTC_LIBRARY_H

#if defined(__HIPCC_RTC__) || defined(__CUDACC_RTC__)

namespace hipshift {
namespace std {

template <class T, T Value> struct integral_constant {
  static constexpr T value = Value;
};
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;

template <bool Holds, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> {
  typedef T type;
};
template <bool Holds, class A, class B> struct conditional : enable_if<true, A> {};
template <class A, class B> struct conditional<false, A, B> : enable_if<true, B> {};

template <class T> struct remove_cv : enable_if<true, T> {};
template <class T> struct remove_cv<const T> : remove_cv<T> {};
template <class T> struct remove_cv<volatile T> : remove_cv<T> {};
template <class T> struct remove_cv<const volatile T> : remove_cv<T> {};
template <class T> struct decay : remove_cv<T> {};
template <class T> struct decay<T &> : remove_cv<T> {};

template <class A, class B> struct is_same : false_type {};
template <class T> struct is_same<T, T> : true_type {};
template <class T> struct is_void : is_same<const T, const void> {};
#ifdef __clang__
template <class T> struct is_arithmetic : integral_constant<bool, __is_arithmetic(T)> {};
template <class T> struct is_integral : integral_constant<bool, __is_integral(T)> {};
template <class T> struct is_signed : integral_constant<bool, __is_signed(T)> {};
#endif

} // namespace std
} // namespace hipshift

#endif

#endif
