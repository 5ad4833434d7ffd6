/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Gives XORWOW, MRG32k3a and Philox the numbers in kernels that they have in cuRAND. The two libraries step
 * them alike, but scramble seeds with other constants and make fractions in other ways.
 */
#ifndef HIPSHIFT_RANDOM_STATES_H
#define HIPSHIFT_RANDOM_STATES_H

#include "random_engines.h"

#include <hiprand/hiprand_kernel.h>

namespace hipshift {

template <class A, class B, class State> __device__ void random_init(A first, B second, State *state) {
  hiprand_init(first, second, state);
}
template <class A, class B, class C, class State>
__device__ void random_init(A first, B second, C third, State *state) {
  hiprand_init(first, second, third, state);
}
template <class State> __device__ auto random_bits(State *state) -> decltype(hiprand(state)) {
  return hiprand(state);
}

template <class Count, class State> __device__ void random_skip_sequences(Count count, State *state) {
  skipahead_sequence(count, state);
}

/* Any state that has no form of its own below is left to hipRAND. */
#define HIPSHIFT_RANDOM_PASSED(name)                                                                         \
  template <class State, class... Shape>                                                                     \
  __device__ auto random_##name(State *state, Shape... shape) -> decltype(hiprand_##name(state, shape...)) { \
    return hiprand_##name(state, shape...);                                                                  \
  }
#define HIPSHIFT_RANDOM_BOTH_PASSED(name) HIPSHIFT_RANDOM_PASSED(name) HIPSHIFT_RANDOM_PASSED(name##_double)
#ifdef __HIP_PLATFORM_NVIDIA__
HIPSHIFT_RANDOM_BOTH_PASSED(uniform4)
HIPSHIFT_RANDOM_PASSED(uniform2_double)
HIPSHIFT_RANDOM_BOTH_PASSED(normal2)
HIPSHIFT_RANDOM_BOTH_PASSED(normal4)
HIPSHIFT_RANDOM_BOTH_PASSED(log_normal2)
HIPSHIFT_RANDOM_BOTH_PASSED(log_normal4)
#endif
HIPSHIFT_RANDOM_BOTH_PASSED(uniform)
HIPSHIFT_RANDOM_BOTH_PASSED(normal)
template <class State> __device__ float random_log_normal(State *state, float mean, float deviation) {
  return hiprand_log_normal(state, mean, deviation);
}
template <class State>
__device__ double random_log_normal_double(State *state, double mean, double deviation) {
  return hiprand_log_normal_double(state, mean, deviation);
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

template <class A, class B, class C>
__device__ void random_init(A seed, B subsequence, C offset, hiprandStateMRG32k3a_t *state) {
  struct seeded : rocrand_state_mrg32k3a {
    __device__ explicit seeded(hipshiftRandState start) {
      for (int at = 0; at < 3; ++at)
        m_state.g1[at] = start.words[at], m_state.g2[at] = start.words[at + 3];
    }
  } engine(hipshiftMrgSeeded(seed));
  engine.restart(subsequence, offset);
  static_cast<rocrand_state_mrg32k3a &>(*state) = engine;
}

/* hipRAND's own skips subsequences. */
template <class Count> __device__ void random_skip_sequences(Count count, hiprandStateMRG32k3a_t *state) {
  state->discard_sequence(count);
}

typedef hiprandStatePhilox4_32_10_t philox_state;

__device__ inline unsigned random_bits(hiprandStateMRG32k3a_t *state) {
  return hipshiftMrgBits(state->next());
}

__device__ inline float random_uniform(hiprandState_t *state) { return hipshiftRandFraction(hiprand(state)); }
__device__ inline float random_uniform(philox_state *state) { return hipshiftRandFraction(hiprand(state)); }
__device__ inline float random_uniform(hiprandStateMRG32k3a_t *state) {
  return (float)hipshiftMrgFraction(state->next());
}

/* With all the bits of a double, which cuRAND's plain call does not give for Philox. */
template <class State> __device__ double random_fine(State *state) {
  const unsigned low = hiprand(state);
  return hipshiftRandFineFraction(low, hiprand(state));
}
__device__ inline double random_fine(hiprandStateMRG32k3a_t *state) {
  return hipshiftMrgFraction(state->next());
}

__device__ inline double random_uniform_double(hiprandState_t *state) { return random_fine(state); }
__device__ inline double random_uniform_double(hiprandStateMRG32k3a_t *state) { return random_fine(state); }
__device__ inline double random_uniform_double(philox_state *state) {
  return (hiprand(state) + 1.0) * 0x1p-32;
}

__device__ inline float4 random_uniform4(philox_state *state) {
  const uint4 bits = hiprand4(state);
  return {hipshiftRandFraction(bits.x), hipshiftRandFraction(bits.y), hipshiftRandFraction(bits.z),
          hipshiftRandFraction(bits.w)};
}
__device__ inline double2 random_uniform2_double(philox_state *state) {
  return {random_fine(state), random_fine(state)};
}
__device__ inline double4 random_uniform4_double(philox_state *state) {
  return {random_fine(state), random_fine(state), random_fine(state), random_fine(state)};
}

template <class State> __device__ float2 random_normal2(State *state) {
  const float radius = random_uniform(state), turn = random_uniform(state);
  return {hipshiftRandNormal(radius, turn, 0), hipshiftRandNormal(radius, turn, 1)};
}
template <class State> __device__ double2 random_normal2_double(State *state) {
  const double radius = random_fine(state), turn = random_fine(state);
  return {hipshiftRandFineNormal(radius, turn, 0), hipshiftRandFineNormal(radius, turn, 1)};
}
template <class State> __device__ float2 random_log_normal2(State *state, float mean, float deviation) {
  const float2 pair = random_normal2(state);
  return {expf(mean + deviation * pair.x), expf(mean + deviation * pair.y)};
}
template <class State>
__device__ double2 random_log_normal2_double(State *state, double mean, double deviation) {
  const double2 pair = random_normal2_double(state);
  return {exp(mean + deviation * pair.x), exp(mean + deviation * pair.y)};
}

#define HIPSHIFT_RANDOM_FOUR(Vector, name, suffix)                                                           \
  template <class... Shape>                                                                                  \
  __device__ Vector random_##name##4##suffix(philox_state *state, Shape... shape) {                          \
    const auto first = random_##name##2##suffix(state, shape...),                                            \
               second = random_##name##2##suffix(state, shape...);                                           \
    return {first.x, first.y, second.x, second.y};                                                           \
  }
