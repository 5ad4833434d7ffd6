/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * nvcuda::wmma for warps of 32 lanes. A fragment has the elements that it has on an H100, in the same order.
 */
#ifndef HIPSHIFT_MMA_H
#define HIPSHIFT_MMA_H

#include "bfloat16.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__HIPCC__)
#include <mma.h>
#elif defined(__HIPCC__)

#include "ptx_matrices.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}
namespace experimental {
namespace precision {
struct s4;
struct u4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

} // namespace wmma
} // namespace nvcuda

namespace hipshift {
namespace matrix {

using std::conditional;
using std::integral_constant;
using std::is_same;

/* What a fragment's array is made of, and the size of one element. */
template <class Stored, class Format, int Bits = 8 * sizeof(Stored)> struct stored_as {
  typedef Stored stored;
  typedef Format format;
  enum { bits = Bits, per_word = Bits < 32 ? 32 / Bits : 1 };
};
template <class T> struct element : stored_as<T, void> {};
template <> struct element<__half> : stored_as<__half, f16> {};
template <> struct element<__hip_bfloat16> : stored_as<__hip_bfloat16, bf16> {};
template <> struct element<signed char> : stored_as<signed char, s8> {};
template <> struct element<unsigned char> : stored_as<unsigned char, u8> {};
template <> struct element<double> : stored_as<double, f64> {};
template <> struct element<nvcuda::wmma::precision::tf32> : stored_as<float, tf32> {};
template <> struct element<nvcuda::wmma::experimental::precision::s4> : stored_as<int, s4, 4> {};
template <> struct element<nvcuda::wmma::experimental::precision::u4> : stored_as<unsigned, u4, 4> {};
template <> struct element<nvcuda::wmma::experimental::precision::b1> : stored_as<unsigned, b1_xor, 1> {};

template <class T, class Bits> HIPSHIFT_PTX T repeated(T value, Bits) { return value; }
template <class T> HIPSHIFT_PTX T repeated(T value, std::integral_constant<int, 4>) {
  return (value & 15) * 0x11111111u;
}
template <class T> HIPSHIFT_PTX T repeated(T value, std::integral_constant<int, 1>) {
  return (value & 1) * ~0u;
}

/* A product of 8 by 32 is done as its transpose. */
template <class Use, int M, int N, int K, class T> struct layout {
  typedef typename element<T>::stored stored;
  enum : int {
    is_sum = std::is_same<Use, nvcuda::wmma::accumulator>::value,
    is_a = std::is_same<Use, nvcuda::wmma::matrix_a>::value,
    is_left = is_a != (M < N),
    lines_are_rows = is_sum ? M >= N : is_a,
    rows = (M < N ? N : M) / 8,
    columns = (M < N ? M : N) / 8,
    per_word = element<T>::per_word,
    per_stored = 8 * sizeof(stored) / element<T>::bits,
    steps = is_sum ? 1 : K / 4 / per_word,
    distinct = is_sum ? 2 * rows * columns : (is_left ? rows : columns) * steps * per_word / per_stored,
    count = !is_sum && std::is_same<T, __half>::value ? 16 : distinct
  };

  /* Of x[index], in memory that has the fragment's lines one after another, or else the lines across them. */
  static HIPSHIFT_PTX size_t place(int index, unsigned stride, bool is_by_rows) {
    const int pair = rows > 1 ? 2 : 1, word = index * per_stored / per_word;
    const int tile = is_sum    ? index / 2 % rows
                     : is_left ? word / pair / steps * pair + word % pair
                               : word / steps;
    const int step = (is_left ? word / pair : word) % steps;
    const unsigned line = tile * 8 + lane_id() / 4;
    const unsigned along = is_sum ? index / 2 / rows * 8 + lane_id() % 4 * 2 + index % 2
                                  : (step * 4 + lane_id() % 4) * per_word + index * per_stored % per_word;
    return (bool(lines_are_rows) == is_by_rows ? line * stride + along : along * stride + line) / per_stored;
  }

  static HIPSHIFT_PTX void load(stored *x, const void *start, unsigned stride, bool is_by_rows) {
    // CUDA asks for this alignment, and it lets neighbours be loaded together.
    __builtin_assume(stride % (sizeof(stored) < 4 ? 4 / sizeof(stored) : 1) == 0);
    const stored *const elements = static_cast<const stored *>(__builtin_assume_aligned(start, 4));
    syncwarp();
    HIPSHIFT_EACH(index, count, 1)
    x[index] = index < distinct ? elements[place(index, stride, is_by_rows)] : x[index % distinct];
  }
};

} // namespace matrix
} // namespace hipshift

