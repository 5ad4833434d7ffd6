/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Atomic operations that also work on managed and mapped host memory. PCIe carries only integer addition,
 * exchange and compare-and-swap, and the chips that do not have their own way can drop the rest. There these
 * overloads take the place of HIP's, and use compare-and-swap.
 */
#ifndef HIPSHIFT_HOST_ATOMICS_H
#define HIPSHIFT_HOST_ATOMICS_H

#include "atomics.h"

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__HIP_PLATFORM_NVIDIA__) && !defined(__gfx942__) &&          \
    !defined(__gfx950__) && !defined(__GFX12__)

#define HIPSHIFT_HOST_ATOMIC(name, T, next, onShared)                                                        \
  __device__ inline T __attribute__((enable_if(true, ""))) name(T *address, T value) {                       \
    if (__builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)address))                 \
      return onShared;                                                                                       \
    return hipshift::intrinsics::update_atomically(address, [=](T old) -> T { return next; });               \
  }
#define HIPSHIFT_HOST_FETCH(name, T, next, operation)                                                        \
  HIPSHIFT_HOST_ATOMIC(                                                                                      \
      name, T, next,                                                                                         \
      __hip_atomic_fetch_##operation(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))
#define HIPSHIFT_HOST_INTEGER_ATOMICS(T)                                                                     \
  HIPSHIFT_HOST_FETCH(atomicMin, T, value < old ? value : old, min)                                          \
  HIPSHIFT_HOST_FETCH(atomicMax, T, old < value ? value : old, max)                                          \
  HIPSHIFT_HOST_FETCH(atomicAnd, T, old &value, and)                                                         \
  HIPSHIFT_HOST_FETCH(atomicOr, T, old | value, or)                                                          \
  HIPSHIFT_HOST_FETCH(atomicXor, T, old ^ value, xor)

/* The compiler makes an `or` of an addition of 0, with which programs read. */
#define HIPSHIFT_HOST_ADD(T)                                                                                 \
  __device__ inline T __attribute__((enable_if(true, ""))) atomicAdd(T *address, T value) {                  \
    return __builtin_constant_p(value) && value == 0                                                         \
               ? __hip_atomic_load(address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)                      \
               : __hip_atomic_fetch_add(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);         \
  }

HIPSHIFT_HOST_ADD(int)
HIPSHIFT_HOST_ADD(unsigned)
HIPSHIFT_HOST_ADD(unsigned long long)
HIPSHIFT_HOST_INTEGER_ATOMICS(int)
HIPSHIFT_HOST_INTEGER_ATOMICS(unsigned)
HIPSHIFT_HOST_INTEGER_ATOMICS(long long)
HIPSHIFT_HOST_INTEGER_ATOMICS(unsigned long long)
HIPSHIFT_HOST_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1,
                     __builtin_amdgcn_atomic_inc32(address, value, __ATOMIC_RELAXED, "agent"))
HIPSHIFT_HOST_ATOMIC(atomicDec, unsigned, old == 0 || old > value ? value : old - 1,
                     __builtin_amdgcn_atomic_dec32(address, value, __ATOMIC_RELAXED, "agent"))
/* ROCm 7 sees to these itself. */
#if HIP_VERSION_MAJOR < 7
HIPSHIFT_HOST_FETCH(atomicAdd, float, old + value, add)
HIPSHIFT_HOST_FETCH(atomicAdd, double, old + value, add)
#endif

#undef HIPSHIFT_HOST_INTEGER_ATOMICS
#undef HIPSHIFT_HOST_ADD
#undef HIPSHIFT_HOST_FETCH
#undef HIPSHIFT_HOST_ATOMIC

#endif

#endif
