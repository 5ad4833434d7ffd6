/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The host's generators XORWOW, MRG32k3a and Philox, with cuRAND's numbers in cuRAND's order. Other kinds,
 * orders and distributions are left to hipRAND. A file that is compiled as HIP draws in a kernel; any other
 * draws on the host and copies, which is slower and cannot be captured in a graph.
 */
#ifndef HIPSHIFT_RANDOM_GENERATORS_H
#define HIPSHIFT_RANDOM_GENERATORS_H

#include "random.h"
#include "random_engines.h"

#include <stdlib.h>
#include <string.h>

enum { HIPSHIFT_RAND_BITS, HIPSHIFT_RAND_UNIFORM, HIPSHIFT_RAND_NORMAL, HIPSHIFT_RAND_LOG_NORMAL };

/* One call's work. Draws go round the subsequences, which are called lanes here. */
typedef struct {
  hiprandRngType_t type;
  uint32_t lanes;
  uint64_t seed;
  uint64_t position;
  int distribution;
  int isDouble;
  double mean;
  double deviation;
  void *output;
  size_t count;
} hipshiftRandDraws;

typedef struct {
  hipshiftRandDraws draws;
  hiprandGenerator_t hiprand;
  hiprandOrdering_t ordering;
  int fillsHost;
  /* The position at the last restart. */
  uint64_t start;
  hipStream_t stream;
  /* Null until they are needed. Those on the device are the current ones if `isOnDevice`. */
  hipshiftRandState *states;
  hipshiftRandState *deviceStates;
  int isOnDevice;
} hipshiftRandGenerator;

/* Stores the output at `place` from its words. A normal value is one of a pair, which `which` chooses. */
HIPSHIFT_RANDOM void hipshiftRandStore(const hipshiftRandDraws *draws, size_t place, const uint32_t *words,
                                       int which) {
  const int isMrg = draws->type == HIPRAND_RNG_PSEUDO_MRG32K3A;
  const int isNormal = draws->distribution >= HIPSHIFT_RAND_NORMAL,
            isLog = draws->distribution == HIPSHIFT_RAND_LOG_NORMAL;
  if (draws->distribution == HIPSHIFT_RAND_BITS) {
    ((uint32_t *)draws->output)[place] = isMrg ? hipshiftMrgBits(words[0]) : words[0];
  } else if (draws->isDouble) {
    double value = isMrg ? hipshiftMrgFraction(words[0]) : hipshiftRandFineFraction(words[0], words[1]);
    if (isNormal) {
      const double turn =
          isMrg ? hipshiftMrgFraction(words[1]) : hipshiftRandFineFraction(words[2], words[3]);
      value = draws->mean + draws->deviation * hipshiftRandFineNormal(value, turn, which);
    }
    ((double *)draws->output)[place] = isLog ? exp(value) : value;
  } else {
    float value = isMrg ? (float)hipshiftMrgFraction(words[0]) : hipshiftRandFraction(words[0]);
    if (isNormal) {
      const float turn = isMrg ? (float)hipshiftMrgFraction(words[1]) : hipshiftRandFraction(words[1]);
      value = (float)draws->mean + (float)draws->deviation * hipshiftRandNormal(value, turn, which);
    }
    ((float *)draws->output)[place] = isLog ? expf(value) : value;
  }
}

