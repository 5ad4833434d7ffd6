/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The formats that tensor cores multiply. Each says how to add up the products within one register, and which
 * of the chip's matrix instructions does that for a square of 16 by 16.
 */
#ifndef HIPSHIFT_MATRIX_FORMATS_H
#define HIPSHIFT_MATRIX_FORMATS_H

#include "byte_floats.h"
#include "ptx_registers.h"

#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx90a__)
#define HIPSHIFT_MFMA
#elif defined(__GFX11__)
#define HIPSHIFT_WMMA 11
#elif defined(__gfx1200__) || defined(__gfx1201__)
#define HIPSHIFT_WMMA 12
#endif

namespace hipshift {
namespace matrix {

using ptx::as;
using ptx::vec;

/* An instruction takes `Words` of a lane's registers; none if the chip has no such instruction. */
template <class Word, class Sum, int Words> struct format {
  typedef Word word;
  typedef Sum sum;
  enum { words = Words };
#ifdef HIPSHIFT_WMMA
  typedef vec<Word, (Words > 0 ? Words : 1) * (HIPSHIFT_WMMA == 11 ? 4 : 2)> operand;
  typedef vec<Sum, 8> sums;
#else
  typedef vec<Word, (Words > 0 ? Words : 1)> operand;
  typedef vec<Sum, 4> sums;
#endif
};

#define HIPSHIFT_INSTRUCTION(call)                                                                           \
  static HIPSHIFT_PTX sums instruction(operand a, operand b, sums c) { return call; }
#define HIPSHIFT_OPERANDS(T) as<vec<T, sizeof a / 2>>(a), as<vec<T, sizeof b / 2>>(b)
#if defined(HIPSHIFT_MFMA) || defined(HIPSHIFT_WMMA)
#define HIPSHIFT_HALF_WORDS 2
#else
#define HIPSHIFT_HALF_WORDS 0
#endif

struct f16 : format<uint32_t, float, HIPSHIFT_HALF_WORDS> {
  static HIPSHIFT_PTX float dot(uint32_t a, uint32_t b, float c) {
    const ptx::f16x2 x = as<ptx::f16x2>(a), y = as<ptx::f16x2>(b);
    return __builtin_fmaf(x[1], y[1], __builtin_fmaf(x[0], y[0], c));
  }
#if defined(HIPSHIFT_MFMA)
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_mfma_f32_16x16x16f16(HIPSHIFT_OPERANDS(_Float16), c, 0, 0, 0))
#elif defined(HIPSHIFT_WMMA) && HIPSHIFT_WMMA == 11
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32(HIPSHIFT_OPERANDS(_Float16), c))
#elif defined(HIPSHIFT_WMMA)
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(HIPSHIFT_OPERANDS(_Float16), c))
#endif
};

struct bf16 : format<uint32_t, float, HIPSHIFT_HALF_WORDS> {
  static HIPSHIFT_PTX float dot(uint32_t a, uint32_t b, float c) {
    return __builtin_fmaf(as<float>(a & 0xffff0000), as<float>(b & 0xffff0000),
                          __builtin_fmaf(as<float>(a << 16), as<float>(b << 16), c));
  }
#if defined(HIPSHIFT_MFMA)
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_mfma_f32_16x16x16bf16_1k(HIPSHIFT_OPERANDS(short), c, 0, 0, 0))
#elif defined(HIPSHIFT_WMMA) && HIPSHIFT_WMMA == 11
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(HIPSHIFT_OPERANDS(short), c))
#elif defined(HIPSHIFT_WMMA)
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(HIPSHIFT_OPERANDS(short), c))
#endif
};

/* A float whose 13 lowest bits do not count. */
#ifdef __gfx942__
struct tf32 : format<uint32_t, float, 2> {
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_mfma_f32_16x16x8_xf32(as<vec<float, 2>>(a), as<vec<float, 2>>(b), c,
                                                              0, 0, 0))
#elif defined(HIPSHIFT_MFMA)
struct tf32 : format<uint32_t, float, 1> {
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_mfma_f32_16x16x4f32(value(a[0]), value(b[0]), c, 0, 0, 0))
#else
struct tf32 : format<uint32_t, float, 0> {
#endif
  static HIPSHIFT_PTX float value(uint32_t bits) { return as<float>(bits & 0xffffe000); }
  static HIPSHIFT_PTX float dot(uint32_t a, uint32_t b, float c) {
    return __builtin_fmaf(value(a), value(b), c);
  }
};

#ifdef HIPSHIFT_MFMA
struct f64 : format<double, double, 1> {
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_mfma_f64_16x16x4f64(a[0], b[0], c, 0, 0, 0))
#else
struct f64 : format<double, double, 0> {
#endif
  static HIPSHIFT_PTX double dot(double a, double b, double c) { return __builtin_fma(a, b, c); }
};

#if defined(__gfx90a__)
struct s8 : format<uint32_t, int, 1> {
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_mfma_i32_16x16x16i8(a[0], b[0], c, 0, 0, 0))
#elif defined(HIPSHIFT_MFMA)
struct s8 : format<uint32_t, int, 2> {
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_mfma_i32_16x16x32_i8(as<long>(a), as<long>(b), c, 0, 0, 0))
#elif defined(HIPSHIFT_WMMA) && HIPSHIFT_WMMA == 11
struct s8 : format<uint32_t, int, 1> {
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, as<vec<int, 4>>(a), true,
                                                                  as<vec<int, 4>>(b), c, false))
#elif defined(HIPSHIFT_WMMA)
struct s8 : format<uint32_t, int, 1> {
  HIPSHIFT_INSTRUCTION(__builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(true, as<vec<int, 2>>(a), true,
                                                                        as<vec<int, 2>>(b), c, false))
#else
struct s8 : format<uint32_t, int, 0> {
#endif
  enum { bits = 8 };
  static HIPSHIFT_PTX int value(uint32_t element) { return static_cast<signed char>(element); }
  static HIPSHIFT_PTX int dot(uint32_t a, uint32_t b, int c) {
    for (int at = 0; at < 32; at += bits)
      c += value(a >> at) * value(b >> at);
    return c;
  }
};

struct b1_and : format<uint32_t, int, 0> {
  static HIPSHIFT_PTX int dot(uint32_t a, uint32_t b, int c) { return c + __builtin_popcount(a & b); }
};
struct b1_xor : format<uint32_t, int, 0> {
  static HIPSHIFT_PTX int dot(uint32_t a, uint32_t b, int c) { return c + __builtin_popcount(a ^ b); }
};

/* These are multiplied as halves, which hold each of their values. */
template <class Sum, int Bits> struct widened {
  typedef uint32_t word;
  typedef Sum sum;
  enum { bits = Bits };
};
template <int Bits, bool Signed> struct small_integer : widened<int, Bits> {
  static HIPSHIFT_PTX int value(uint32_t element) {
    return Signed ? int(element << (32 - Bits)) >> (32 - Bits) : int(element & ((1 << Bits) - 1));
  }
};
template <int Fraction> struct small_float : widened<float, 8> {
  static HIPSHIFT_PTX float value(uint32_t element) { return byte_float<Fraction>::decode(element); }
};
typedef small_integer<8, false> u8;
typedef small_integer<4, true> s4;
typedef small_integer<4, false> u4;
typedef small_float<3> e4m3;
typedef small_float<2> e5m2;

#undef HIPSHIFT_HALF_WORDS
#undef HIPSHIFT_OPERANDS
#undef HIPSHIFT_INSTRUCTION

} // namespace matrix
} // namespace hipshift

#endif