namespace nvcuda {
namespace wmma {

template <class Use, int M, int N, int K, class T, class Layout = void> class fragment {
  typedef hipshift::matrix::layout<Use, M, N, K, T> layout;

public:
  typedef typename layout::stored storage_element_type;
  typedef typename hipshift::matrix::conditional<layout::per_stored == 1, storage_element_type, T>::type
      element_type;
  enum { num_storage_elements = layout::count, num_elements = layout::count * layout::per_stored };

  alignas(4) alignas(storage_element_type) storage_element_type x[num_storage_elements];
};

template <class Use, int M, int N, int K, class T, class Layout>
HIPSHIFT_PTX void fill_fragment(fragment<Use, M, N, K, T, Layout> &filled,
                                const typename hipshift::matrix::element<T>::stored &value) {
  HIPSHIFT_EACH(index, filled.num_storage_elements, 1)
  filled.x[index] = hipshift::matrix::repeated(
      value, hipshift::matrix::integral_constant<int, hipshift::matrix::element<T>::bits>());
}

template <class Use, int M, int N, int K, class T, class Layout>
HIPSHIFT_PTX void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &loaded, const void *start,
                                   unsigned stride) {
  hipshift::matrix::layout<Use, M, N, K, T>::load(loaded.x, start, stride,
                                                  hipshift::matrix::is_same<Layout, row_major>::value);
}

template <int M, int N, int K, class T>
HIPSHIFT_PTX void load_matrix_sync(fragment<accumulator, M, N, K, T> &loaded, const void *start,
                                   unsigned stride, layout_t order) {
  hipshift::matrix::layout<accumulator, M, N, K, T>::load(loaded.x, start, stride, order == mem_row_major);
}

template <int M, int N, int K, class T>
HIPSHIFT_PTX void store_matrix_sync(T *start, const fragment<accumulator, M, N, K, T> &stored,
                                    unsigned stride, layout_t order) {
  HIPSHIFT_EACH(index, stored.num_elements, 1)
  start[hipshift::matrix::layout<accumulator, M, N, K, T>::place(index, stride, order == mem_row_major)] =
      stored.x[index];
  hipshift::syncwarp();
}

template <class Chosen = void, int M, int N, int K, class T, class LayoutA, class LayoutB, class Result,
          class Addend>
HIPSHIFT_PTX void mma_sync(fragment<accumulator, M, N, K, Result> &d,
                           const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                           const fragment<matrix_b, M, N, K, T, LayoutB> &b,
                           const fragment<accumulator, M, N, K, Addend> &c, bool saturates = false) {
  using namespace hipshift::matrix;
  typedef
      typename conditional<is_same<Chosen, void>::value, typename element<T>::format, Chosen>::type Format;
  typedef layout<matrix_a, M, N, K, T> shape;
  multiply_add<Format, Format, shape::rows, shape::columns, shape::steps>(d.x, M < N ? b.x : a.x,
                                                                          M < N ? a.x : b.x, c.x, saturates);
}

template <class Sums, class A, class B>
HIPSHIFT_PTX void bmma_sync(Sums &d, const A &a, const B &b, const Sums &c,
                            experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                            experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpXOR)
    mma_sync(d, a, b, c);
  else
    mma_sync<hipshift::matrix::b1_and>(d, a, b, c);
}

HIPSHIFT_PTX float __float_to_tf32(float value) { return __uint_as_float(hipshift::ptx::to_tf32(value)); }

} // namespace wmma
} // namespace nvcuda

#endif

#endif
