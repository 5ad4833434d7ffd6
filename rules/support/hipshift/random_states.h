/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Gives the default generator of kernels, XORWOW, the numbers that it has in cuRAND. The two libraries step
 * it alike, but scramble its seed with other constants and make fractions in other ways.
 */
#ifndef HIPSHIFT_RANDOM_STATES_H
#define HIPSHIFT_RANDOM_STATES_H

#include <hiprand/hiprand_kernel.h>

namespace hipshift {

template <class A, class B, class State> __device__ void random_init(A first, B second, State *state) {
  hiprand_init(first, second, state);
}
template <class A, class B, class C, class State>
__device__ void random_init(A first, B second, C third, State *state) {
  hiprand_init(first, second, third, state);
}
template <class State> __device__ float random_uniform(State *state) { return hiprand_uniform(state); }
template <class State> __device__ double random_uniform_double(State *state) {
  return hiprand_uniform_double(state);
}

#ifndef __HIP_PLATFORM_NVIDIA__

/* Each library makes (word ^ salt) * factor. This is the word that gives rocRAND the product that it must
 * have. */
__device__ inline unsigned seed_word_for(unsigned product, unsigned salt, unsigned factor) {
  unsigned inverse = factor;
  for (int step = 0; step < 4; ++step)
    inverse *= 2 - factor * inverse;
  return product * inverse ^ salt;
}

template <class A, class B, class C>
__device__ void random_init(A given, B subsequence, C offset, hiprandState_t *state) {
  const unsigned long long seed = given;
  const unsigned long long low =
      seed_word_for(((unsigned)seed ^ 0xaad26b49U) * 1099087573U, 0x2c7f967fU, 1228688033U);
  const unsigned long long high =
      seed_word_for(((unsigned)(seed >> 32) ^ 0xf7dcefddU) * 2591861531U, 0xa03697cbU, 2073658381U);
  hiprand_init(high << 32 | low, subsequence, offset, state);
}

/* cuRAND takes the middle of each interval, and rocRAND its upper end. */
__device__ inline float random_uniform(hiprandState_t *state) {
  return __builtin_fmaf((float)hiprand(state), 0x1p-32f, 0x1p-33f);
}
__device__ inline double random_uniform_double(hiprandState_t *state) {
  const unsigned long long low = hiprand(state), high = hiprand(state);
  return __builtin_fma((double)(low ^ high << 21), 0x1p-53, 0x1p-54);
}

#endif

} // namespace hipshift

#endif
