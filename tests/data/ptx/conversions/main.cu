#include "../forms.h"

#define INTEGERS(X, ...) X(".u8", I16, __VA_ARGS__) X(".s8", I16, __VA_ARGS__) X(".u16", I16, __VA_ARGS__) X(".s16", I16, __VA_ARGS__) \
  X(".u32", I32, __VA_ARGS__) X(".s32", I32, __VA_ARGS__) X(".u64", I64, __VA_ARGS__) X(".s64", I64, __VA_ARGS__)
#define TO(to, D, op, from, A) ONE(op to from, D, A)
#define FROM(from, A, op, to, D) ONE(op to from, D, A)
#define WHOLE(X, ...) X(".rni", __VA_ARGS__) X(".rzi", __VA_ARGS__) X(".rmi", __VA_ARGS__) X(".rpi", __VA_ARGS__)
#define ROUNDINGS(X, ...) X(".rn", __VA_ARGS__) X(".rz", __VA_ARGS__) X(".rm", __VA_ARGS__) X(".rp", __VA_ARGS__)
#define TO_INTEGERS(mode, from, A) INTEGERS(TO, "cvt" mode, from, A)
#define FROM_INTEGERS(mode, to, D) INTEGERS(FROM, "cvt" mode, to, D)
#define PLAIN(mode, types, D, A) ONE("cvt" mode types, D, A)
#define WITH_INTEGERS(t, T) WHOLE(TO_INTEGERS, t, T) ROUNDINGS(FROM_INTEGERS, t, T) WHOLE(PLAIN, t t, T, T)
#define PAIR(op, D) TWO(op, D, F32, F32)

__host__ __device__ void forms(Sheet sheet) {
  TO_INTEGERS("", ".s8", I16) TO_INTEGERS("", ".u16", I16) TO_INTEGERS("", ".s32", I32) TO_INTEGERS("", ".u64", I64)
  ONE("cvt.sat.u8.s32", I32, I32) ONE("cvt.sat.s8.s32", I32, I32) ONE("cvt.sat.s16.u32", I16, I32) ONE("cvt.sat.u32.s16", I32, I16)
  ONE("cvt.sat.s32.u32", I32, I32) ONE("cvt.sat.s32.s64", I32, I64) ONE("cvt.sat.u64.s64", I64, I64) ONE("cvt.sat.s64.u64", I64, I64)
  WITH_INTEGERS(".f16", F16) WITH_INTEGERS(".f32", F32) WITH_INTEGERS(".f64", F64) WHOLE(PLAIN, ".bf16.bf16", BF16, BF16)
  WHOLE(PLAIN, ".s32.bf16", I32, BF16) WHOLE(PLAIN, ".u16.bf16", I16, BF16) WHOLE(PLAIN, ".s64.bf16", I64, BF16)
  ROUNDINGS(PLAIN, ".bf16.s32", BF16, I32) ROUNDINGS(PLAIN, ".bf16.u16", BF16, I16) ROUNDINGS(PLAIN, ".bf16.u64", BF16, I64)
  WHOLE(PLAIN, ".ftz.s32.f32", I32, F32) WHOLE(PLAIN, ".ftz.f32.f32", F32, F32)
  ROUNDINGS(PLAIN, ".f32.f64", F32, F64) ROUNDINGS(PLAIN, ".ftz.f32.f64", F32, F64) ROUNDINGS(PLAIN, ".f16.f32", F16, F32)
  ROUNDINGS(PLAIN, ".f16.f64", F16, F64) ROUNDINGS(PLAIN, ".bf16.f32", BF16, F32) ROUNDINGS(PLAIN, ".bf16.f64", BF16, F64)
  ONE("cvt.f32.f16", F32, F16) ONE("cvt.f64.f16", F64, F16) ONE("cvt.f32.bf16", F32, BF16) ONE("cvt.f64.bf16", F64, BF16)
  ONE("cvt.f64.f32", F64, F32) ONE("cvt.ftz.f64.f32", F64, F32) ONE("cvt.rn.f16.bf16", F16, BF16) ONE("cvt.rn.bf16.f16", BF16, F16)
  UNARY("cvt.sat.f32.f32", F32) UNARY("cvt.ftz.f32.f32", F32) UNARY("cvt.ftz.sat.f32.f32", F32) UNARY("cvt.sat.f64.f64", F64)
  ONE("cvt.rn.sat.f32.f64", F32, F64) ONE("cvt.rn.sat.f16.f32", F16, F32) ONE("cvt.rn.sat.f32.s32", F32, I32) ONE("cvt.rn.relu.f16.f32", F16, F32)
  PAIR("cvt.rn.f16x2.f32", F16X2) PAIR("cvt.rz.relu.f16x2.f32", F16X2) PAIR("cvt.rn.bf16x2.f32", BF16X2) PAIR("cvt.rz.bf16x2.f32", BF16X2)
}

int main(int count, char **arguments) { return printHashes(count, arguments); }
