/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's tests and conversions of the memory that a pointer points into. On AMD, __constant__ variables are
 * in global memory.
 */
#ifndef HIPSHIFT_ADDRESS_SPACES_H
#define HIPSHIFT_ADDRESS_SPACES_H

#include "intrinsics.h"

/* AMD's built-in functions and address spaces exist only while device code is compiled. */
#if defined(__HIP_PLATFORM_NVIDIA__)
#define HIPSHIFT_ADDRESS_FUNCTION(Result, name, Parameter, ...)                                              \
  __device__ __forceinline__ Result name(Parameter address) { return __##name(address); }
#elif defined(__HIP_DEVICE_COMPILE__)
#define HIPSHIFT_ADDRESS_FUNCTION(Result, name, Parameter, ...)                                              \
  __device__ __forceinline__ Result name(Parameter address) { return __VA_ARGS__; }
#else
#define HIPSHIFT_ADDRESS_FUNCTION(Result, name, Parameter, ...) __device__ Result name(Parameter address);
#endif
#define HIPSHIFT_SHARED_POINTER __attribute__((address_space(3))) void *

#ifdef __HIPCC__
namespace hipshift {

// clang-format off
HIPSHIFT_ADDRESS_FUNCTION(unsigned, isShared, const void *, __builtin_amdgcn_is_shared(address))
HIPSHIFT_ADDRESS_FUNCTION(unsigned, isLocal, const void *, __builtin_amdgcn_is_private(address))
HIPSHIFT_ADDRESS_FUNCTION(unsigned, isGlobal, const void *, !isShared(address) && !isLocal(address))
HIPSHIFT_ADDRESS_FUNCTION(size_t, cvta_generic_to_global, const void *, size_t(address))
HIPSHIFT_ADDRESS_FUNCTION(void *, cvta_global_to_generic, size_t, (void *)address)
HIPSHIFT_ADDRESS_FUNCTION(size_t, cvta_generic_to_shared, const void *, size_t((HIPSHIFT_SHARED_POINTER)address))
HIPSHIFT_ADDRESS_FUNCTION(void *, cvta_shared_to_generic, size_t, (void *)(HIPSHIFT_SHARED_POINTER)address)
// clang-format on

} // namespace hipshift
#endif

#undef HIPSHIFT_SHARED_POINTER
#undef HIPSHIFT_ADDRESS_FUNCTION

#endif
