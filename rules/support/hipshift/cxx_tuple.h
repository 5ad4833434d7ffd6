/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::std::tuple and pair. Before C++20 the standard library's cannot be assigned to on the device.
 */
#ifndef HIPSHIFT_CXX_TUPLE_H
#define HIPSHIFT_CXX_TUPLE_H

#include "cxx.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/tuple>
#else

#include <tuple>

#if __cplusplus < 202002L && __cplusplus >= 201402L

namespace hipshift {
namespace cuda {
namespace std {

template <class... Types> struct tuple : ::std::tuple<Types...> {
  /* Clang takes inherited constructors to be the host's. */
  template <class... Given, class = enable_if_t<is_constructible<::std::tuple<Types...>, Given...>::value>>
  constexpr tuple(Given &&...given) : ::std::tuple<Types...>(static_cast<Given &&>(given)...) {}
  tuple() = default;
  tuple(const tuple &) = default;
  tuple(tuple &&) = default;

  constexpr tuple &operator=(const tuple &other) { return assign(other, index_sequence_for<Types...>()); }
  template <class... Others> constexpr tuple &operator=(const ::std::tuple<Others...> &other) {
    return assign(other, index_sequence_for<Types...>());
  }
  template <class A, class B> constexpr tuple &operator=(const ::std::pair<A, B> &other) {
    return assign(other, index_sequence_for<Types...>());
  }

private:
  template <class Other, size_t... Indices>
  constexpr tuple &assign(const Other &other, index_sequence<Indices...>) {
    (void)initializer_list<int>{(::std::get<Indices>(*this) = ::std::get<Indices>(other), 0)...};
    return *this;
  }
};

template <class A, class B> struct pair : ::std::pair<A, B> {
  template <class... Given, class = enable_if_t<is_constructible<::std::pair<A, B>, Given...>::value>>
  constexpr pair(Given &&...given) : ::std::pair<A, B>(static_cast<Given &&>(given)...) {}
  constexpr pair(const A &a, const B &b) : ::std::pair<A, B>(a, b) {}
  pair() = default;
  pair(const pair &) = default;
  pair(pair &&) = default;

  constexpr pair &operator=(const pair &other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }
};

#if __cplusplus >= 201703L
template <class... Types> tuple(Types...) -> tuple<Types...>;
template <class A, class B> pair(A, B) -> pair<A, B>;
#endif

template <class... Types> constexpr tuple<Types...> assignable(const ::std::tuple<Types...> &given) {
  return given;
}
template <class... Types> constexpr ::std::tuple<Types...> standard(const ::std::tuple<Types...> &given) {
  return given;
}
template <class A, class B> constexpr ::std::tuple<A, B> standard(const ::std::pair<A, B> &given) {
  return given;
}

template <class... Types> constexpr tuple<Types &...> tie(Types &...variables) { return {variables...}; }
template <class... Types> constexpr auto make_tuple(Types &&...values) {
  return assignable(::std::make_tuple(static_cast<Types &&>(values)...));
}
template <class... Tuples> constexpr auto tuple_cat(const Tuples &...parts) {
  return assignable(::std::tuple_cat(standard(parts)...));
}
template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return {a, b}; }

} // namespace std
} // namespace cuda
} // namespace hipshift

namespace std {
template <class... Types>
struct tuple_size<hipshift::cuda::std::tuple<Types...>> : tuple_size<tuple<Types...>> {};
template <size_t Index, class... Types>
struct tuple_element<Index, hipshift::cuda::std::tuple<Types...>> : tuple_element<Index, tuple<Types...>> {};
template <class A, class B> struct tuple_size<hipshift::cuda::std::pair<A, B>> : tuple_size<pair<A, B>> {};
template <size_t Index, class A, class B>
struct tuple_element<Index, hipshift::cuda::std::pair<A, B>> : tuple_element<Index, pair<A, B>> {};
} // namespace std

#endif

#endif

#endif
