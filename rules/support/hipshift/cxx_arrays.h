/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::std::array and span. C++17 has no span, and its array cannot be compared or filled on the device.
 */
#ifndef HIPSHIFT_CXX_ARRAYS_H
#define HIPSHIFT_CXX_ARRAYS_H

#include "cxx.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/array>
#include <cuda/std/span>
#else

#include <array>

namespace hipshift {
namespace cuda {
namespace std {

/* What both do with data() and size(). */
#define HIPSHIFT_ELEMENTS(T)                                                                                 \
  constexpr T &operator[](size_t index) const { return data()[index]; }                                      \
  constexpr T &front() const { return data()[0]; }                                                           \
  constexpr T &back() const { return data()[size() - 1]; }                                                   \
  constexpr T *begin() const { return data(); }                                                              \
  constexpr T *end() const { return data() + size(); }                                                       \
  constexpr reverse_iterator<T *> rbegin() const { return reverse_iterator<T *>(end()); }                    \
  constexpr reverse_iterator<T *> rend() const { return reverse_iterator<T *>(begin()); }                    \
  constexpr bool empty() const { return size() == 0; }                                                       \
  typedef size_t size_type;                                                                                  \
  typedef ptrdiff_t difference_type;

template <class T, size_t Count> struct array {
  T elements[Count > 0 ? Count : 1];

  typedef T value_type, &reference, *pointer, *iterator;
  typedef const T &const_reference, *const_pointer, *const_iterator;
  HIPSHIFT_ELEMENTS(const T)
  constexpr const T *data() const { return elements; }
  constexpr const T *cbegin() const { return begin(); }
  constexpr const T *cend() const { return end(); }
  constexpr const T &at(size_t index) const {
    return index < Count ? elements[index] : (__builtin_trap(), front());
  }
  constexpr size_t size() const { return Count; }
  constexpr size_t max_size() const { return Count; }

#if __cplusplus >= 201402L
#define HIPSHIFT_CHANGES constexpr
#else
#define HIPSHIFT_CHANGES HIPSHIFT_ANYWHERE
#endif
  HIPSHIFT_CHANGES T *data() { return elements; }
  HIPSHIFT_CHANGES T &operator[](size_t index) { return elements[index]; }
  HIPSHIFT_CHANGES T &at(size_t index) {
    return const_cast<T &>(static_cast<const array *>(this)->at(index));
  }
  HIPSHIFT_CHANGES T &front() { return elements[0]; }
  HIPSHIFT_CHANGES T &back() { return elements[Count - 1]; }
  HIPSHIFT_CHANGES T *begin() { return elements; }
  HIPSHIFT_CHANGES T *end() { return elements + Count; }
  HIPSHIFT_CHANGES void fill(const T &value) {
    for (T &element : *this)
      element = value;
  }
  HIPSHIFT_ANYWHERE void swap(array &other) { std::swap(elements, other.elements); }

  friend HIPSHIFT_CHANGES bool operator==(const array &a, const array &b) {
    for (size_t index = 0; index < Count; ++index)
      if (!(a[index] == b[index]))
        return false;
    return true;
  }
  friend HIPSHIFT_CHANGES bool operator<(const array &a, const array &b) {
    for (size_t index = 0; index < Count; ++index)
      if (a[index] < b[index] || b[index] < a[index])
        return a[index] < b[index];
    return false;
  }
#undef HIPSHIFT_CHANGES
  friend constexpr bool operator!=(const array &a, const array &b) { return !(a == b); }
  friend constexpr bool operator>(const array &a, const array &b) { return b < a; }
  friend constexpr bool operator<=(const array &a, const array &b) { return !(b < a); }
  friend constexpr bool operator>=(const array &a, const array &b) { return !(a < b); }
};

using ::std::get;
template <size_t Index, class T, size_t Count> constexpr T &get(array<T, Count> &of) {
  return of.elements[Index];
}
template <size_t Index, class T, size_t Count> constexpr const T &get(const array<T, Count> &of) {
  return of.elements[Index];
}
template <size_t Index, class T, size_t Count> constexpr T &&get(array<T, Count> &&of) {
  return static_cast<T &&>(of.elements[Index]);
}

constexpr size_t dynamic_extent = size_t(-1);

template <size_t Extent> struct span_size {
  constexpr span_size(size_t) {}
  constexpr size_t size() const { return Extent; }
};
template <> struct span_size<dynamic_extent> {
  constexpr span_size(size_t count) : count_(count) {}
  constexpr size_t size() const { return count_; }
  size_t count_;
};

template <class T> struct span_start {
  T *start_;
};

template <class T, size_t Extent = dynamic_extent> class span : span_start<T>, span_size<Extent> {
  template <class Range, class Element = typename remove_pointer<decltype(declval<Range>().data())>::type>
  using if_range = typename enable_if<is_convertible<Element (*)[], T (*)[]>::value>::type;

public:
  typedef T element_type, &reference, *pointer, *iterator;
  typedef typename remove_cv<T>::type value_type;
  static constexpr size_t extent = Extent;

  constexpr span() : span(nullptr, 0) {}
  constexpr span(T *start, size_t count) : span_start<T>{start}, span_size<Extent>(count) {}
  template <class End, class = typename enable_if<is_pointer<End>::value>::type>
  constexpr span(T *start, End end) : span(start, size_t(end - start)) {}
  template <size_t Count> constexpr span(T (&elements)[Count]) : span(elements, Count) {}
  template <class Range, class = if_range<Range &>>
  constexpr span(Range &&range) : span(range.data(), size_t(range.size())) {}

  using span_size<Extent>::size;
  HIPSHIFT_ELEMENTS(T)
  constexpr T *data() const { return this->start_; }
  constexpr size_t size_bytes() const { return size() * sizeof(T); }
  constexpr span<T> first(size_t count) const { return subspan(0, count); }
  constexpr span<T> last(size_t count) const { return subspan(size() - count); }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {data() + offset, count == dynamic_extent ? size() - offset : count};
  }
  template <size_t Count> constexpr span<T, Count> first() const { return first(Count); }
  template <size_t Count> constexpr span<T, Count> last() const { return last(Count); }
  template <size_t Offset, size_t Count = dynamic_extent>
  constexpr span<T, Count == dynamic_extent && Extent != dynamic_extent ? Extent - Offset : Count>
  subspan() const {
    return subspan(Offset, Count);
  }
};
#undef HIPSHIFT_ELEMENTS

#if __cplusplus >= 201703L
template <class T, class... Rest> array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;
template <class T, size_t Count> span(T (&)[Count]) -> span<T, Count>;
template <class T, size_t Count> span(array<T, Count> &) -> span<T, Count>;
template <class T, size_t Count> span(const array<T, Count> &) -> span<const T, Count>;
template <class Range> span(Range &&) -> span<remove_pointer_t<decltype(declval<Range &>().data())>>;

template <class T, size_t Extent> HIPSHIFT_ANYWHERE span<const byte> as_bytes(span<T, Extent> of) {
  return {reinterpret_cast<const byte *>(of.data()), of.size_bytes()};
}
template <class T, size_t Extent> HIPSHIFT_ANYWHERE span<byte> as_writable_bytes(span<T, Extent> of) {
  return {reinterpret_cast<byte *>(of.data()), of.size_bytes()};
}
#endif

} // namespace std
} // namespace cuda
} // namespace hipshift

namespace std {
template <class T, size_t Count>
struct tuple_size<hipshift::cuda::std::array<T, Count>> : integral_constant<size_t, Count> {};
template <size_t Index, class T, size_t Count>
struct tuple_element<Index, hipshift::cuda::std::array<T, Count>> {
  typedef T type;
};
} // namespace std

#endif

#endif
