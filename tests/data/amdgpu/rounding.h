// The device library rounds in a direction by setting the wavefront's mode around one operation.
#pragma once

#include "forms.h"

#define DECLARE(direction, t, T) extern "C" __device__ T __ocml_add_##direction##_##t(T, T), __ocml_mul_##direction##_##t(T, T), __ocml_fma_##direction##_##t(T, T, T);
#define DIRECTED(direction, t, T) OF("add." #direction "." #t, T, __ocml_add_##direction##_##t(a, b)) \
  OF("mul." #direction "." #t, T, __ocml_mul_##direction##_##t(a, b)) OF("fma." #direction "." #t, T, __ocml_fma_##direction##_##t(a, b, c))
#define DIRECTIONS(X, t, T) X(rtp, t, T) X(rtn, t, T) X(rtz, t, T)

DIRECTIONS(DECLARE, f16, _Float16) DIRECTIONS(DECLARE, f32, float) DIRECTIONS(DECLARE, f64, double)

GROUP(rounding) {
  DIRECTIONS(DIRECTED, f16, F16) DIRECTIONS(DIRECTED, f32, F32) DIRECTIONS(DIRECTED, f64, F64)
  OF("add.afterwards.f32", F32, a + b)
}