/* Makes the outputs that fall to one of `draws.lanes` turns. */
HIPSHIFT_RANDOM void hipshiftRandTakeTurn(hipshiftRandDraws draws, hipshiftRandState *states, size_t turn) {
  const int each = draws.distribution >= HIPSHIFT_RAND_NORMAL ? 2 : 1;
  const int width = draws.isDouble && draws.type != HIPRAND_RNG_PSEUDO_MRG32K3A ? 2 : 1;
  size_t place;
  if (draws.type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10) {
    /* Each lane gives four outputs in a row. Its state counts the second blocks that doubles have taken. */
    uint64_t group = draws.position / 4 + turn;
    const uint32_t lane = (uint32_t)(group % draws.lanes);
    for (; group * 4 < draws.position + draws.count; group += draws.lanes) {
      const uint64_t first = group / draws.lanes + (states ? states[lane].words[0] : 0);
      hipshiftRandState block = hipshiftPhiloxBlock(draws.seed, lane, first);
      int slot;
      for (slot = 0; slot < 4; ++slot) {
        const int word = (slot - slot % each) * width;
        if (word == 4 && slot == 2)
          block = hipshiftPhiloxBlock(draws.seed, lane, first + 1);
        /* Before the position, the difference wraps round. */
        if ((place = group * 4 + slot - draws.position) >= draws.count)
          continue;
        hipshiftRandStore(&draws, place, block.words + word % 4, slot % each);
        if (slot == 3 && width == 2)
          ++states[lane].words[0];
      }
    }
  } else {
    hipshiftRandState *const lane = states + (draws.position + turn) % draws.lanes;
    hipshiftRandState moving = *lane;
    for (place = turn * each; place < draws.count; place += (size_t)draws.lanes * each) {
      uint32_t words[4] = {0, 0, 0, 0};
      int at;
      for (at = 0; at < width * each; ++at)
        words[at] = draws.type == HIPRAND_RNG_PSEUDO_MRG32K3A ? hipshiftMrgNext(&moving)
                                                              : hipshiftXorwowNext(&moving);
      for (at = 0; at < each; ++at)
        hipshiftRandStore(&draws, place + at, words, at);
    }
    *lane = moving;
  }
}

#if defined(__HIPCC__) && defined(__cplusplus)
namespace hipshift {
namespace library {
template <int = 0> __global__ void generate(hipshiftRandDraws draws, hipshiftRandState *states) {
  hipshiftRandTakeTurn(draws, states, blockIdx.x * blockDim.x + threadIdx.x);
}
} // namespace library
} // namespace hipshift
#endif

/* Both engines are linear, so a jump is what it makes of each unit state: XORWOW's 160 bits, or MRG32k3a's
 * six words. XORWOW's counter is left out. */
typedef struct {
  hipshiftRandState of[160];
} hipshiftRandJump;

static inline hipshiftRandState hipshiftRandJumped(int isMrg, const hipshiftRandJump *jump,
                                                   hipshiftRandState state) {
  hipshiftRandState result = {{0, 0, 0, 0, 0, isMrg ? 0 : state.words[5]}};
  int unit, at;
  for (unit = 0; unit < (isMrg ? 6 : 160); ++unit)
    if (isMrg)
      for (at = unit / 3 * 3; at < unit / 3 * 3 + 3; ++at)
        result.words[at] =
            (uint32_t)((result.words[at] + (uint64_t)state.words[unit] * jump->of[unit].words[at]) %
                       (at < 3 ? HIPSHIFT_MRG_FIRST : HIPSHIFT_MRG_SECOND));
    else if (state.words[unit / 32] >> unit % 32 & 1)
      for (at = 0; at < 5; ++at)
        result.words[at] ^= jump->of[unit].words[at];
  return result;
}

static inline void hipshiftRandStep(int isMrg, hipshiftRandState *state) {
  (void)(isMrg ? hipshiftMrgNext(state) : hipshiftXorwowNext(state));
}

