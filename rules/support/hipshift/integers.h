/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The integer functions whose result has the other signedness in HIP, which changes the arithmetic around
 * them.
 */
#ifndef HIPSHIFT_INTEGERS_H
#define HIPSHIFT_INTEGERS_H

#include <hip/hip_runtime.h>

#ifdef __HIPCC__
namespace hipshift {

__device__ __forceinline__ int popc(unsigned x) { return __popc(x); }
__device__ __forceinline__ int popcll(unsigned long long x) { return __popcll(x); }
__device__ __forceinline__ unsigned umul24(unsigned a, unsigned b) { return __umul24(a, b); }
__device__ __forceinline__ unsigned fns(unsigned mask, unsigned base, int offset) {
  return __fns(mask, base, offset);
}

/* HIP's subtracts as int, which overflows for operands that are far apart. */
__device__ __forceinline__ unsigned sad(int a, int b, unsigned sum) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return __sad(a, b, sum);
#else
  return sum + (a < b ? unsigned(b) - unsigned(a) : unsigned(a) - unsigned(b));
#endif
}

} // namespace hipshift
#endif

#endif
