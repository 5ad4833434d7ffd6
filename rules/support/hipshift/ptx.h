/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX instructions as C++ functions, for inline assembly that was ported to HIP. Each is named after its
 * instruction and takes the instruction's type as a template argument. NVIDIA builds keep the assembly, and
 * get nothing from this file.
 */
#ifndef HIPSHIFT_PTX_H
#define HIPSHIFT_PTX_H

#if defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)

#include "warp.h"

#include <stdint.h>
#include <type_traits>

#define HIPSHIFT_PTX __device__ __forceinline__

namespace hipshift {
namespace ptx {

/* ---- Registers ---- */

template <int Bytes> struct sized;
template <> struct sized<1> {
  typedef uint8_t type;
};
template <> struct sized<2> {
  typedef uint16_t type;
};
template <> struct sized<4> {
  typedef uint32_t type;
};
template <> struct sized<8> {
  typedef uint64_t type;
};
template <class T> using bits = typename sized<sizeof(T)>::type;
template <class T> constexpr unsigned width_of() { return 8 * sizeof(T); }
template <class T> constexpr T highest() { return T(bits<T>(~0ull) >> std::is_signed<T>::value); }
template <class T> constexpr T lowest() { return T(~highest<T>()); }

/* The same bits as another type. */
template <class To, class From> HIPSHIFT_PTX To as(From value) { return __builtin_bit_cast(To, value); }

/* An asm statement's output, which reaches the program's variable when the statement ends. */
template <class T> class out_reg {
public:
  template <class Variable> HIPSHIFT_PTX out_reg(Variable &variable) : variable_((void *)&variable) {
    static_assert(sizeof variable == sizeof(T), "the operand's size does not match its constraint");
    __builtin_memcpy(&value_, variable_, sizeof(T));
  }
  HIPSHIFT_PTX ~out_reg() { __builtin_memcpy(variable_, &value_, sizeof(T)); }
  HIPSHIFT_PTX void operator=(const out_reg &other) { value_ = other.value_; }
  template <class Value> HIPSHIFT_PTX void operator=(const Value &value) { value_ = T(value); }
  HIPSHIFT_PTX operator T() const { return value_; }

private:
  void *variable_;
  T value_;
};

/* A 64-bit operand may be an integer or a pointer. */
struct in64 {
  template <class T> HIPSHIFT_PTX in64(const T &operand) : value(uint64_t(operand)) {}
  HIPSHIFT_PTX operator uint64_t() const { return value; }
  uint64_t value;
};
template <class T> HIPSHIFT_PTX void assign(T &variable, uint64_t value) { variable = T(value); }

typedef _Float16 f16x2 __attribute__((ext_vector_type(2)));
template <class T, int Count> using vec = T __attribute__((ext_vector_type(Count)));
template <class T> HIPSHIFT_PTX vec<T, 2> pack(T a, T b) { return vec<T, 2>{a, b}; }
template <class T> HIPSHIFT_PTX vec<T, 4> pack(T a, T b, T c, T d) { return vec<T, 4>{a, b, c, d}; }
template <class Part, class T> HIPSHIFT_PTX vec<Part, sizeof(T) / sizeof(Part)> split(T value) {
  return as<vec<Part, sizeof(T) / sizeof(Part)>>(value);
}

/* ---- Integers, which wrap around whatever their sign ---- */

template <class T, class U> HIPSHIFT_PTX T cvt(U a) { return T(a); }
template <class T, class U> HIPSHIFT_PTX T cvt_sat(U a) {
  if (a > 0)
    return uint64_t(a) > uint64_t(highest<T>()) ? highest<T>() : T(a);
  return int64_t(a) < int64_t(lowest<T>()) ? lowest<T>() : T(a);
}

template <class T> HIPSHIFT_PTX T add(T a, T b) { return T(bits<T>(a) + bits<T>(b)); }
template <class T> HIPSHIFT_PTX T sub(T a, T b) { return T(bits<T>(a) - bits<T>(b)); }
HIPSHIFT_PTX int32_t add_sat(int32_t a, int32_t b) { return cvt_sat<int32_t>(int64_t(a) + b); }
HIPSHIFT_PTX int32_t sub_sat(int32_t a, int32_t b) { return cvt_sat<int32_t>(int64_t(a) - b); }
template <class T> HIPSHIFT_PTX T neg(T a) { return ptx::sub<T>(0, a); }
template <class T> HIPSHIFT_PTX T abs(T a) { return a < 0 ? neg(a) : a; }
/* The parentheses keep a program's macros of these names out. */
template <class T> HIPSHIFT_PTX T(min)(T a, T b) { return a < b ? a : b; }
template <class T> HIPSHIFT_PTX T(max)(T a, T b) { return a < b ? b : a; }
template <class T> HIPSHIFT_PTX T sad(T a, T b, T c) { return add(c, a < b ? sub(b, a) : sub(a, b)); }
template <class T, class U> HIPSHIFT_PTX uint32_t vabsdiff(T a, U b) {
  return ptx::abs(int64_t(a) - int64_t(b));
}

template <class T> HIPSHIFT_PTX bool is_minus_one(T a) { return std::is_signed<T>::value && a == T(-1); }
template <class T> HIPSHIFT_PTX T div(T a, T b) {
  return b == 0 ? T(-1) : is_minus_one(b) ? neg(a) : T(a / b);
}
template <class T> HIPSHIFT_PTX T rem(T a, T b) { return b == 0 ? T(-1) : is_minus_one(b) ? T(0) : T(a % b); }

template <class T> HIPSHIFT_PTX T mul_lo(T a, T b) { return T(1u * bits<T>(a) * bits<T>(b)); }
template <class T> HIPSHIFT_PTX T mul_hi(T a, T b) { return T(uint64_t(a) * uint64_t(b) >> width_of<T>()); }
template <> HIPSHIFT_PTX uint64_t mul_hi(uint64_t a, uint64_t b) { return __umul64hi(a, b); }
template <> HIPSHIFT_PTX int64_t mul_hi(int64_t a, int64_t b) { return int64_t(__int128(a) * b >> 64); }
template <class T> HIPSHIFT_PTX T mad_lo(T a, T b, T c) { return add(mul_lo(a, b), c); }
template <class T> HIPSHIFT_PTX T mad_hi(T a, T b, T c) { return add(mul_hi(a, b), c); }
template <class W, class T> HIPSHIFT_PTX W mul_wide(T a, T b) { return W(a) * W(b); }
template <class W, class T> HIPSHIFT_PTX W mad_wide(T a, T b, W c) { return add(mul_wide<W>(a, b), c); }

HIPSHIFT_PTX uint32_t thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
/* The carry flag of a program that passes it between functions. A GPU has no other thread-local storage. */
HIPSHIFT_PTX bool &thread_carry() {
  __shared__ bool flags[1024];
  return flags[thread_in_block()];
}

/* A subtraction adds the complement, so it leaves the flag set when it does not borrow. */
template <class T> HIPSHIFT_PTX T addc_cc(T a, T b, bool &carry) {
  bits<T> sum;
  const bool first = __builtin_add_overflow(bits<T>(a), bits<T>(b), &sum);
  carry = __builtin_add_overflow(sum, bits<T>(carry), &sum) || first;
  return T(sum);
}
template <class T> HIPSHIFT_PTX T addc(T a, T b, bool carry) { return addc_cc(a, b, carry); }
template <class T> HIPSHIFT_PTX T add_cc(T a, T b, bool &carry) { return addc_cc(a, b, carry = false); }
template <class T> HIPSHIFT_PTX T subc_cc(T a, T b, bool &carry) { return addc_cc<T>(a, ~b, carry); }
template <class T> HIPSHIFT_PTX T subc(T a, T b, bool carry) { return subc_cc(a, b, carry); }
template <class T> HIPSHIFT_PTX T sub_cc(T a, T b, bool &carry) { return subc_cc(a, b, carry = true); }

/* ---- Bits ---- */

template <class T> HIPSHIFT_PTX T bit_and(T a, T b) { return a & b; }
template <class T> HIPSHIFT_PTX T bit_or(T a, T b) { return a | b; }
template <class T> HIPSHIFT_PTX T bit_xor(T a, T b) { return a ^ b; }
template <class T> HIPSHIFT_PTX T bit_not(T a) { return ~a; }
HIPSHIFT_PTX uint32_t lop3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
#pragma unroll
  for (int row = 0; row < 8; ++row)
    if (table >> row & 1)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

/* Unlike C++'s shifts, these are defined for any count. */
template <class T> HIPSHIFT_PTX T shl(T a, uint32_t count) {
  return count < width_of<T>() ? T(bits<T>(a) << count) : 0;
}
template <class T> HIPSHIFT_PTX T shr(T a, uint32_t count) {
  return count < width_of<T>() ? a >> count : a >> (width_of<T>() - 1) >> 1;
}
HIPSHIFT_PTX uint32_t wrap(uint32_t count) { return count % 32; }
HIPSHIFT_PTX uint32_t clamp(uint32_t count) { return count < 32 ? count : 32; }
HIPSHIFT_PTX uint64_t joined(uint32_t low, uint32_t high) { return uint64_t(high) << 32 | low; }
HIPSHIFT_PTX uint32_t shf_l(uint32_t low, uint32_t high, uint32_t count) {
  return joined(low, high) << count >> 32;
}
HIPSHIFT_PTX uint32_t shf_r(uint32_t low, uint32_t high, uint32_t count) {
  return joined(low, high) >> count;
}

template <class T> HIPSHIFT_PTX uint32_t popc(T a) { return __builtin_popcountll(a); }
template <class T> HIPSHIFT_PTX uint32_t clz(T a) {
  return a == 0 ? width_of<T>() : sizeof(T) == 4 ? __builtin_clz(a) : __builtin_clzll(a);
}
template <class T> HIPSHIFT_PTX T brev(T a) { return __builtin_bitreverse64(a) >> (64 - width_of<T>()); }
template <class T> HIPSHIFT_PTX uint32_t bfind(T a) {
  return width_of<T>() - 1 - clz<bits<T>>(a > 0 || a == 0 ? a : ~a);
}
template <class T> HIPSHIFT_PTX uint32_t bfind_shiftamt(T a) {
  return bfind(a) == ~0u ? ~0u : width_of<T>() - 1 - bfind(a);
}

template <class T> HIPSHIFT_PTX T low_bits(uint32_t count) { return ~shl<T>(~T(0), count); }
HIPSHIFT_PTX uint32_t bmsk(uint32_t start, uint32_t length) { return shl(low_bits<uint32_t>(length), start); }
/* Only the 32-bit instructions take a field's start and length modulo 256. */
template <class T> HIPSHIFT_PTX uint32_t field_bound(uint32_t bound) {
  return sizeof(T) == 4 ? bound & 0xff : bound;
}
template <class T> HIPSHIFT_PTX T bfe(T a, uint32_t start, uint32_t length) {
  const uint32_t above = width_of<T>() - (ptx::min)(field_bound<T>(length), width_of<T>());
  return shr(shl(shr(a, field_bound<T>(start)), above), above);
}
template <class T> HIPSHIFT_PTX T bfi(T field, T into, uint32_t start, uint32_t length) {
  const T mask = shl(low_bits<T>(field_bound<T>(length)), field_bound<T>(start));
  return (into & ~mask) | (shl(field, field_bound<T>(start)) & mask);
}

template <class T> HIPSHIFT_PTX int64_t product24(T a, T b) { return int64_t(bfe(a, 0, 24)) * bfe(b, 0, 24); }
template <class T> HIPSHIFT_PTX T mul24_lo(T a, T b) { return T(product24(a, b)); }
template <class T> HIPSHIFT_PTX T mul24_hi(T a, T b) { return T(product24(a, b) >> 16); }
template <class T, class U> HIPSHIFT_PTX uint32_t dp4a(T a, U b, uint32_t sum) {
  for (int start = 0; start < 32; start += 8)
    sum += bfe(a, start, 8) * bfe(b, start, 8);
  return sum;
}
template <class T, class U> HIPSHIFT_PTX uint32_t dp2a_lo(T a, U b, uint32_t sum) {
  return sum + bfe(a, 0, 16) * bfe(b, 0, 8) + bfe(a, 16, 16) * bfe(b, 8, 8);
}
template <class T, class U> HIPSHIFT_PTX uint32_t dp2a_hi(T a, U b, uint32_t sum) {
  return dp2a_lo<T, U>(a, b >> 16, sum);
}

/* The video instructions that work on each half or each byte of a word. */
#define HIPSHIFT_PTX_PARTS(name, result)                                                                     \
  template <int Width> struct name##_parts {                                                                 \
    static constexpr int width = Width;                                                                      \
    static HIPSHIFT_PTX int of(int a, int b) { return result; }                                              \
  };                                                                                                         \
  typedef name##_parts<16> name##2;                                                                          \
  typedef name##_parts<8> name##4;
HIPSHIFT_PTX_PARTS(vadd, a + b)
HIPSHIFT_PTX_PARTS(vsub, a - b)
HIPSHIFT_PTX_PARTS(vabsdiff, ptx::abs(a - b))
HIPSHIFT_PTX_PARTS(vmin, (ptx::min)(a, b))
HIPSHIFT_PTX_PARTS(vmax, (ptx::max)(a, b))
HIPSHIFT_PTX_PARTS(vavrg, (a + b + (a + b >= 0)) >> 1)
#undef HIPSHIFT_PTX_PARTS
template <class Op, class T, class U> HIPSHIFT_PTX int part_at(int start, T a, U b) {
  return Op::of(bfe(a, start, Op::width), bfe(b, start, Op::width));
}
template <class Op, class T, class U> HIPSHIFT_PTX uint32_t sum_of_parts(T a, U b, uint32_t sum) {
  for (int start = 0; start < 32; start += Op::width)
    sum += part_at<Op>(start, a, b);
  return sum;
}
template <class Op, class T, class U>
HIPSHIFT_PTX uint32_t each_part(T a, U b, int least = lowest<int>(), int most = highest<int>()) {
  uint32_t result = 0;
  for (int start = 0; start < 32; start += Op::width)
    result = bfi<uint32_t>((ptx::min)((ptx::max)(part_at<Op>(start, a, b), least), most), result, start,
                           Op::width);
  return result;
}
template <class Op, class Result, class T, class U> HIPSHIFT_PTX uint32_t each_part_sat(T a, U b) {
  return each_part<Op>(a, b, lowest<Result>() >> (32 - Op::width), highest<Result>() >> (32 - Op::width));
}

/* Each nibble of `selectors` picks a byte, or with its top bit that byte's sign. */
HIPSHIFT_PTX uint32_t prmt(uint32_t low, uint32_t high, uint32_t selectors) {
  uint32_t result = 0;
#pragma unroll
  for (int place = 0; place < 32; place += 8, selectors >>= 4) {
    const int8_t byte = int8_t(joined(low, high) >> 8 * (selectors & 7));
    result |= uint32_t(uint8_t(selectors & 8 ? byte >> 7 : byte)) << place;
  }
  return result;
}
/* The selectors that prmt's modes stand for. */
HIPSHIFT_PTX uint32_t f4e(uint32_t c) { return 0x6543210u >> 4 * (c & 3); }
HIPSHIFT_PTX uint32_t b4e(uint32_t c) { return 0x5670123u >> 4 * (~c & 3); }
HIPSHIFT_PTX uint32_t rc8(uint32_t c) { return 0x1111u * (c & 3); }
HIPSHIFT_PTX uint32_t ecl(uint32_t c) { return uint32_t(0x3333322232113210ull >> 16 * (c & 3)); }
HIPSHIFT_PTX uint32_t ecr(uint32_t c) { return uint32_t(0x3210221011100000ull >> 16 * (c & 3)); }
HIPSHIFT_PTX uint32_t rc16(uint32_t c) { return c & 1 ? 0x3232 : 0x1010; }

/* ---- Comparisons: those that end in "u" also hold when either side is NaN ---- */

#define HIPSHIFT_PTX_COMPARE(name, condition)                                                                \
  template <class T> HIPSHIFT_PTX bool name(T a, T b) { return condition; }
HIPSHIFT_PTX_COMPARE(eq, a == b)
HIPSHIFT_PTX_COMPARE(ne, a < b || b < a)
HIPSHIFT_PTX_COMPARE(lt, a < b)
HIPSHIFT_PTX_COMPARE(le, a <= b)
HIPSHIFT_PTX_COMPARE(gt, a > b)
HIPSHIFT_PTX_COMPARE(ge, a >= b)
HIPSHIFT_PTX_COMPARE(lo, bits<T>(a) < bits<T>(b))
HIPSHIFT_PTX_COMPARE(ls, bits<T>(a) <= bits<T>(b))
HIPSHIFT_PTX_COMPARE(hi, bits<T>(a) > bits<T>(b))
HIPSHIFT_PTX_COMPARE(hs, bits<T>(a) >= bits<T>(b))
HIPSHIFT_PTX_COMPARE(equ, !ne(a, b))
HIPSHIFT_PTX_COMPARE(neu, !eq(a, b))
HIPSHIFT_PTX_COMPARE(ltu, !ge(a, b))
HIPSHIFT_PTX_COMPARE(leu, !gt(a, b))
HIPSHIFT_PTX_COMPARE(gtu, !le(a, b))
HIPSHIFT_PTX_COMPARE(geu, !lt(a, b))
HIPSHIFT_PTX_COMPARE(num, a == a && b == b)
HIPSHIFT_PTX_COMPARE(nan, !num(a, b))
#undef HIPSHIFT_PTX_COMPARE
template <class T> HIPSHIFT_PTX T set(bool holds) {
  return holds ? T(std::is_integral<T>::value ? -1 : 1) : T(0);
}
template <class T> HIPSHIFT_PTX T selp(T a, T b, bool first) { return first ? a : b; }

/* ---- Floating point ---- */

/* A product is rounded before it is added to anything. */
template <class T> HIPSHIFT_PTX T fadd(T a, T b) {
#pragma clang fp contract(off)
  return a + b;
}
template <class T> HIPSHIFT_PTX T fmul(T a, T b) {
#pragma clang fp contract(off)
  return a * b;
}
template <class T> HIPSHIFT_PTX T fsub(T a, T b) { return fadd<T>(a, -b); }
template <class T> HIPSHIFT_PTX T fdiv(T a, T b) { return a / b; }
template <class T> HIPSHIFT_PTX T fma(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }
template <class T> HIPSHIFT_PTX T sqrt(T a) {
  return sizeof(T) == 4 ? T(__builtin_sqrtf(a)) : T(__builtin_sqrt(a));
}
template <class T> HIPSHIFT_PTX T fneg(T a) { return -a; }
template <class T> HIPSHIFT_PTX T fabs(T a) { return __builtin_elementwise_abs(a); }
template <class T> HIPSHIFT_PTX T copysign(T sign, T magnitude) {
  return __builtin_elementwise_copysign(magnitude, sign);
}
template <class T> HIPSHIFT_PTX bool is_negative(T a) { return as<bits<T>>(a) >> (width_of<T>() - 1); }
template <class T> HIPSHIFT_PTX T fmin(T a, T b) {
  return a < b || b != b || (a == b && is_negative(a)) ? a : b;
}
template <class T> HIPSHIFT_PTX T fmax(T a, T b) { return -ptx::fmin(-a, -b); }

template <class T> HIPSHIFT_PTX bool is_finite(T a) { return __builtin_isfinite(a); }
template <class T> HIPSHIFT_PTX bool is_infinite(T a) { return __builtin_isinf(a); }
template <class T> HIPSHIFT_PTX bool is_number(T a) { return a == a; }
template <class T> HIPSHIFT_PTX bool is_notanumber(T a) { return a != a; }
template <class T> HIPSHIFT_PTX bool is_normal(T a) { return __builtin_isnormal(a) || a == 0; }
template <class T> HIPSHIFT_PTX bool is_subnormal(T a) { return is_finite(a) && !is_normal(a); }
template <class T> HIPSHIFT_PTX T ftz(T a) { return is_subnormal(a) ? ptx::copysign(a, T(0)) : a; }
template <class T> HIPSHIFT_PTX T saturate(T a) { return a > 1 ? T(1) : a > 0 ? a : T(0); }

HIPSHIFT_PTX float ex2_approx(float a) { return ::exp2f(a); }
HIPSHIFT_PTX float lg2_approx(float a) { return ::log2f(a); }
HIPSHIFT_PTX float sin_approx(float a) { return ::sinf(a); }
HIPSHIFT_PTX float cos_approx(float a) { return ::cosf(a); }
HIPSHIFT_PTX float tanh_approx(float a) { return ::tanhf(a); }
HIPSHIFT_PTX float rsqrt_approx(float a) { return ::rsqrtf(a); }
/* PTX defines the reciprocal of a divisor above 2^126 as zero. */
HIPSHIFT_PTX float div_approx(float a, float b) {
  return ptx::fabs(b) > as<float>(0x7e800000u) ? a * ptx::copysign(b, 0.0f) : a / b;
}

/* Towards zero, minus infinity and plus infinity. */
enum rounding { rz, rm, rp };

/* Moves a result that was rounded to nearest by one step, if its `excess` over the exact value is the wrong
 * way. */
template <class T> HIPSHIFT_PTX T redirect(T nearest, double excess, rounding mode) {
  const bool negative = is_negative(nearest);
  const bool down = mode == rm || (mode == rz && !negative);
  const bool moves = down ? excess > 0 : excess < 0;
  return moves ? as<T, bits<T>>(as<bits<T>>(nearest) + (down == negative ? 1 : -1)) : nearest;
}
HIPSHIFT_PTX double excess_over(double rounded, double exact, std::false_type) { return rounded - exact; }
template <class U> HIPSHIFT_PTX double excess_over(double rounded, U exact, std::true_type) {
  if (rounded >= 2.0 * double(highest<U>() / 2 + 1) || rounded < double(lowest<U>()))
    return rounded;
  return U(rounded) > exact ? 1 : U(rounded) < exact ? -1 : 0;
}
template <class T, class U> HIPSHIFT_PTX T cvt_rounded(U a, rounding mode) {
  return redirect(T(a), excess_over(T(a), a, std::is_integral<U>()), mode);
}

/* A double holds the product exactly, and a second one what the sum loses. */
HIPSHIFT_PTX float fma_rounded(float a, float b, float c, rounding mode) {
  const double product = fmul<double>(a, b), sum = fadd<double>(product, c), part = sum - product;
  const double lost = (product - (sum - part)) + (c - part);
  if (sum == 0 && mode == rm)
    return is_negative(product) || is_negative(c) ? -0.0f : 0.0f;
  return redirect(float(sum), (float(sum) - sum) - lost, mode);
}
HIPSHIFT_PTX float add_rounded(float a, float b, rounding mode) { return fma_rounded(a, 1, b, mode); }
HIPSHIFT_PTX float sub_rounded(float a, float b, rounding mode) { return fma_rounded(a, 1, -b, mode); }
HIPSHIFT_PTX float mul_rounded(float a, float b, rounding mode) {
  return cvt_rounded<float>(fmul<double>(a, b), mode);
}
HIPSHIFT_PTX float div_rounded(float a, float b, rounding mode) {
  return cvt_rounded<float>(double(a) / b, mode);
}
HIPSHIFT_PTX float sqrt_rounded(float a, rounding mode) {
  return cvt_rounded<float>(ptx::sqrt<double>(a), mode);
}

template <class T> HIPSHIFT_PTX T rni(T a) { return __builtin_elementwise_rint(a); }
template <class T> HIPSHIFT_PTX T rzi(T a) { return __builtin_elementwise_trunc(a); }
template <class T> HIPSHIFT_PTX T rmi(T a) { return __builtin_elementwise_floor(a); }
template <class T> HIPSHIFT_PTX T rpi(T a) { return __builtin_elementwise_ceil(a); }
/* Saturates. NaN gives zero, or just the top bit where either type has 64 bits. */
template <class T, class U> HIPSHIFT_PTX T to_integer(U a) {
  typedef typename std::conditional<sizeof(U) == 8, double, float>::type Real;
  if (a != a)
    return sizeof(T) == 8 || sizeof(U) == 8 ? shl<T>(1, width_of<T>() - 1) : T(0);
  return Real(a) >= Real(highest<T>()) ? highest<T>() : Real(a) <= Real(lowest<T>()) ? lowest<T>() : T(a);
}

HIPSHIFT_PTX f16x2 to_f16x2(float high, float low) { return f16x2{_Float16(low), _Float16(high)}; }
HIPSHIFT_PTX uint16_t to_bf16(float a) {
  const uint32_t word = as<uint32_t>(a);
  return a != a ? 0x7fff : (word + 0x7fff + (word >> 16 & 1)) >> 16;
}
HIPSHIFT_PTX uint32_t to_bf16x2(float high, float low) {
  return uint32_t(to_bf16(high)) << 16 | to_bf16(low);
}
/* Ten bits of fraction, with ties away from zero. */
HIPSHIFT_PTX uint32_t to_tf32(float a) { return a != a ? 0x7fffe000 : (as<uint32_t>(a) + 0x1000) & ~0x1fffu; }
HIPSHIFT_PTX float from_bf16(uint16_t a) { return as<float>(uint32_t(a) << 16); }

/* ---- Memory ---- */

template <class T> HIPSHIFT_PTX char *generic(const T &base, int64_t offset = 0) {
  return (char *)uint64_t(base) + offset;
}
template <class T> HIPSHIFT_PTX char *generic(T *base, int64_t offset = 0) { return (char *)base + offset; }
/* An address in shared memory is a 32-bit offset. NVIDIA's GPUs also take a generic pointer there. */
template <class T> HIPSHIFT_PTX char *in_shared(const T &base, int32_t offset = 0) {
  const uint64_t address = uint64_t(base);
  if (sizeof(T) > 4 && address >> 32 != 0)
    return generic(address, offset);
  return (char *)(__attribute__((address_space(3))) char *)uintptr_t(uint32_t(address) + offset);
}
HIPSHIFT_PTX uint64_t shared_offset(uint64_t pointer) {
  return uint32_t(uintptr_t((__attribute__((address_space(3))) char *)(char *)pointer));
}
HIPSHIFT_PTX bool is_shared(uint64_t pointer) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)pointer);
}