HIPSHIFT_RANDOM_FOUR(float4, normal, )
HIPSHIFT_RANDOM_FOUR(double4, normal, _double)
HIPSHIFT_RANDOM_FOUR(float4, log_normal, )
HIPSHIFT_RANDOM_FOUR(double4, log_normal, _double)

/* Gives the first of a pair, and keeps the second for the next call of the same kind. The state has no room
 * for the kind, so that takes the value's last bit. */
#define HIPSHIFT_RANDOM_KEPT(State, Real, Bits, kind, pair)                                                  \
  typedef rocrand_device::detail::engine_boxmuller_helper<State::base> spare;                                \
  if (spare::has_##Real(state)) {                                                                            \
    const Real kept = spare::get_##Real(state);                                                              \
    if ((__builtin_bit_cast(Bits, kept) & 1) == kind)                                                        \
      return kept;                                                                                           \
  }                                                                                                          \
  const auto drawn = pair;                                                                                   \
  const Real second = drawn.y;                                                                               \
  spare::save_##Real(state, __builtin_bit_cast(Real, (__builtin_bit_cast(Bits, second) & ~(Bits)1) | kind)); \
  return drawn.x;
#define HIPSHIFT_RANDOM_SINGLES(State, Real, Bits, suffix)                                                   \
  __device__ inline Real random_normal##suffix(State *state){HIPSHIFT_RANDOM_KEPT(                           \
      State, Real, Bits, 0,                                                                                  \
      random_normal2##suffix(state))} __device__ inline Real random_log_normal##suffix(State *state,         \
                                                                                       Real mean,            \
                                                                                       Real deviation) {     \
    HIPSHIFT_RANDOM_KEPT(State, Real, Bits, 1, random_log_normal2##suffix(state, mean, deviation))           \
  }
#define HIPSHIFT_RANDOM_NORMALS(State)                                                                       \
  HIPSHIFT_RANDOM_SINGLES(State, float, uint32_t, ) HIPSHIFT_RANDOM_SINGLES(State, double, uint64_t, _double)
HIPSHIFT_RANDOM_NORMALS(hiprandState_t)
HIPSHIFT_RANDOM_NORMALS(hiprandStateMRG32k3a_t)
HIPSHIFT_RANDOM_NORMALS(philox_state)

#endif

} // namespace hipshift

#endif
