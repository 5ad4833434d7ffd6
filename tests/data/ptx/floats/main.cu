#include "../forms.h"

#define COMPARE(relation, t, T) FORM("setp." relation t, ".reg .pred p; setp." relation t " p, %1, %2; selp.u32 %0, 1, 0, p;", I32, T, T, N)
#define COMPARISONS(t, T) \
  COMPARE("eq", t, T) COMPARE("ne", t, T) COMPARE("lt", t, T) COMPARE("le", t, T) COMPARE("gt", t, T) COMPARE("ge", t, T) COMPARE("num", t, T) \
  COMPARE("equ", t, T) COMPARE("neu", t, T) COMPARE("ltu", t, T) COMPARE("leu", t, T) COMPARE("gtu", t, T) COMPARE("geu", t, T) COMPARE("nan", t, T)
#define SUMS(t, T) BINARY("add" t, T) BINARY("sub" t, T) BINARY("mul" t, T) TERNARY("fma" t, T)
#define ROUNDED(t, T) SUMS(t, T) TERNARY("mad" t, T) BINARY("div" t, T) UNARY("rcp" t, T) UNARY("sqrt" t, T)
#define ROUNDINGS(X, t, T) X(".rn" t, T) X(".rz" t, T) X(".rm" t, T) X(".rp" t, T)
#define SIGNS(t, T) UNARY("abs" t, T) UNARY("neg" t, T) BINARY("min" t, T) BINARY("max" t, T)
#define TEST(what, t, T) FORM("testp." what t, ".reg .pred p; testp." what t " p, %1; selp.u32 %0, 1, 0, p;", I32, T, N, N)
#define WIDE(t, T) \
  ROUNDINGS(ROUNDED, t, T) SIGNS(t, T) COMPARISONS(t, T) BINARY("copysign" t, T) BINARY("add" t, T) BINARY("mul" t, T) TWO("set.ltu.s32" t, I32, T, T) \
  TEST("finite", t, T) TEST("infinite", t, T) TEST("number", t, T) TEST("notanumber", t, T) TEST("normal", t, T) TEST("subnormal", t, T)
#define NARROW(t, T) SUMS(".rn" t, T) SIGNS(t, T) TERNARY("fma.rn.relu" t, T) BINARY("min.NaN" t, T) BINARY("max.NaN" t, T) BINARY("set.lt" t t, T)
#define HALF(t, T) NARROW(t, T) SUMS(".rn.ftz" t, T) SUMS(".rn.sat" t, T) SIGNS(".ftz" t, T)
#define PAIRS(t, T) TWO("set.geu.u32" t, I32, T, T) \
  FORM("setp.gt" t, ".reg .pred p, q; setp.gt" t " p|q, %1, %2; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2;", I32, T, T, N)

__host__ __device__ void forms(Sheet sheet) {
  WIDE(".f32", F32) WIDE(".f64", F64)
  ROUNDINGS(ROUNDED, ".ftz.f32", F32) ROUNDINGS(SUMS, ".sat.f32", F32) SIGNS(".ftz.f32", F32) COMPARISONS(".ftz.f32", F32)
  BINARY("min.NaN.f32", F32) BINARY("max.NaN.f32", F32) THREE("slct.b32.f32", I32, I32, I32, F32) THREE("slct.ftz.b32.f32", I32, I32, I32, F32)
  HALF(".f16", F16) HALF(".f16x2", F16X2) NARROW(".bf16", BF16) NARROW(".bf16x2", BF16X2)
  COMPARISONS(".f16", F16) COMPARISONS(".bf16", BF16) PAIRS(".f16x2", F16X2) PAIRS(".bf16x2", BF16X2)
  FORM("a NaN through arithmetic and a choice", ".reg .pred p; .reg .f32 t; mul.rn.f32 t, %1, %2; setp.lt.f32 p, %3, 0f00000000; selp.f32 %0, t, %1, p;", F32, F32, F32, F32)
}

int main(int count, char **arguments) { return printHashes(count, arguments); }
