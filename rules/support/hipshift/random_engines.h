/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * XORWOW, MRG32k3a and Philox with cuRAND's seeding, and its ways to make fractions. For C, C++ and kernels.
 */
#ifndef HIPSHIFT_RANDOM_ENGINES_H
#define HIPSHIFT_RANDOM_ENGINES_H

#include <hip/hip_runtime.h>
#include <math.h>
#include <stdint.h>

#ifdef __HIPCC__
#define HIPSHIFT_RANDOM __host__ __device__ static inline
#else
#define HIPSHIFT_RANDOM static inline
#endif

#define HIPSHIFT_MRG_FIRST 4294967087U
#define HIPSHIFT_MRG_SECOND 4294944443U

/* XORWOW has five words and a counter. MRG32k3a has three words for each of its two recurrences. */
typedef struct {
  uint32_t words[6];
} hipshiftRandState;

HIPSHIFT_RANDOM hipshiftRandState hipshiftXorwowSeeded(uint64_t seed) {
  const uint32_t low = ((uint32_t)seed ^ 0xaad26b49U) * 1099087573U;
  const uint32_t high = ((uint32_t)(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
  const hipshiftRandState state = {{123456789U + low, 362436069U ^ low, 521288629U + high, 88675123U ^ high,
                                    5783321U + low, 6615241U + low + high}};
  return state;
}

HIPSHIFT_RANDOM uint32_t hipshiftXorwowNext(hipshiftRandState *state) {
  uint32_t *words = state->words;
  const uint32_t oldest = words[0] ^ words[0] >> 2;
  int at;
  for (at = 0; at < 4; ++at)
    words[at] = words[at + 1];
  words[4] ^= words[4] << 4 ^ oldest ^ oldest << 1;
  return words[4] + (words[5] += 362437);
}

HIPSHIFT_RANDOM hipshiftRandState hipshiftMrgSeeded(uint64_t seed) {
  hipshiftRandState state;
  int at;
  for (at = 0; at < 6; ++at) {
    const uint64_t factor = at % 2 == 0 ? (uint32_t)seed ^ 0x55555555U : seed >> 32 ^ 0xAAAAAAAAU;
    state.words[at] =
        (uint32_t)(12345 * (seed != 0 ? factor : 1) % (at < 3 ? HIPSHIFT_MRG_FIRST : HIPSHIFT_MRG_SECOND));
  }
  return state;
}

/* From 1 to the first modulus. */
HIPSHIFT_RANDOM uint32_t hipshiftMrgNext(hipshiftRandState *state) {
  uint32_t *words = state->words;
  const uint32_t first =
      (uint32_t)((1403580ULL * words[1] + 810728ULL * (HIPSHIFT_MRG_FIRST - words[0])) % HIPSHIFT_MRG_FIRST);
  const uint32_t second = (uint32_t)((527612ULL * words[5] + 1370589ULL * (HIPSHIFT_MRG_SECOND - words[3])) %
                                     HIPSHIFT_MRG_SECOND);
  words[0] = words[1], words[1] = words[2], words[2] = first;
  words[3] = words[4], words[4] = words[5], words[5] = second;
  return first - second + (first <= second ? HIPSHIFT_MRG_FIRST : 0);
}

HIPSHIFT_RANDOM uint32_t hipshiftMrgBits(uint32_t drawn) { return (uint32_t)(drawn * 1.000000048662); }
HIPSHIFT_RANDOM double hipshiftMrgFraction(uint32_t drawn) { return drawn * 2.3283065498378288e-10; }

/* Four words of a subsequence, as the state's first. */
HIPSHIFT_RANDOM hipshiftRandState hipshiftPhiloxBlock(uint64_t seed, uint32_t subsequence, uint64_t block) {
  hipshiftRandState state = {
      {(uint32_t)block, (uint32_t)(block >> 32), subsequence, 0, (uint32_t)seed, (uint32_t)(seed >> 32)}};
  uint32_t *words = state.words;
  int round;
  for (round = 0; round < 10; ++round, words[4] += 0x9E3779B9U, words[5] += 0xBB67AE85U) {
    const uint64_t first = 0xD2511F53ULL * words[0], second = 0xCD9E8D57ULL * words[2];
    words[0] = (uint32_t)(second >> 32) ^ words[1] ^ words[4], words[1] = (uint32_t)second;
    words[2] = (uint32_t)(first >> 32) ^ words[3] ^ words[5], words[3] = (uint32_t)first;
  }
  return state;
}

/* cuRAND takes the middle of each interval, and rocRAND its upper end. */
HIPSHIFT_RANDOM float hipshiftRandFraction(uint32_t bits) {
  return ((float)bits + 0.5f) * (1.f / 4294967296.f);
}
HIPSHIFT_RANDOM double hipshiftRandFineFraction(uint32_t low, uint32_t high) {
  return ((double)(low ^ (uint64_t)high << 21) + 0.5) * (1. / 9007199254740992.);
}

/* Box and Muller's two normal values from two fractions: the sine's, and with `which` the cosine's. */
HIPSHIFT_RANDOM float hipshiftRandNormal(float radius, float turn, int which) {
  const float angle = turn * 6.2831855f;
  return sqrtf(-2 * logf(radius)) * (which ? cosf(angle) : sinf(angle));
}
HIPSHIFT_RANDOM double hipshiftRandFineNormal(double radius, double turn, int which) {
  const double angle = turn * 6.283185307179586;
  return sqrt(-2 * log(radius)) * (which ? cos(angle) : sin(angle));
}

#endif
