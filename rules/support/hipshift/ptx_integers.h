/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX's integer and bit instructions. Integers wrap around whatever their sign.
 */
#ifndef HIPSHIFT_PTX_INTEGERS_H
#define HIPSHIFT_PTX_INTEGERS_H

#include "ptx_registers.h"

namespace hipshift {
namespace ptx {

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

} // namespace ptx
} // namespace hipshift

#endif
