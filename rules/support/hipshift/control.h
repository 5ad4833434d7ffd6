/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's functions that pause or stop a thread.
 */
#ifndef HIPSHIFT_CONTROL_H
#define HIPSHIFT_CONTROL_H

#include <hip/hip_runtime.h>

#ifdef __HIPCC__
namespace hipshift {

#ifdef __HIP_PLATFORM_NVIDIA__

__device__ __forceinline__ void trap() { __trap(); }
__device__ __forceinline__ void brkpt() { __brkpt(); }
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
__device__ __forceinline__ void nanosleep(unsigned nanoseconds) { __nanosleep(nanoseconds); }
#endif

#else

__device__ __forceinline__ void trap() { __builtin_trap(); }
__device__ __forceinline__ void brkpt() { __builtin_debugtrap(); }

/* CUDA promises between none and twice the time, up to a millisecond. A nap is 512 clocks, some 250 ns. */
__device__ __forceinline__ void nanosleep(unsigned nanoseconds) {
  for (unsigned naps = (nanoseconds < 1000000 ? nanoseconds : 1000000) / 256; naps > 0; --naps)
    __builtin_amdgcn_s_sleep(8);
  __builtin_amdgcn_s_sleep(1);
}

#endif

} // namespace hipshift
#endif

#endif
