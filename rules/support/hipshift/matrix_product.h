/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * A warp's matrix product, with its operands and sums where NVIDIA's tensor cores have them.
 *
 * The matrices are made of tiles of 8 by 8 sums. Lane 4g + t has, of each tile, a quarter of the left
 * operand's row g and of the right operand's column g, and the sums 2t and 2t + 1 of row g. AMD's
 * instructions want other lanes to have them, so they are permuted on the way in and out.
 */
#ifndef HIPSHIFT_MATRIX_PRODUCT_H
#define HIPSHIFT_MATRIX_PRODUCT_H

#include "matrix_formats.h"

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"

namespace hipshift {
namespace matrix {

#define HIPSHIFT_EACH(index, count, step)                                                                    \
  _Pragma("unroll") for (int index = 0; index < (count); index += (step))

template <class T, int Tiles, int Steps> struct operand {
  T word[Tiles][Steps];
};
template <class T, int Rows, int Columns> struct tiles {
  T sum[Columns][Rows][2];
};

/* Needs only the lanes of the caller's warp. */
template <class Format, class T, int Rows, int Columns, int Steps>
HIPSHIFT_PTX tiles<typename Format::sum, Rows, Columns> by_shuffles(const operand<T, Rows, Steps> &a,
                                                                    const operand<T, Columns, Steps> &b) {
  tiles<typename Format::sum, Rows, Columns> result = {};
  const unsigned own_row = wave_lane() & ~3u, own_columns = (wave_lane() & 32) + wave_lane() % 4 * 8;
#pragma nounroll
  for (unsigned quarter = 0; quarter < 4; ++quarter)
    HIPSHIFT_EACH(step, Steps, 1) HIPSHIFT_EACH(column, 2 * Columns, 1) {
      const T right = read_wave_lane(b.word[column / 2][step], own_columns + column % 2 * 4 + quarter);
      HIPSHIFT_EACH(row, Rows, 1) {
        typename Format::sum &sum = result.sum[column / 2][row][column % 2];
        sum = Format::dot(read_wave_lane(a.word[row][step], own_row + quarter), right, sum);
      }
    }
  return result;
}

#ifdef HIPSHIFT_WMMA

/* Even lanes send `first` and odd ones `second`, so that one permutation serves two tiles. */
template <class T> HIPSHIFT_PTX T either(bool takes_second, T first, T second, unsigned source) {
  return read_wave_lane(takes_second ? second : first, source);
}

/* One instruction multiplies a tile of columns with two tiles of rows. */
template <class Format, class T, int Rows, int Columns, int Steps>
HIPSHIFT_PTX tiles<typename Format::sum, Rows, Columns> by_instructions(const operand<T, Rows, Steps> &a,
                                                                        const operand<T, Columns, Steps> &b) {
  constexpr int quarters = HIPSHIFT_WMMA == 11 ? 4 : 2, words = Format::words;
  const unsigned lane = wave_lane(), line = lane % 16, first = quarters == 4 ? 0 : lane / 16 * 2;
  const unsigned column_here = quarters == 4 ? line % 2 * 4 + line / 2 % 4 : line / 8 * 4 + line % 4;
  const bool is_odd = lane % 2 != 0, is_lower = line >= 8;
  tiles<typename Format::sum, Rows, Columns> result;
  HIPSHIFT_EACH(column, Columns, 1) HIPSHIFT_EACH(row, Rows, 2) {
    typename Format::sums sums = {};
    HIPSHIFT_EACH(step, Steps, words) {
      typename Format::operand left = {}, right = {};
      HIPSHIFT_EACH(word, words, 1) HIPSHIFT_EACH(quarter, quarters, 2) if (step + word < Steps) {
        const T upper = a.word[row][step + word], lower = a.word[(row + 1) % Rows][step + word];
        const unsigned source = line % 8 * 4 + first + quarter;
        const T near = either(is_odd, upper, lower, source + is_lower);
        const T far = either(!is_odd, upper, lower, source + !is_lower);
        left[quarter * words + word] = is_lower ? far : near;
        left[(quarter + 1) * words + word] = is_lower ? near : far;
        HIPSHIFT_EACH(next, 2, 1)
        right[(quarter + next) * words + word] =
            read_wave_lane(b.word[column][step + word], column_here * 4 + first + quarter + next);
      }
      sums = Format::instruction(right, left, sums);
    }
    HIPSHIFT_EACH(which, 2, 1) {
      const unsigned source = lane % 4 / 2 * 16 + lane / 4;
      const typename Format::sum low = sums[which], high = sums[2 + which];
      const auto near = either(is_lower, low, high, source + (is_odd ? 8 : 0));
      const auto far = either(!is_lower, low, high, source + (is_odd ? 0 : 8));
      result.sum[column][(row + 1) % Rows][which] = is_odd ? near : far;
      result.sum[column][row][which] = is_odd ? far : near;
    }
  }
  return result;
}

#else

/* One instruction multiplies one tile for each of the wavefront's two warps, in the diagonal quarters of its
 * square. No sum mixes the warps' numbers, so a NaN in one cannot reach the other. */
template <class Format, class T, int Rows, int Columns, int Steps>
HIPSHIFT_PTX tiles<typename Format::sum, Rows, Columns> by_instructions(const operand<T, Rows, Steps> &a,
                                                                        const operand<T, Columns, Steps> &b) {
  constexpr int words = Format::words;
  const unsigned lane = wave_lane(), line = lane % 16, quarter = lane / 16;
  const unsigned place = sizeof(T) == 8 ? line / 4 : line % 4, pair = sizeof(T) == 8 ? line % 4 : line / 4;
  const unsigned left_source = line * 4 + quarter;
  const unsigned right_source = place / 2 * 32 + pair * 8 + place % 2 * 4 + quarter;
  tiles<typename Format::sum, Rows, Columns> result;
  HIPSHIFT_EACH(column, Columns, 1) HIPSHIFT_EACH(row, Rows, 1) {
    typename Format::sums sums = {};
    HIPSHIFT_EACH(step, Steps, words) {
      typename Format::operand left = {}, right = {};
      HIPSHIFT_EACH(word, words, 1) if (step + word < Steps) {
        left[word] = read_wave_lane(a.word[row][step + word], left_source);
        right[word] = read_wave_lane(b.word[column][step + word], right_source);
      }
      sums = Format::instruction(right, left, sums);
    }
    HIPSHIFT_EACH(which, 2, 1)
    result.sum[column][row][which] = read_wave_lane<typename Format::sum>(
        line < 8 ? sums[which] : sums[2 + which], lane % 4 * 16 + lane / 4);
  }
  return result;
}

#endif

template <class Format, int Tiles, int Steps>
HIPSHIFT_PTX operand<uint32_t, Tiles, Steps * 16 / Format::bits>
as_halves(const operand<uint32_t, Tiles, Steps> &given) {
  constexpr int pairs = 16 / Format::bits;
  operand<uint32_t, Tiles, Steps * pairs> halves;
  HIPSHIFT_EACH(tile, Tiles, 1) HIPSHIFT_EACH(step, Steps * pairs, 1) {
    const uint32_t elements = given.word[tile][step / pairs] >> (step % pairs * 2 * Format::bits);
    halves.word[tile][step] = as<uint32_t>(
        ptx::f16x2{_Float16(Format::value(elements)), _Float16(Format::value(elements >> Format::bits))});
  }
  return halves;
}

template <class Format> struct is_widened : std::false_type {};
template <int Bits, bool Signed> struct is_widened<small_integer<Bits, Signed>> : std::true_type {};
template <int Fraction> struct is_widened<small_float<Fraction>> : std::true_type {};

template <class Left, class Right, class T, int Rows, int Columns, int Steps>
HIPSHIFT_PTX tiles<typename Left::sum, Rows, Columns> product(const operand<T, Rows, Steps> &a,
                                                              const operand<T, Columns, Steps> &b) {
  if constexpr (is_widened<Left>::value || is_widened<Right>::value) {
    const tiles<float, Rows, Columns> sums = product<f16, f16>(as_halves<Left>(a), as_halves<Right>(b));
    tiles<typename Left::sum, Rows, Columns> result;
    HIPSHIFT_EACH(column, Columns, 1)
    HIPSHIFT_EACH(row, 2 * Rows, 1)
    result.sum[column][row / 2][row % 2] = typename Left::sum(sums.sum[column][row / 2][row % 2]);
    return result;
  } else {
    // A matrix instruction reads and writes all of a wavefront's lanes, also those that are elsewhere.
    if constexpr (Left::words > 0)
      if (__builtin_expect(__builtin_amdgcn_wavefrontsize() == 32 || __builtin_amdgcn_read_exec() == ~0ull,
                           1))
        return by_instructions<Left>(a, b);
    return by_shuffles<Left>(a, b);
  }
}

HIPSHIFT_PTX int plus(int sum, int addend, bool saturates) {
  return saturates ? __builtin_elementwise_add_sat(sum, addend) : int(0u + sum + addend);
}
template <class T> HIPSHIFT_PTX T plus(T sum, T addend, bool) { return sum + addend; }

/* d = a * b + c, on the registers of an `mma` or of fragments. The left operand's take two tiles in turn. */
template <class Left, class Right, int Rows, int Columns, int Steps, class Result, class Addend>
HIPSHIFT_PTX void multiply_add(Result *d, const void *a, const void *b, const Addend *c, bool saturates) {
  typedef typename Left::word T;
  constexpr int pair = Rows > 1 ? 2 : 1;
  operand<T, Rows, Steps> left;
  operand<T, Columns, Steps> right;
  HIPSHIFT_EACH(index, Rows * Steps, 1)
  __builtin_memcpy(&left.word[index / pair / Steps * pair + index % pair][index / pair % Steps],
                   static_cast<const char *>(a) + index * sizeof(T), sizeof(T));
  __builtin_memcpy(&right, b, sizeof right);
  const tiles<typename Left::sum, Rows, Columns> sums = product<Left, Right>(left, right);
  HIPSHIFT_EACH(index, 2 * Rows * Columns, 1)
  d[index] = Result(plus(sums.sum[index / 2 / Rows][index / 2 % Rows][index % 2],
                         static_cast<typename Left::sum>(c[index]), saturates));
}

} // namespace matrix
} // namespace hipshift

#pragma clang diagnostic pop

#endif
