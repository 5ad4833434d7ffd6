/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The atomic functions and overloads that CUDA has and HIP lacks.
 */
#ifndef HIPSHIFT_ATOMICS_H
#define HIPSHIFT_ATOMICS_H

#include "intrinsics.h"

#if defined(__HIPCC__) && defined(__HIP_PLATFORM_NVIDIA__)

namespace hipshift {
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
using ::atomicDec_system;
using ::atomicInc_system;
#endif
} // namespace hipshift

#elif defined(__HIPCC__)

namespace hipshift {
namespace intrinsics {

/* Replaces *address by next(*address) in one step, and returns what it was. */
template <int scope = __HIP_MEMORY_SCOPE_AGENT, class T, class Next>
__device__ inline T update_atomically(T *address, Next next) {
  using Bits = typename Word<sizeof(T)>::type;
  Bits *const word = reinterpret_cast<Bits *>(address);
  Bits old = __hip_atomic_load(word, __ATOMIC_RELAXED, scope);
  while (!__hip_atomic_compare_exchange_weak(word, &old, intrinsics::bits_of(next(reinterpret<T>(old))),
                                             __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope)) {
  }
  return reinterpret<T>(old);
}

} // namespace intrinsics

/* PCIe carries compare-and-swap to the host's memory, but no wrapping increment. */
__device__ inline unsigned atomicInc_system(unsigned *address, unsigned limit) {
  return intrinsics::update_atomically<__HIP_MEMORY_SCOPE_SYSTEM>(
      address, [=](unsigned old) { return old >= limit ? 0 : old + 1; });
}
__device__ inline unsigned atomicDec_system(unsigned *address, unsigned limit) {
  return intrinsics::update_atomically<__HIP_MEMORY_SCOPE_SYSTEM>(
      address, [=](unsigned old) { return old == 0 || old > limit ? limit : old - 1; });
}

} // namespace hipshift

/* Templates, so that a plain overload from the program or from a later ROCm is preferred. */
template <int = 0>
__device__ inline unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                           unsigned short value) {
  __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                       __HIP_MEMORY_SCOPE_AGENT);
  return expected;
}
template <int = 0> __device__ inline long long atomicAnd(long long *address, long long value) {
  return __hip_atomic_fetch_and(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
template <int = 0> __device__ inline long long atomicOr(long long *address, long long value) {
  return __hip_atomic_fetch_or(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
template <int = 0> __device__ inline long long atomicXor(long long *address, long long value) {
  return __hip_atomic_fetch_xor(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
/* As in CUDA, each element is added atomically, but not the vector as a whole. */
template <int = 0> __device__ inline float2 atomicAdd(float2 *address, float2 value) {
  float *const element = reinterpret_cast<float *>(address);
  return make_float2(atomicAdd(element, value.x), atomicAdd(element + 1, value.y));
}
template <int = 0> __device__ inline float4 atomicAdd(float4 *address, float4 value) {
  float *const element = reinterpret_cast<float *>(address);
  return make_float4(atomicAdd(element, value.x), atomicAdd(element + 1, value.y),
                     atomicAdd(element + 2, value.z), atomicAdd(element + 3, value.w));
}

#endif

#endif
