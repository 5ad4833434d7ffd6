/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's fast exponentials and logarithm. HIP's are one instruction, which takes subnormal numbers for zero.
 * The compiler scales around it here, unless it is told to flush them.
 */
#ifndef HIPSHIFT_EXPONENTIALS_H
#define HIPSHIFT_EXPONENTIALS_H

#include "intrinsics.h"

#ifdef __HIPCC__
namespace hipshift {

__device__ __forceinline__ float fast_expf(float x) {
  return HIPSHIFT_NATIVE_OR(__expf(x), __builtin_exp2f(x * 1.44269504f));
}
__device__ __forceinline__ float fast_exp10f(float x) {
  return HIPSHIFT_NATIVE_OR(__exp10f(x), __builtin_exp2f(x * 3.32192809f));
}
__device__ __forceinline__ float fast_log2f(float x) {
  return HIPSHIFT_NATIVE_OR(__log2f(x), __builtin_log2f(x));
}

} // namespace hipshift
#endif

#endif
