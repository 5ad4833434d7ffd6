#pragma once

#include "forms.h"

#define SUMS(t, T) OF("add." t, T, a + b) OF("sub." t, T, a - b) OF("mul." t, T, a * b) OF("fma." t, T, EACH(fma)(a, b, c)) \
  OF("min." t, T, EACH(min)(a, b)) OF("max." t, T, EACH(max)(a, b)) OF("neg.abs." t, T, -EACH(abs)(a))
// Which products the compiler fuses with a sum.
#define CONTRACTIONS(t, T) OF("a*b+c." t, T, a * b + c) OF("c-a*b." t, T, c - a * b) OF("a*b+b*c." t, T, a * b + b * c) OF("a*b-c*c." t, T, a * b - c * c) \
  OF("shared.product." t, T, (a * b + c) * (a * b)) OF("shared.and.single.product." t, T, (a * b + b * c) * (a * b))
#define WHOLE(t, T) OF("floor." t, T, EACH(floor)(a)) OF("ceil." t, T, EACH(ceil)(a)) OF("trunc." t, T, EACH(trunc)(a)) \
  OF("rint." t, T, EACH(rint)(a)) OF("round." t, T, EACH(round)(a))
#define COMPARISONS(t, T) FROM("lt." t, U32, T, a < b) FROM("le." t, U32, T, a <= b) FROM("eq." t, U32, T, a == b) FROM("nge." t, U32, T, !(a >= b)) \
  FROM("lg." t, U32, T, __builtin_islessgreater(a, b)) FROM("unordered." t, U32, T, __builtin_isunordered(a, b))
#define SCALAR(t, T, suffix) \
  SUMS(t, T) CONTRACTIONS(t, T) WHOLE(t, T) COMPARISONS(t, T) OF("div." t, T, a / b) OF("sqrt." t, T, EACH(sqrt)(a)) \
  OF("copysign." t, T, EACH(copysign)(a, b)) OF("canonicalize." t, T, EACH(canonicalize)(a)) \
  OF("minimum." t, T, EACH(minimum)(a, b)) OF("maximum." t, T, EACH(maximum)(a, b)) OF("max3." t, T, EACH(max)(EACH(max)(a, b), c)) \
  OF("fract." t, T, AMD(fract##suffix)(a)) OF("frexp_mant." t, T, AMD(frexp_mant##suffix)(a)) FROM("frexp_exp." t, I32, T, AMD(frexp_exp##suffix)(a)) \
  FORM("ldexp." t, T, T, I16, N, AMD(ldexp##suffix)(a, b)) FORM("class." t, U32, T, U32, N, AMD(class##suffix)(a, b))
#define CAST(d, D, s, S) FROM("cvt." d "." s, D, S, TypeOf<D>(a))
#define WITH_INTEGERS(t, T) \
  CAST("u8", U8, t, T) CAST("i8", I8, t, T) CAST("u16", U16, t, T) CAST("i16", I16, t, T) CAST("u32", U32, t, T) CAST("i32", I32, t, T) CAST("u64", U64, t, T) CAST("i64", I64, t, T) \
  CAST(t, T, "u16", U16) CAST(t, T, "i16", I16) CAST(t, T, "u32", U32) CAST(t, T, "i32", I32) CAST(t, T, "u64", U64) CAST(t, T, "i64", I64)
#define BOTH_WAYS(d, D, s, S) CAST(d, D, s, S) CAST(s, S, d, D)
#define AS(T, ...) __builtin_bit_cast(TypeOf<T>, __VA_ARGS__)

GROUP(singles) {
  SCALAR("f32", F32, f) SUMS("f32x2", F32X2) OF("med3.f32", F32, AMD(fmed3f)(a, b, c)) OF("saturate.f32", F32, __saturatef(a))
  OF("cubeid", F32, AMD(cubeid)(a, b, c)) OF("cubesc", F32, AMD(cubesc)(a, b, c)) OF("cubetc", F32, AMD(cubetc)(a, b, c)) OF("cubema", F32, AMD(cubema)(a, b, c))
  BOTH_WAYS("f32", F32, "f64", F64) BOTH_WAYS("f32", F32, "f16", F16) BOTH_WAYS("f32", F32, "bf16", BF16)
}

GROUP(doubles) { SCALAR("f64", F64, ) }

GROUP(halves) {
  SCALAR("f16", F16, h) SUMS("f16x2", F16X2) OF("med3.f16", F16, AMD(fmed3h)(a, b, c)) OF("a*b+c.f16x2", F16X2, a * b + c)
  FORM("fma.mixed", F32, F16, F16, F32, __builtin_fmaf(a, b, c))
  SUMS("bf16", BF16) SUMS("bf16x2", BF16X2) COMPARISONS("bf16", BF16) OF("div.bf16", BF16, a / b) CONTRACTIONS("bf16", BF16)
  OF("a+b+c.bf16", BF16, a + b + c) OF("a*b+c.bf16x2", BF16X2, a * b + c)
}

GROUP(conversions) {
  WITH_INTEGERS("f16", F16) WITH_INTEGERS("bf16", BF16) WITH_INTEGERS("f32", F32) WITH_INTEGERS("f64", F64)
  BOTH_WAYS("f64", F64, "f16", F16) BOTH_WAYS("f64", F64, "bf16", BF16)
  FROM("cvt.u8.f32.widened", U32, F32, (unsigned char)a) FROM("cvt.f32.ubyte2", F32, U32, a >> 16 & 0xff) FROM("cvt_off_f32_i4", F32, I32, AMD(cvt_off_f32_i4)(a))
  FROM("cvt_pkrtz", F16X2, F32, AS(F16X2, AMD(cvt_pkrtz)(a, b))) FORM("cvt_pk_u8_f32", U32, F32, N, U32, AMD(cvt_pk_u8_f32)(a, b, c))
  FROM("cvt_pknorm_i16", I16X2, F32, AMD(cvt_pknorm_i16)(a, b)) FROM("cvt_pknorm_u16", U16X2, F32, AMD(cvt_pknorm_u16)(a, b))
  FROM("cvt_pk_i16", I16X2, I32, AMD(cvt_pk_i16)(a, b)) FROM("cvt_pk_u16", U16X2, U32, AMD(cvt_pk_u16)(a, b))
  FROM("float2int_rn", I32, F32, __float2int_rn(a)) FROM("float2int_rd", I32, F32, __float2int_rd(a)) FROM("double2ll_ru", I64, F64, __double2ll_ru(a))
  FROM("int2float_rz", F32, I32, __int2float_rz(a)) FROM("ull2float_ru", F32, U64, __ull2float_ru(a)) FROM("double2float_rd", F32, F64, __double2float_rd(a))
}

GROUP(floatDots) {
  FORM("fdot2", F32, F16X2, F16X2, F32, AMD(fdot2)(a, b, c, false)) FORM("fdot2.clamp", F32, F16X2, F16X2, F32, AMD(fdot2)(a, b, c, true))
  RDNA(FORM("fdot2_f32_bf16", F32, BF16X2, BF16X2, F32, AMD(fdot2_f32_bf16)(AS(I16X2, a), AS(I16X2, b), c, false)))
}
