/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * For a kernel whose warps wait for each other in different branches. Two warps of one wavefront cannot do
 * that, so each gets a wavefront of its own, whose upper 32 lanes leave at once. Such a block is launched
 * along z, and longer than CUDA allows there, by which device code knows it.
 */
#ifndef HIPSHIFT_SPREAD_H
#define HIPSHIFT_SPREAD_H

#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_NVIDIA__) || !defined(__HIPCC__)

#define HIPSHIFT_SPREAD_INDICES
#define HIPSHIFT_SPREAD_KERNEL
#define HIPSHIFT_SPREAD_BOUND(...) __VA_ARGS__

namespace hipshift {
inline dim3 spread(dim3 block) { return block; }
#ifdef __HIPCC__
using ::blockDim;
using ::threadIdx;
#endif
} // namespace hipshift

#else

/* Begins each function that asks where its thread is. */
#define HIPSHIFT_SPREAD_INDICES                                                                              \
  using hipshift::blockDim;                                                                                  \
  using hipshift::threadIdx
#define HIPSHIFT_SPREAD_KERNEL                                                                               \
  if (hipshift::is_spread() && (::threadIdx.z & 32) != 0)                                                    \
  return
#define HIPSHIFT_SPREAD_BOUND(...) ((__VA_ARGS__) < 512 ? 2 * (__VA_ARGS__) : 1024)

namespace hipshift {

/* For a block of one dimension and up to 512 threads. */
inline dim3 spread(dim3 block) {
  int device = 0, lanes = 0;
  if (block.x <= 32 || hipGetDevice(&device) != hipSuccess ||
      hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device) != hipSuccess || lanes == 32)
    return block;
  return dim3(1, 1, block.x + (block.x - 1) / 32 * 32);
}

__device__ __forceinline__ bool is_spread() { return ::blockDim.z > 64; }

#define HIPSHIFT_SPREAD_VARIABLE(name, elsewhere)                                                            \
  struct spread_##name {                                                                                     \
    static __device__ __forceinline__ unsigned get_x() {                                                     \
      return is_spread() ? ::name.z / 64 * 32 + ::name.z % 64 : ::name.x;                                    \
    }                                                                                                        \
    static __device__ __forceinline__ unsigned get_y() { return ::name.y; }                                  \
    static __device__ __forceinline__ unsigned get_z() { return is_spread() ? elsewhere : ::name.z; }        \
    __declspec(property(get = get_x)) unsigned x;                                                            \
    __declspec(property(get = get_y)) unsigned y;                                                            \
    __declspec(property(get = get_z)) unsigned z;                                                            \
    __device__ operator dim3() const { return dim3(x, y, z); }                                               \
  };                                                                                                         \
  constexpr spread_##name name{};
HIPSHIFT_SPREAD_VARIABLE(threadIdx, 0)
HIPSHIFT_SPREAD_VARIABLE(blockDim, 1)
#undef HIPSHIFT_SPREAD_VARIABLE

} // namespace hipshift

#endif

#endif