/* Assembly may read and write an object as any type. */
template <class T> struct __attribute__((may_alias)) cell {
  T value;
};
template <class T> HIPSHIFT_PTX T ld(char *address) { return ((cell<T> *)address)->value; }
template <class T> HIPSHIFT_PTX void st(char *address, T value) { ((cell<T> *)address)->value = value; }
template <class T> HIPSHIFT_PTX T ld_volatile(char *address) { return ((volatile cell<T> *)address)->value; }
template <class T> HIPSHIFT_PTX void st_volatile(char *address, T value) {
  ((volatile cell<T> *)address)->value = value;
}
HIPSHIFT_PTX void prefetch(char *) {}
/* Copies at once, which leaves nothing to wait for. Bytes after the first `present` are zero. */
HIPSHIFT_PTX void cp_async(char *to, char *from, uint32_t size, uint32_t present = ~0u) {
  if (present >= size)
    __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size);
  else
    for (uint32_t at = 0; at < size; ++at)
      to[at] = at < present ? from[at] : 0;
}
HIPSHIFT_PTX void cp_async_done() {}

constexpr int relaxed = __ATOMIC_RELAXED, acquire = __ATOMIC_ACQUIRE, release = __ATOMIC_RELEASE,
              acq_rel = __ATOMIC_ACQ_REL;
