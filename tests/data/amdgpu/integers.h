#pragma once

#include "forms.h"

#define RING(t, T) OF("add." t, T, a + b) OF("sub." t, T, a - b) OF("mul." t, T, a * b) OF("mad." t, T, a * b + c) OF("add3." t, T, a + b + c)
#define ORDER(t, T) \
  OF("min." t, T, EACH(min)(a, b)) OF("max." t, T, EACH(max)(a, b)) OF("min3." t, T, EACH(min)(EACH(min)(a, b), c)) \
  OF("med3." t, T, EACH(max)(EACH(min)(a, b), EACH(min)(EACH(max)(a, b), c))) \
  OF("add.sat." t, T, saturated(a, b, false)) OF("sub.sat." t, T, saturated(a, b, true))
#define RELATIONS(t, T) FROM("compare." t, U32, T, (a < b) + 2 * (a <= c) + 4 * (b == c))
#define QUOTIENTS(t, T) OF("div." t, T, a / (b == 0 ? 7 : b)) OF("rem." t, T, a % (b == 0 ? 7 : b)) OF("div.by.10." t, T, a / 10)
#define BY_ZERO(t, T) OF("div.by.zero." t, T, a / hidden<TypeOf<T>>(0)) OF("rem.by.zero." t, T, a % hidden<TypeOf<T>>(0))
#define LOGIC(t, T, width) \
  OF("and.or." t, T, (a & b) | c) OF("xnor." t, T, ~(a ^ b)) OF("select.bits." t, T, (a & b) | (~a & c)) \
  FORM("shl." t, T, T, N, N, a << b) FORM("shr." t, T, T, N, N, a >> b) FORM("sar." t, I##width, I##width, N, N, a >> b) \
  FORM("rotate." t, T, T, N, N, __builtin_rotateleft##width(a, b)) OF("reverse." t, T, __builtin_bitreverse##width(a)) \
  OF("swap.bytes." t, T, __builtin_bswap##width(a)) OF("popcount." t, T, __builtin_popcountg(a)) \
  OF("clz." t, T, __builtin_clzg(a, width)) OF("ctz." t, T, __builtin_ctzg(a, width))
#define CLAMPS(name, D, A, ...) FORM(#name, D, A, A, D, AMD(name)(__VA_ARGS__, c, false)) FORM(#name ".clamp", D, A, A, D, AMD(name)(__VA_ARGS__, c, true))

template <class T> __device__ T saturated(T a, T b, bool subtracts) { return subtracts ? EACH(sub_sat)(a, b) : EACH(add_sat)(a, b); }

__device__ inline Bits quadSums(Bits bytes, unsigned reference, Bits sums, int first) {
  const auto all = AMD(mqsad_u32_u8)(bytes, reference, Vector<unsigned, 4>{unsigned(sums), unsigned(sums >> 32), ~unsigned(sums), 7});
  return all[first] | Bits(all[first + 1]) << 32;
}

GROUP(integers) {
  RING("u16", U16) RING("u32", U32) RING("u64", U64) RING("u16x2", U16X2)
  ORDER("u16", U16) ORDER("i16", I16) ORDER("u32", U32) ORDER("i32", I32) ORDER("u64", U64) ORDER("i64", I64) ORDER("u16x2", U16X2) ORDER("i16x2", I16X2)
  RELATIONS("u16", U16) RELATIONS("i16", I16) RELATIONS("u32", U32) RELATIONS("i32", I32) RELATIONS("u64", U64) RELATIONS("i64", I64)
  OF("abs.i32", I32, EACH(abs)(a)) OF("abs.i64", I64, EACH(abs)(a)) OF("abs.i16x2", I16X2, EACH(abs)(a))
  OF("mulhi.u32", U32, __umulhi(a, b)) OF("mulhi.i32", I32, __mulhi(a, b)) OF("mulhi.u64", U64, __umul64hi(a, b)) OF("mulhi.i64", I64, __mul64hi(a, b))
  OF("mul24.u32", U32, __umul24(a, b)) OF("mul24.i32", I32, __mul24(a, b))
  FORM("mad.wide.u32", U64, U32, U32, U64, Bits(a) * b + c) FORM("mad.wide.i32", U64, I32, I32, U64, (long long)a * b + c)
}

GROUP(quotients) {
  QUOTIENTS("u16", U16) QUOTIENTS("i16", I16) QUOTIENTS("u32", U32) QUOTIENTS("i32", I32) QUOTIENTS("u64", U64) QUOTIENTS("i64", I64)
  BY_ZERO("u32", U32) BY_ZERO("i32", I32) BY_ZERO("u64", U64) BY_ZERO("i64", I64)
}

GROUP(bits) {
  LOGIC("b16", U16, 16) LOGIC("b32", U32, 32) LOGIC("b64", U64, 64)
  OF("shl.b16x2", U16X2, a << b) OF("shr.b16x2", U16X2, a >> b) OF("sar.b16x2", I16X2, a >> b)
  FORM("ubfe", U32, U32, N, N, AMD(ubfe)(a, b, c)) FORM("sbfe", U32, U32, N, N, AMD(sbfe)(a, b, c))
  FORM("alignbit", U32, U32, U32, N, AMD(alignbit)(a, b, c)) FORM("alignbyte", U32, U32, U32, N, AMD(alignbyte)(a, b, c))
  OF("perm", U32, AMD(perm)(a, b, c)) OF("perm.low.selectors", U32, AMD(perm)(a, b, c & 0x0f0f0f0f)) OF("lerp", U32, AMD(lerp)(a, b, c))
  OF("sad_u8", U32, AMD(sad_u8)(a, b, c)) OF("sad_hi_u8", U32, AMD(sad_hi_u8)(a, b, c)) OF("sad_u16", U32, AMD(sad_u16)(a, b, c))
  OF("sad_u32", U32, EACH(max)(a, b) - EACH(min)(a, b) + c) OF("msad_u8", U32, AMD(msad_u8)(a, b, c))
  CLAMPS(udot4, U32, U32, a, b) CLAMPS(udot8, U32, U32, a, b)
  CDNA(CLAMPS(sdot2, I32, I16X2, a, b) CLAMPS(udot2, U32, U16X2, a, b) CLAMPS(sdot4, I32, I32, a, b) CLAMPS(sdot8, I32, I32, a, b))
  RDNA(CLAMPS(sudot4, I32, I32, true, a, false, b) CLAMPS(sudot8, I32, I32, false, a, true, b)
       OF("sudot4.signed", I32, AMD(sudot4)(true, a, true, b, c, false)) OF("sudot8.signed", I32, AMD(sudot8)(true, a, true, b, c, false)))
}

GROUP(slidingSums) {
  FORM("qsad_pk_u16_u8", U64, U64, U32, U64, AMD(qsad_pk_u16_u8)(a, b, c)) FORM("mqsad_pk_u16_u8", U64, U64, U32, U64, AMD(mqsad_pk_u16_u8)(a, b, c))
  FORM("mqsad_u32_u8.low", U64, U64, U32, U64, quadSums(a, b, c, 0)) FORM("mqsad_u32_u8.high", U64, U64, U32, U64, quadSums(a, b, c, 2))
}
