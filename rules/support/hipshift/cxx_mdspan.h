/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::std::mdspan with the standard's three layouts.
 */
#ifndef HIPSHIFT_CXX_MDSPAN_H
#define HIPSHIFT_CXX_MDSPAN_H

#include "cxx_arrays.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/mdspan>
#else

#if __cplusplus >= 201703L

namespace hipshift {
namespace cuda {
namespace std {

template <class Index, size_t... Static> class extents {
public:
  typedef Index index_type;
  typedef make_unsigned_t<Index> size_type;
  typedef size_t rank_type;

  static constexpr size_t rank() { return sizeof...(Static); }
  static constexpr size_t rank_dynamic() { return (0 + ... + (Static == dynamic_extent)); }
  static constexpr size_t static_extent(size_t dimension) {
    return array<size_t, rank()>{Static...}[dimension];
  }

  constexpr extents() = default;
  /* All the extents, or only the dynamic ones. */
  template <class T, size_t Count> constexpr extents(const array<T, Count> &given) {
    for (size_t dimension = 0, next = 0; dimension < rank(); ++dimension)
      if (static_extent(dimension) == dynamic_extent) {
        dynamic_[next] = Index(given[Count == rank() ? dimension : next]);
        ++next;
      }
  }
  template <class... Sizes, class = enable_if_t<(is_convertible_v<Sizes, Index> && ...)>>
  constexpr explicit extents(Sizes... sizes) : extents(array<Index, sizeof...(Sizes)>{Index(sizes)...}) {}
  template <class Other, size_t... Others>
  constexpr extents(const extents<Other, Others...> &other) : extents(other.all()) {}

  constexpr Index extent(size_t dimension) const { return all()[dimension]; }
  constexpr array<Index, sizeof...(Static)> all() const {
    size_t next = 0;
    return {(Static == dynamic_extent ? dynamic_[next++] : Index(Static))...};
  }
  friend constexpr bool operator==(const extents &a, const extents &b) { return a.all() == b.all(); }
  friend constexpr bool operator!=(const extents &a, const extents &b) { return !(a == b); }

private:
  array<Index, (0 + ... + (Static == dynamic_extent))> dynamic_{};
};

template <class> constexpr size_t is_dynamic = dynamic_extent;
template <class Index, size_t... Dimensions>
extents<Index, (Dimensions | dynamic_extent)...> all_dynamic(index_sequence<Dimensions...>);
template <class Index, size_t Rank>
using dextents = decltype(all_dynamic<Index>(make_index_sequence<Rank>()));
template <size_t Rank, class Index = size_t> using dims = dextents<Index, Rank>;
template <class... Sizes> extents(Sizes...) -> extents<size_t, is_dynamic<Sizes>...>;

/* What follows from a mapping's strides. */
template <class Mapping, class Extents> class strided {
public:
  typedef Extents extents_type;
  typedef typename Extents::index_type index_type;

  constexpr strided(const Extents &sizes = {}) : sizes_(sizes) {}
  constexpr const Extents &extents() const { return sizes_; }
  template <class... Indices> constexpr index_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Extents::rank());
    index_type offset = 0;
    size_t dimension = 0;
    ((offset += index_type(indices) * step(dimension++)), ...);
    return offset;
  }
  constexpr index_type elements(size_t first = 0, size_t end = Extents::rank()) const {
    return first >= end ? 1 : sizes_.extent(first) * elements(first + 1, end);
  }
  constexpr index_type required_span_size() const {
    index_type last = 0;
    for (size_t dimension = 0; dimension < Extents::rank(); ++dimension)
      last += (sizes_.extent(dimension) - 1) * step(dimension);
    return elements() == 0 ? 0 : last + 1;
  }
  constexpr bool is_exhaustive() const { return required_span_size() == elements(); }

private:
  constexpr index_type step(size_t dimension) const {
    return static_cast<const Mapping *>(this)->stride(dimension);
  }
  Extents sizes_;
};

template <bool RowMajor> struct dense_layout {
  template <class Extents> struct mapping : strided<mapping<Extents>, Extents> {
    typedef dense_layout layout_type;
    constexpr mapping(const Extents &sizes = {}) : strided<mapping, Extents>(sizes) {}
    template <class Other>
    constexpr mapping(const mapping<Other> &other) : mapping(Extents(other.extents())) {}
    constexpr typename Extents::index_type stride(size_t dimension) const {
      return RowMajor ? this->elements(dimension + 1) : this->elements(0, dimension);
    }
  };
};
typedef dense_layout<true> layout_right;
typedef dense_layout<false> layout_left;

struct layout_stride {
  template <class Extents> class mapping : public strided<mapping<Extents>, Extents> {
    typedef array<typename Extents::index_type, Extents::rank()> Strides;
    Strides strides_{};

  public:
    typedef layout_stride layout_type;
    constexpr mapping() = default;
    template <class Given>
    constexpr mapping(const Extents &sizes, const Given &strides) : strided<mapping, Extents>(sizes) {
      for (size_t dimension = 0; dimension < Extents::rank(); ++dimension)
        strides_[dimension] = strides[dimension];
    }
    template <class Other, class = typename Other::layout_type>
    constexpr mapping(const Other &other) : strided<mapping, Extents>(other.extents()) {
      for (size_t dimension = 0; dimension < Extents::rank(); ++dimension)
        strides_[dimension] = other.stride(dimension);
    }
    constexpr typename Extents::index_type stride(size_t dimension) const { return strides_[dimension]; }
    constexpr Strides strides() const { return strides_; }
  };
};

template <class T> struct default_accessor {
  typedef T element_type, &reference, *data_handle_type;
  typedef default_accessor offset_policy;
  constexpr T &access(T *start, size_t index) const { return start[index]; }
  constexpr T *offset(T *start, size_t index) const { return start + index; }
};

template <class T, class Extents, class Layout = layout_right, class Accessor = default_accessor<T>>
class mdspan {
public:
  typedef T element_type;
  typedef remove_cv_t<T> value_type;
  typedef Extents extents_type;
  typedef Layout layout_type;
  typedef Accessor accessor_type;
  typedef typename Layout::template mapping<Extents> mapping_type;
  typedef typename Extents::index_type index_type;
  typedef typename Extents::size_type size_type;
  typedef typename Accessor::data_handle_type data_handle_type;
  typedef typename Accessor::reference reference;