/* Sets each lane's state as it is at the generator's position. */
static inline void hipshiftRandSpread(hipshiftRandGenerator *generator) {
  const int isMrg = generator->draws.type == HIPRAND_RNG_PSEUDO_MRG32K3A, units = isMrg ? 6 : 160;
  const uint64_t steps = generator->draws.position / generator->draws.lanes;
  hipshiftRandState state =
      isMrg ? hipshiftMrgSeeded(generator->draws.seed) : hipshiftXorwowSeeded(generator->draws.seed);
  hipshiftRandJump jump, half;
  int unit, power;
  uint32_t lane;
  memset(&jump, 0, sizeof jump);
  for (unit = 0; unit < units; ++unit) {
    jump.of[unit].words[isMrg ? unit : unit / 32] = isMrg ? 1 : 1U << unit % 32;
    hipshiftRandStep(isMrg, &jump.of[unit]);
  }
  /* Lanes lie 2^76 or 2^67 steps apart. */
  for (power = 0; power < (isMrg ? 76 : 67); ++power) {
    if (power < 64 && (steps >> power & 1))
      state = hipshiftRandJumped(isMrg, &jump, state);
    for (half = jump, unit = 0; unit < units; ++unit)
      jump.of[unit] = hipshiftRandJumped(isMrg, &half, half.of[unit]);
  }
  state.words[5] += isMrg ? 0 : (uint32_t)steps * 362437;
  for (lane = 0; lane < generator->draws.lanes; ++lane, state = hipshiftRandJumped(isMrg, &jump, state)) {
    generator->states[lane] = state;
    if (lane < generator->draws.position % generator->draws.lanes)
      hipshiftRandStep(isMrg, &generator->states[lane]);
  }
}

static inline void hipshiftRandRestart(hipshiftRandGenerator *generator) {
  const int isLegacy = generator->ordering == HIPRAND_ORDERING_PSEUDO_LEGACY;
  const int isKnown = isLegacy || generator->ordering == HIPRAND_ORDERING_PSEUDO_DEFAULT ||
                      generator->ordering == HIPRAND_ORDERING_PSEUDO_BEST;
  const hiprandRngType_t type = generator->draws.type;
  /* With no lanes, hipRAND draws. */
  generator->draws.lanes = !isKnown                                   ? 0
                           : type == HIPRAND_RNG_PSEUDO_MRG32K3A      ? (isLegacy ? 4096 : 81920)
                           : type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10 ? 65536
                           : type == HIPRAND_RNG_PSEUDO_XORWOW || type == HIPRAND_RNG_PSEUDO_DEFAULT ? 4096
                                                                                                     : 0;
#ifdef __HIP_PLATFORM_NVIDIA__
  generator->draws.lanes = 0;
#endif
  /* A new seed or order keeps the position. cuRAND's Philox has moved it by one for each four outputs. */
  if (type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10)
    generator->draws.position = generator->start + generator->draws.position / 4 - generator->start / 4;
  generator->start = generator->draws.position;
  generator->isOnDevice = 0;
  free(generator->states);
  generator->states = NULL;
  if (generator->deviceStates)
    (void)hipFree(generator->deviceStates);
  generator->deviceStates = NULL;
}

/* Brings the states to the side that will draw. Returns 0 if it cannot. */
static inline int hipshiftRandPrepare(hipshiftRandGenerator *generator, int isForDevice) {
  const size_t bytes = generator->draws.lanes * sizeof(hipshiftRandState);
  const int isPhilox = generator->draws.type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10;
  void *here, *there;
  if (isPhilox && !generator->states && !generator->draws.isDouble)
    return 1;
  if (!generator->states && (generator->states = (hipshiftRandState *)calloc(bytes, 1)) != NULL && !isPhilox)
    hipshiftRandSpread(generator);
  if (!generator->states || generator->isOnDevice == isForDevice)
    return generator->states != NULL;
  if (!generator->deviceStates && hipMalloc((void **)&generator->deviceStates, bytes) != hipSuccess)
    return 0;
  here = generator->states, there = generator->deviceStates;
  generator->isOnDevice = isForDevice;
  return hipMemcpyAsync(isForDevice ? there : here, isForDevice ? here : there, bytes, hipMemcpyDefault,
                        generator->stream) == hipSuccess &&
         hipStreamSynchronize(generator->stream) == hipSuccess;
}

static inline int hipshiftRandDrawOnHost(hipshiftRandGenerator *generator) {
  hipshiftRandDraws draws = generator->draws;
  const size_t bytes = draws.count * (draws.isDouble ? 8 : 4);
  size_t turn;
  int isDone;
  if (!hipshiftRandPrepare(generator, 0) || (!generator->fillsHost && (draws.output = malloc(bytes)) == NULL))
    return 0;
  for (turn = 0; turn < draws.lanes && turn < draws.count; ++turn)
    hipshiftRandTakeTurn(draws, generator->states, turn);
  if (generator->fillsHost)
    return 1;
  isDone = hipMemcpyAsync(generator->draws.output, draws.output, bytes, hipMemcpyDefault,
                          generator->stream) == hipSuccess &&
           hipStreamSynchronize(generator->stream) == hipSuccess;
  free(draws.output);
  return isDone;
}

