/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUB's radix sort takes a key apart into a tuple of references. hipCUB's wants rocPRIM's tuple.
 */
#ifndef HIPSHIFT_DECOMPOSER_H
#define HIPSHIFT_DECOMPOSER_H

#include "cxx_tuple.h"

#ifdef __HIP_PLATFORM_NVIDIA__

namespace hipshift {
template <class Given> __host__ __device__ Given decomposer(Given given) { return given; }
} // namespace hipshift

#elif defined(__HIPCC__)

#include <rocprim/types/tuple.hpp>

namespace hipshift {

template <class Given> struct rocprim_decomposer {
  Given given;

  template <class... Parts, size_t... Indices>
  static __host__ __device__ rocprim::tuple<Parts...> convert(const std::tuple<Parts...> &parts,
                                                              std::index_sequence<Indices...>) {
    return rocprim::tuple<Parts...>(std::get<Indices>(parts)...);
  }
  template <class Key> __host__ __device__ auto operator()(Key &key) const {
    return convert(given(key), std::make_index_sequence<std::tuple_size<decltype(given(key))>::value>());
  }
};

template <class Given> __host__ __device__ rocprim_decomposer<Given> decomposer(Given given) {
  return {given};
}

} // namespace hipshift

#endif

#endif