  constexpr mdspan() = default;
  constexpr mdspan(data_handle_type start, const mapping_type &mapping, const Accessor &accessor = {})
      : start_(start), mapping_(mapping), accessor_(accessor) {}
  constexpr mdspan(data_handle_type start, const Extents &sizes) : mdspan(start, mapping_type(sizes)) {}
  template <class Size, size_t Count>
  constexpr mdspan(data_handle_type start, const array<Size, Count> &sizes) : mdspan(start, Extents(sizes)) {}
  template <class... Sizes, class = enable_if_t<(is_convertible_v<Sizes, index_type> && ...)>>
  constexpr explicit mdspan(data_handle_type start, Sizes... sizes) : mdspan(start, Extents(sizes...)) {}
  template <class Other, class... Rest, class = enable_if_t<is_convertible_v<Other (*)[], T (*)[]>>>
  constexpr mdspan(const mdspan<Other, Rest...> &other)
      : mdspan(other.data_handle(), mapping_type(other.mapping())) {}

  template <class... Indices> constexpr reference operator()(Indices... indices) const {
    return accessor_.access(start_, mapping_(indices...));
  }
  constexpr reference operator[](index_type index) const { return (*this)(index); }
  template <class Index> constexpr reference operator[](const array<Index, Extents::rank()> &indices) const {
    return at(indices, make_index_sequence<rank()>());
  }

  static constexpr size_t rank() { return Extents::rank(); }
  static constexpr size_t rank_dynamic() { return Extents::rank_dynamic(); }
  static constexpr size_t static_extent(size_t dimension) { return Extents::static_extent(dimension); }
  constexpr const Extents &extents() const { return mapping_.extents(); }
  constexpr index_type extent(size_t dimension) const { return extents().extent(dimension); }
  constexpr index_type stride(size_t dimension) const { return mapping_.stride(dimension); }
  constexpr size_type size() const { return layout_right::mapping<Extents>(extents()).elements(); }
  constexpr bool empty() const { return size() == 0; }
  constexpr bool is_exhaustive() const { return mapping_.is_exhaustive(); }
  constexpr const data_handle_type &data_handle() const { return start_; }
  constexpr const mapping_type &mapping() const { return mapping_; }
  constexpr const Accessor &accessor() const { return accessor_; }

private:
  template <class Indices, size_t... Dimensions>
  constexpr reference at(const Indices &indices, index_sequence<Dimensions...>) const {
    return (*this)(indices[Dimensions]...);
  }

  data_handle_type start_{};
  mapping_type mapping_{};
  [[no_unique_address]] Accessor accessor_{};
};

template <class T, class... Sizes, class = enable_if_t<(is_convertible_v<Sizes, size_t> && ...)>>
mdspan(T *, Sizes...) -> mdspan<T, dextents<size_t, sizeof...(Sizes)>>;
template <class T, class Index, size_t... Static>
mdspan(T *, const extents<Index, Static...> &) -> mdspan<T, extents<Index, Static...>>;
template <class T, class Mapping>
mdspan(T *, const Mapping &) -> mdspan<T, typename Mapping::extents_type, typename Mapping::layout_type>;

} // namespace std
} // namespace cuda
} // namespace hipshift

#endif

#endif

#endif