static inline int hipshiftRandDrawOnDevice(hipshiftRandGenerator *generator) {
#if defined(__HIPCC__) && defined(__cplusplus)
  const size_t turns =
      generator->draws.count < generator->draws.lanes ? generator->draws.count : generator->draws.lanes;
  void *arguments[] = {&generator->draws, &generator->deviceStates};
  return hipshiftRandPrepare(generator, 1) &&
         hipLaunchKernel(reinterpret_cast<const void *>(hipshift::library::generate<>),
                         dim3((unsigned)(turns + 255) / 256), dim3(256), arguments, 0,
                         generator->stream) == hipSuccess;
#else
  return hipshiftRandDrawOnHost(generator);
#endif
}

static inline hiprandStatus_t hipshiftRandDraw(hipshiftRandGenerator *generator, int distribution,
                                               void *output, size_t size, size_t count, double mean,
                                               double deviation) {
  hipshiftRandDraws *draws = &generator->draws;
  const size_t each = distribution >= HIPSHIFT_RAND_NORMAL ? 2 : 1;
  if (count % each != 0)
    return HIPRAND_STATUS_LENGTH_NOT_MULTIPLE;
  draws->distribution = distribution, draws->isDouble = size == 8, draws->output = output,
  draws->count = count;
  draws->mean = mean, draws->deviation = deviation;
  if (count > 0 &&
      !(generator->fillsHost ? hipshiftRandDrawOnHost(generator) : hipshiftRandDrawOnDevice(generator)))
    return HIPRAND_STATUS_LAUNCH_FAILURE;
  draws->position += draws->type == HIPRAND_RNG_PSEUDO_PHILOX4_32_10 ? count : count / each;
  return HIPRAND_STATUS_SUCCESS;
}

static inline hiprandStatus_t hipshiftRandCreate(hiprandGenerator_t *handle, hiprandRngType_t type,
                                                 int fillsHost) {
  hipshiftRandGenerator *generator = (hipshiftRandGenerator *)calloc(1, sizeof *generator);
  const hiprandStatus_t status = !generator  ? HIPRAND_STATUS_ALLOCATION_FAILED
                                 : fillsHost ? hiprandCreateGeneratorHost(&generator->hiprand, type)
                                             : hiprandCreateGenerator(&generator->hiprand, type);
  if (status != HIPRAND_STATUS_SUCCESS) {
    free(generator);
    return status;
  }
  generator->draws.type = type, generator->ordering = HIPRAND_ORDERING_PSEUDO_DEFAULT,
  generator->fillsHost = fillsHost;
  hipshiftRandRestart(generator);
  *handle = (hiprandGenerator_t)generator;
  return status;
}
static inline hiprandStatus_t hipshiftRandCreateGenerator(hiprandGenerator_t *handle, hiprandRngType_t type) {
  return hipshiftRandCreate(handle, type, 0);
}
static inline hiprandStatus_t hipshiftRandCreateGeneratorHost(hiprandGenerator_t *handle,
                                                              hiprandRngType_t type) {
  return hipshiftRandCreate(handle, type, 1);
}

/* Defines a call that hipRAND's own generator gets first. If that takes it, the statements follow. */
#define HIPSHIFT_RAND_PASSED(name, parameters, arguments, ...)                                               \
  static inline hiprandStatus_t hipshiftRand##name parameters {                                              \
    hipshiftRandGenerator *own = (hipshiftRandGenerator *)handle;                                            \
    const hiprandStatus_t status = own ? hiprand##name arguments : HIPRAND_STATUS_NOT_INITIALIZED;           \
    if (status == HIPRAND_STATUS_SUCCESS) {                                                                  \
      __VA_ARGS__;                                                                                           \
    }                                                                                                        \
    return status;                                                                                           \
  }