constexpr int cta = __HIP_MEMORY_SCOPE_WORKGROUP, gpu = __HIP_MEMORY_SCOPE_AGENT,
              sys = __HIP_MEMORY_SCOPE_SYSTEM;

#define HIPSHIFT_PTX_ATOMIC template <class T, int Order, int Scope> HIPSHIFT_PTX
HIPSHIFT_PTX_ATOMIC T ld_atomic(char *address) {
  return as<T>(__hip_atomic_load((bits<T> *)address, Order, Scope));
}
HIPSHIFT_PTX_ATOMIC void st_atomic(char *address, T a) {
  __hip_atomic_store((bits<T> *)address, as<bits<T>>(a), Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_add(char *address, T a) {
  return __hip_atomic_fetch_add((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_min(char *address, T a) {
  return __hip_atomic_fetch_min((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_max(char *address, T a) {
  return __hip_atomic_fetch_max((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_and(char *address, T a) {
  return __hip_atomic_fetch_and((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_or(char *address, T a) {
  return __hip_atomic_fetch_or((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_xor(char *address, T a) {
  return __hip_atomic_fetch_xor((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_exch(char *address, T a) {
  return __hip_atomic_exchange((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_cas(char *address, T expected, T a) {
  __hip_atomic_compare_exchange_strong((T *)address, &expected, a, Order,
                                       Order == acquire || Order == acq_rel ? acquire : relaxed, Scope);
  return expected;
}
template <class T, int Order, int Scope, class Next> HIPSHIFT_PTX T atom_update(char *address, Next next) {
  T old = ld_atomic<T, relaxed, Scope>(address);
  while (!__hip_atomic_compare_exchange_weak((T *)address, &old, next(old), Order, relaxed, Scope)) {
  }
  return old;
}
HIPSHIFT_PTX_ATOMIC T atom_inc(char *address, T last) {
  return atom_update<T, Order, Scope>(address, [last](T old) { return old >= last ? 0 : old + 1; });
}
HIPSHIFT_PTX_ATOMIC T atom_dec(char *address, T last) {
  return atom_update<T, Order, Scope>(address,
                                      [last](T old) { return old == 0 || old > last ? last : old - 1; });
}
#undef HIPSHIFT_PTX_ATOMIC

/* ---- Warps of 32 lanes ---- */

HIPSHIFT_PTX uint32_t warpid() { return thread_in_block() / warp_size; }
HIPSHIFT_PTX uint32_t lanemask_eq() { return 1u << lane_id(); }
HIPSHIFT_PTX uint32_t lanemask_lt() { return lanemask_eq() - 1; }
HIPSHIFT_PTX uint32_t lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPSHIFT_PTX uint32_t lanemask_gt() { return ~lanemask_le(); }
HIPSHIFT_PTX uint32_t lanemask_ge() { return ~lanemask_lt(); }

/* The lane that a shuffle reads, or -1 if it is out of range. `control` has the lane bits that select a
 * segment in its second byte, and the segment's last lane (for "up", its first) in its lowest. */
HIPSHIFT_PTX int in_segment(uint32_t lane, uint32_t control) {
  return ((lane_id() & control >> 8) | (lane & ~(control >> 8))) & 31;
}
HIPSHIFT_PTX int up_to_limit(int lane, uint32_t control) {
  return lane <= in_segment(control, control) ? lane : -1;
}
HIPSHIFT_PTX int lane_up(uint32_t step, uint32_t control) {
  const int lane = int(lane_id()) - int(step & 31);
  return lane >= in_segment(control, control) ? lane : -1;
}
HIPSHIFT_PTX int lane_down(uint32_t step, uint32_t control) {
  return up_to_limit(lane_id() + (step & 31), control);
}
HIPSHIFT_PTX int lane_bfly(uint32_t flip, uint32_t control) {
  return up_to_limit(lane_id() ^ (flip & 31), control);
}
HIPSHIFT_PTX int lane_idx(uint32_t lane, uint32_t control) {
  return up_to_limit(in_segment(lane, control), control);
}
HIPSHIFT_PTX uint32_t shfl(uint32_t a, int lane, uint32_t mask) {
  return shfl_sync(mask, a, lane < 0 ? lane_id() : lane);
}

template <class T> HIPSHIFT_PTX uint32_t match_any(T a, uint32_t mask) { return match_any_sync(mask, a); }
template <class T> HIPSHIFT_PTX uint32_t match_all(T a, uint32_t mask) {
  int all;
  return match_all_sync(mask, a, &all);
}
template <class T> HIPSHIFT_PTX T redux_add(T a, uint32_t mask) { return reduce_add_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_min(T a, uint32_t mask) { return reduce_min_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_max(T a, uint32_t mask) { return reduce_max_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_and(T a, uint32_t mask) { return reduce_and_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_or(T a, uint32_t mask) { return reduce_or_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_xor(T a, uint32_t mask) { return reduce_xor_sync(mask, a); }

/* In nanoseconds, taking the wall clock to tick at 100 MHz. */
HIPSHIFT_PTX uint64_t globaltimer() { return 10 * uint64_t(wall_clock64()); }
/* PTX allows any sleep from none to twice the request. */
HIPSHIFT_PTX void nanosleep(uint32_t) { __builtin_amdgcn_s_sleep(1); }

} // namespace ptx
} // namespace hipshift

#undef HIPSHIFT_PTX

#endif

#endif
