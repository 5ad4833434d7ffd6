/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Declarations that nvcc and Clang read differently.
 */
#ifndef HIPSHIFT_KERNEL_H
#define HIPSHIFT_KERNEL_H

#include <hip/hip_runtime.h>

#ifdef __HIP_PLATFORM_NVIDIA__

#define HIPSHIFT_LAUNCH_BOUNDS(threads, ...) __launch_bounds__(threads, __VA_ARGS__)
#define HIPSHIFT_GRID_CONSTANT __grid_constant__
#define HIPSHIFT_PREFERRED

#else

/* CUDA's second bound is blocks on a multiprocessor; HIP's is wavefronts on each of a compute unit's four
 * SIMD units. The same number of threads is kept resident, up to the eight wavefronts that every chip can
 * hold. */
#define HIPSHIFT_WAVES(threads, blocks) (((threads) * (blocks) + 255) / 256)
#define HIPSHIFT_LAUNCH_BOUNDS(...) HIPSHIFT_FIRST_TWO_BOUNDS(__VA_ARGS__, 0)
#define HIPSHIFT_FIRST_TWO_BOUNDS(threads, blocks, ...)                                                      \
  __launch_bounds__(threads, (HIPSHIFT_WAVES(threads, blocks) < 1   ? 1                                      \
                              : HIPSHIFT_WAVES(threads, blocks) > 8 ? 8                                      \
                                                                    : HIPSHIFT_WAVES(threads, blocks)))

/* A kernel's parameters are read in place on AMD already. */
#define HIPSHIFT_GRID_CONSTANT

/* Of two overloads that match equally well, Clang takes the one with this attribute. */
#ifdef __clang__
#define HIPSHIFT_PREFERRED __attribute__((enable_if(true, "")))
#else
#define HIPSHIFT_PREFERRED
#endif

#endif

/* A __shared__ variable whose constructor is not run, as nvcc has it. The type follows the name. */
#define HIPSHIFT_SHARED(name, ...)                                                                           \
  __shared__ hipshift::unconstructed<__VA_ARGS__> name##_storage;                                            \
  auto &name = name##_storage.get()

#ifdef __cplusplus
namespace hipshift {

template <class T> struct unconstructed {
  alignas(T) unsigned char bytes[sizeof(T)];
  __device__ T &get() { return *reinterpret_cast<T *>(bytes); }
};

} // namespace hipshift
#endif

#endif
