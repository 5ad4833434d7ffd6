/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * For a program whose kernels use only their own GPU's memory. On some chips the instruction that adds floats
 * atomically works nowhere else, so HIP uses a slow loop. There these overloads take the place of HIP's.
 * Define HIPSHIFT_ATOMICS_ON_ANY_MEMORY if the program comes to use managed, mapped or another GPU's memory.
 */
#ifndef HIPSHIFT_DEVICE_ATOMICS_H
#define HIPSHIFT_DEVICE_ATOMICS_H

#include <hip/hip_runtime.h>

#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPSHIFT_ATOMICS_ON_ANY_MEMORY) &&                           \
    (defined(__gfx90a__) || defined(__GFX11__))

/* gfx90a flushes subnormal floats here, as NVIDIA's chips do in global memory. */
__device__ inline float __attribute__((enable_if(true, ""))) atomicAdd(float *address, float value) {
  return unsafeAtomicAdd(address, value);
}
#ifdef __gfx90a__
__device__ inline double __attribute__((enable_if(true, ""))) atomicAdd(double *address, double value) {
  return unsafeAtomicAdd(address, value);
}
#endif

#endif

#endif
