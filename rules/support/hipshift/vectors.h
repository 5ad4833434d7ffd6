/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Vector types with CUDA's layout. HIP aligns those of 32 bytes to 32, and the members of its char4 are
 * `char`.
 */
#ifndef HIPSHIFT_VECTORS_H
#define HIPSHIFT_VECTORS_H

#include <hip/hip_runtime.h>

#ifdef __HIP_PLATFORM_NVIDIA__

#define HIPSHIFT_VECTOR(name, alignment, members, parameters, ...)                                           \
  typedef name hipshift_##name;                                                                              \
  static inline __host__ __device__ name hipshift_make_##name parameters { return make_##name(__VA_ARGS__); }

#else

#ifdef __HIP__
#define HIPSHIFT_VECTOR_LOAD(name)                                                                           \
  static inline __device__ name __ldg(const name *address) { return *address; }
#else
#define HIPSHIFT_VECTOR_LOAD(name)
#endif
#define HIPSHIFT_VECTOR(name, alignment, members, parameters, ...)                                           \
  typedef struct __attribute__((aligned(alignment))) hipshift_##name {                                       \
    members                                                                                                  \
  } hipshift_##name;                                                                                         \
  static inline __host__ __device__ hipshift_##name hipshift_make_##name parameters {                        \
    const hipshift_##name vector = {__VA_ARGS__};                                                            \
    return vector;                                                                                           \
  }                                                                                                          \
  HIPSHIFT_VECTOR_LOAD(hipshift_##name)

#endif

/* clang-format off */
#define HIPSHIFT_VECTOR_4(name, alignment, T) \
  HIPSHIFT_VECTOR(name, alignment, T x; T y; T z; T w;, (T x, T y, T z, T w), x, y, z, w)
HIPSHIFT_VECTOR(char1, 1, signed char x;, (signed char x), x)
HIPSHIFT_VECTOR(char2, 2, signed char x; signed char y;, (signed char x, signed char y), x, y)
HIPSHIFT_VECTOR(char3, 1, signed char x; signed char y; signed char z;,
                (signed char x, signed char y, signed char z), x, y, z)
HIPSHIFT_VECTOR_4(char4, 4, signed char)
HIPSHIFT_VECTOR_4(double4, 16, double)
HIPSHIFT_VECTOR_4(long4, 16, long)
HIPSHIFT_VECTOR_4(ulong4, 16, unsigned long)
HIPSHIFT_VECTOR_4(longlong4, 16, long long)
HIPSHIFT_VECTOR_4(ulonglong4, 16, unsigned long long)
/* clang-format on */

#endif
