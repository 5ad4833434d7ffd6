#pragma once

#include "forms.h"

// Each form runs with all lanes, and again in a branch that the third operand leads about half of them into.
#define SOME(name, T, ...) FORM(name ".some", T, T, T, U32, (a = hidden(a), b = hidden(b), __builtin_popcount(c) % 2 ? TypeOf<T>(__VA_ARGS__) : a))
#define LANES(name, T, ...) FORM(name, T, T, T, U32, __VA_ARGS__) SOME(name, T, __VA_ARGS__)
#define DPP(name, control) LANES(name, U32, AMD(update_dpp)(b, a, control, 15, 15, false)) LANES(name ".bound", U32, AMD(update_dpp)(b, a, control, 15, 15, true)) \
  OF(name ".masked", U32, AMD(update_dpp)(b, a, control, 10, 7, false)) OF(name ".masked.bound", U32, AMD(update_dpp)(b, a, control, 13, 10, true))
#define SWIZZLE(name, pattern) LANES("swizzle." name, U32, AMD(ds_swizzle)(a, pattern))
#define PERMLANE(name, fi, bound, suffix) LANES(#name suffix, U32, AMD(name)(b, a, 0x5e07c3a1, 0x2f4d9b66, fi, bound))
#define PERMLANES(name) PERMLANE(name, false, false, "") PERMLANE(name, false, true, ".bound") PERMLANE(name, true, false, ".fi") PERMLANE(name, true, true, ".fi.bound") \
  OF(#name ".selectors", U32, AMD(name)(b, a, FIRST(c), FIRST(b), false, false))
#define SHUFFLE(name) LANES(#name, U32, __##name(a, b % 64)) OF(#name ".width8", U32, __##name(a, b % 8, 8)) OF(#name ".b64", U64, __##name(a, 3))
#define REDUCE(name, T) LANES("reduce." #name, T, AMD(wave_reduce_##name)(a, 0))
#define FIRST(value) unsigned(AMD(readfirstlane)(value))

extern "C" __device__ unsigned writeLane(unsigned, unsigned, unsigned) asm("llvm.amdgcn.writelane.i32");

GROUP(rowMoves) {
  DPP("quad_perm:3210", 0x1b) DPP("quad_perm:1133", 0xf5) DPP("row_shl:1", 0x101) DPP("row_shl:15", 0x10f) DPP("row_shr:1", 0x111) DPP("row_shr:8", 0x118)
  DPP("row_ror:1", 0x121) DPP("row_ror:11", 0x12b) DPP("row_mirror", 0x140) DPP("row_half_mirror", 0x141) DPP("row_share:5", 0x155)
  OF("row_shr:2.b64", U64, AMD(update_dpp)(b, a, 0x112, 15, 15, false)) OF("row_shr:2.mov", U32, AMD(mov_dpp)(a, 0x112, 15, 15, true))
  OF("row_shr:4.add", U32, b + AMD(update_dpp)(0u, a, 0x114, 15, 14, false))
}

GROUP(waveMoves) {
  CDNA(DPP("wave_shl", 0x130) DPP("wave_rol", 0x134) DPP("wave_shr", 0x138) DPP("wave_ror", 0x13c) DPP("row_bcast:15", 0x142) DPP("row_bcast:31", 0x143))
  RDNA(DPP("row_xmask:1", 0x161) DPP("row_xmask:13", 0x16d) PERMLANES(permlane16) PERMLANES(permlanex16)
       LANES("dpp8.reverse", U32, AMD(mov_dpp8)(a, 001234567)) LANES("dpp8.mixed", U32, AMD(mov_dpp8)(a, 052270013))
       OF("permlane64", U32, AMD(permlane64)(a)))
}

GROUP(permutes) {
  SWIZZLE("swap1", 0x041f) SWIZZLE("swap16", 0x401f) SWIZZLE("reverse", 0x7c1f) SWIZZLE("broadcast", 0x00b8) SWIZZLE("mixed", 0x2c56) SWIZZLE("quad", 0x809c)
  SWIZZLE("rotate.left", 0xc060) SWIZZLE("rotate.right.masked", 0xc438) SWIZZLE("fft", 0xe000) SWIZZLE("fft.halves", 0xe010)
  LANES("bpermute", U32, AMD(ds_bpermute)(b, a)) LANES("permute", U32, AMD(ds_permute)(b, a)) LANES("permute.one.each", U32, AMD(ds_permute)(__lane_id() * 20 + 12, a))
  SHUFFLE(shfl) SHUFFLE(shfl_up) SHUFFLE(shfl_down) SHUFFLE(shfl_xor)
}

GROUP(votes) {
  LANES("readfirstlane", U32, FIRST(a)) OF("readlane", U32, AMD(readlane)(a, FIRST(b) % (warpSize - 1)))
  SOME("readlane", U32, AMD(readlane)(a, __builtin_ctzll(__ballot(1)))) OF("writelane", U32, writeLane(FIRST(a), FIRST(b) % (warpSize - 1), c))
  LANES("ballot", U64, __ballot(a < b)) LANES("exec", U64, AMD(read_exec)()) LANES("any", U32, __any(a % 64 == 5)) LANES("all", U32, __all(a % 64 != 5))
  LANES("uicmp", U64, AMD(uicmp)(a, b, 36)) LANES("sicmp", U64, AMD(sicmp)(a, b, 40)) FROM("fcmp", U64, F32, AMD(fcmpf)(a, b, 12))
  LANES("match_any", U64, __match_any(unsigned(a % 4))) LANES("mbcnt_lo", U32, AMD(mbcnt_lo)(a, b)) LANES("mbcnt_hi", U32, AMD(mbcnt_hi)(a, b))
  CDNA(OF("inverse_ballot", U32, AMD(inverse_ballot_w64)(Bits(FIRST(b)) << 32 | FIRST(c)) ? a : 5))
  RDNA(OF("inverse_ballot", U32, AMD(inverse_ballot_w32)(FIRST(b)) ? a : 5))
  OF("syncthreads_count", U32, __syncthreads_count(a < b))
}

// The instructions read only the low bits of a lane's number, and the compiler relies on that.
GROUP(wrappedLanes) {
  OF("readlane.wrapped", U32, AMD(readlane)(a, FIRST(b))) OF("writelane.wrapped", U32, writeLane(FIRST(a), FIRST(b), c))
  SOME("readlane.last", U32, AMD(readlane)(a, 63 - __builtin_clzll(__ballot(1))))
}

GROUP(reductions) {
  REDUCE(add_u32, U32) REDUCE(sub_u32, U32) REDUCE(min_u32, U32) REDUCE(min_i32, I32) REDUCE(max_u32, U32) REDUCE(max_i32, I32)
  REDUCE(and_b32, U32) REDUCE(or_b32, U32) REDUCE(xor_b32, U32) REDUCE(add_u64, U64) REDUCE(max_i64, I64)
}
