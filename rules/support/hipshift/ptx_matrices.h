/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX's instructions for tensor cores.
 */
#ifndef HIPSHIFT_PTX_MATRICES_H
#define HIPSHIFT_PTX_MATRICES_H

#if defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)

#include "matrix_product.h"
#include "ptx_memory.h"

namespace hipshift {
namespace ptx {

template <class T> struct sum_element {
  typedef T type;
};
/* Sums of halves come in pairs. */
template <> struct sum_element<uint32_t> {
  typedef _Float16 type;
};
template <class Vector> using sum_of = typename sum_element<decltype(+Vector()[0])>::type;
namespace format = matrix;

/* The shape follows from the sizes of the operands. */
template <class Left, class Right, class D, class A, class B, class C>
HIPSHIFT_PTX D mma(A a, B b, C c, bool saturates = false) {
  constexpr int rows = sizeof a / sizeof b, steps = sizeof b / sizeof(typename Left::word);
  sum_of<C> addends[2 * rows];
  sum_of<D> sums[2 * rows];
  __builtin_memcpy(addends, &c, sizeof c);
  matrix::multiply_add<Left, Right, rows, 1, steps>(sums, &a, &b, addends, saturates);
  D d;
  __builtin_memcpy(&d, sums, sizeof d);
  return d;
}

HIPSHIFT_PTX uint32_t movmatrix(uint32_t pair) {
  const unsigned source = lane_id() % 4 * 8 + lane_id() / 8, shift = lane_id() / 4 % 2 * 16;
  return (shfl_sync(~0u, pair, source) >> shift & 0xffff) | shfl_sync(~0u, pair, source + 4) >> shift << 16;
}

/* Lane 8m + r has the address of row r of matrix m. This is that of the caller's pair of elements. */
HIPSHIFT_PTX char *pair_of(char *own_row, int matrix) {
  return in_shared(shfl_sync(~0u, uint32_t(shared_offset(uint64_t(own_row))), 8 * matrix + lane_id() / 4),
                   lane_id() % 4 * 4);
}

template <class Pairs> HIPSHIFT_PTX Pairs ldmatrix(char *own_row, bool transposes) {
  vec<uint32_t, sizeof(Pairs) / 4> pairs;
  syncwarp();
  HIPSHIFT_EACH(index, int(sizeof pairs / 4), 1) {
    const uint32_t pair = ld<uint32_t>(pair_of(own_row, index));
    pairs[index] = transposes ? movmatrix(pair) : pair;
  }
  return as<Pairs>(pairs);
}

template <class Pairs> HIPSHIFT_PTX void stmatrix(char *own_row, Pairs given, bool transposes) {
  const auto pairs = as<vec<uint32_t, sizeof given / 4>>(given);
  HIPSHIFT_EACH(index, int(sizeof given / 4), 1)
  st<uint32_t>(pair_of(own_row, index), transposes ? movmatrix(pairs[index]) : pairs[index]);
  syncwarp();
}

template <int Fraction> HIPSHIFT_PTX uint16_t cvt_to_bytes(float high, float low) {
  return byte_float<Fraction>::encode(high, true) << 8 | byte_float<Fraction>::encode(low, true);
}
template <int Fraction> HIPSHIFT_PTX uint16_t cvt_to_bytes(f16x2 pair) {
  return cvt_to_bytes<Fraction>(pair[1], pair[0]);
}
template <int Fraction> HIPSHIFT_PTX f16x2 cvt_from_bytes(uint16_t pair) {
  return f16x2{_Float16(byte_float<Fraction>::decode(pair)),
               _Float16(byte_float<Fraction>::decode(pair >> 8))};
}

} // namespace ptx
} // namespace hipshift

#endif

#endif