#define HIPSHIFT_RAND_SETTING(name, Type, ...)                                                               \
  HIPSHIFT_RAND_PASSED(name, (hiprandGenerator_t handle, Type value), (own->hiprand, value), __VA_ARGS__)
#define HIPSHIFT_RAND_DRAWN(name, distribution, parameters, arguments, mean, deviation)                      \
  static inline hiprandStatus_t hipshiftRandGenerate##name parameters {                                      \
    hipshiftRandGenerator *own = (hipshiftRandGenerator *)handle;                                            \
    return !own ? HIPRAND_STATUS_NOT_INITIALIZED                                                             \
           : own->draws.lanes == 0                                                                           \
               ? hiprandGenerate##name arguments                                                             \
               : hipshiftRandDraw(own, distribution, output, sizeof *output, count, mean, deviation);        \
  }
#define HIPSHIFT_RAND_PLAIN(name, distribution, Type)                                                        \
  HIPSHIFT_RAND_DRAWN(name, distribution, (hiprandGenerator_t handle, Type * output, size_t count),          \
                      (own->hiprand, output, count), 0, 1)
#define HIPSHIFT_RAND_SHAPED(name, distribution, Type)                                                       \
  HIPSHIFT_RAND_DRAWN(name, distribution,                                                                    \
                      (hiprandGenerator_t handle, Type * output, size_t count, Type mean, Type deviation),   \
                      (own->hiprand, output, count, mean, deviation), mean, deviation)

/* clang-format off */
HIPSHIFT_RAND_PASSED(DestroyGenerator, (hiprandGenerator_t handle), (own->hiprand), hipshiftRandRestart(own); free(own))
HIPSHIFT_RAND_PASSED(GenerateSeeds, (hiprandGenerator_t handle), (own->hiprand),
                     if (own->draws.lanes != 0) (void)hipshiftRandPrepare(own, own->isOnDevice))
HIPSHIFT_RAND_PASSED(GenerateLongLong, (hiprandGenerator_t handle, unsigned long long *output, size_t count),
                     (own->hiprand, output, count), (void)own)
HIPSHIFT_RAND_PASSED(GeneratePoisson, (hiprandGenerator_t handle, unsigned *output, size_t count, double lambda),
                     (own->hiprand, output, count, lambda), (void)own)
HIPSHIFT_RAND_SETTING(SetStream, hipStream_t, own->stream = value)
HIPSHIFT_RAND_SETTING(SetQuasiRandomGeneratorDimensions, unsigned, (void)own)
HIPSHIFT_RAND_SETTING(SetPseudoRandomGeneratorSeed, unsigned long long,
                      if (own->draws.seed != value) own->draws.seed = value, hipshiftRandRestart(own))
HIPSHIFT_RAND_SETTING(SetGeneratorOffset, unsigned long long, own->draws.position = own->start = value; hipshiftRandRestart(own))
HIPSHIFT_RAND_SETTING(SetGeneratorOrdering, hiprandOrdering_t, if (own->ordering != value) own->ordering = value, hipshiftRandRestart(own))
HIPSHIFT_RAND_PLAIN(, HIPSHIFT_RAND_BITS, unsigned)
HIPSHIFT_RAND_PLAIN(Uniform, HIPSHIFT_RAND_UNIFORM, float)
HIPSHIFT_RAND_PLAIN(UniformDouble, HIPSHIFT_RAND_UNIFORM, double)
HIPSHIFT_RAND_SHAPED(Normal, HIPSHIFT_RAND_NORMAL, float)
HIPSHIFT_RAND_SHAPED(NormalDouble, HIPSHIFT_RAND_NORMAL, double)
HIPSHIFT_RAND_SHAPED(LogNormal, HIPSHIFT_RAND_LOG_NORMAL, float)
HIPSHIFT_RAND_SHAPED(LogNormalDouble, HIPSHIFT_RAND_LOG_NORMAL, double)
/* clang-format on */

#endif
