// Instructions may be one unit off, or as far as single precision if they are for doubles. Sines get an absolute error
// too, and the library's functions the errors that OpenCL allows.
#pragma once

#include "forms.h"

#define ROOTS(t, T, suffix, units) APPROXIMATE("rcp." t, T, T, AMD(rcp##suffix)(a), 1 / a, units) \
  APPROXIMATE("rsq." t, T, T, AMD(rsq##suffix)(a), 1 / sqrtl(a), units) APPROXIMATE("native.sqrt." t, T, T, AMD(sqrt##suffix)(a), sqrtl(a), units)
#define LIBRARY(name, units) APPROXIMATE(#name "f", F32, F32, name##f(a), name##l(a), units) APPROXIMATE(#name, F64, F64, name(a), name##l(a), units)
#define RADIANS(turns) (fmodl(turns, 1) * 2 * M_PIl)

GROUP(approximations) {
  ROOTS("f16", F16, h, 1) ROOTS("f32", F32, f, 1) ROOTS("f64", F64, , 0x1p29)
  APPROXIMATE("exp.f32", F32, F32, AMD(exp2f)(a), exp2l(a), 1) APPROXIMATE("log.f32", F32, F32, AMD(logf)(a), log2l(a), 1)
  APPROXIMATE("exp.f16", F16, F16, EACH(exp2)(a), exp2l(a), 1) APPROXIMATE("log.f16", F16, F16, EACH(log2)(a), log2l(a), 1)
  APPROXIMATE("sin.f32", F32, Turns, AMD(sinf)(a), sinl(RADIANS(a)), 1, 0x1p-19) APPROXIMATE("cos.f32", F32, Turns, AMD(cosf)(a), cosl(RADIANS(a)), 1, 0x1p-19)
  APPROXIMATE("sin.f32.any", F32, F32, AMD(sinf)(a), sinl(RADIANS(a)), 1, 0x1p-19)
  APPROXIMATE("sin.f16", F16, F16, AMD(sinh)(a), sinl(RADIANS(a)), 1, 0x1p-10) APPROXIMATE("cos.f16", F16, F16, AMD(cosh)(a), cosl(RADIANS(a)), 1, 0x1p-10)
  APPROXIMATE("__sinf", F32, Turns, __sinf(a), sinl(a), 1, 0x1p-19) APPROXIMATE("__expf", F32, Turns, __expf(a), expl(a), 4)
  APPROXIMATE("__log2f", F32, F32, __log2f(a), log2l(a), 1) APPROXIMATE("__fsqrt_rn", F32, F32, __fsqrt_rn(a), sqrtl(a), 1)
}

GROUP(library) {
  LIBRARY(exp, 3) LIBRARY(exp2, 3) LIBRARY(expm1, 3) LIBRARY(log, 3) LIBRARY(log10, 3) LIBRARY(cbrt, 2) LIBRARY(tanh, 5) LIBRARY(atan, 5) LIBRARY(erf, 16)
  APPROXIMATE("sinf", F32, F32, sinf(a), sinl(a), 4) APPROXIMATE("powf", F32, F32, powf(a, b), powl(a, b), 16)
  APPROXIMATE("hypotf", F32, F32, hypotf(a, b), hypotl(a, b), 4) OF("fmodf", F32, fmodf(a, b)) OF("fmod", F64, fmod(a, b))
}
