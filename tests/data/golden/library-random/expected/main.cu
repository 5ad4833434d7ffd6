// Estimates pi with the device interface, and fills an array with the host's.
#include <hip/hip_runtime.h>
#include "hipshift/random_generators.h"
#include "hipshift/random_states.h"
#include <cstdio>
#include "hipshift/random.h"
#include <hiprand/hiprand_kernel.h>

__global__ void throwDarts(hiprandState_t *states, unsigned *hits) {
  hiprandState *state = states + threadIdx.x;
  hipshift::random_init(7, threadIdx.x, 0, state);
  skipahead(16ULL, state);
  hiprandStatePhilox4_32_10_t philox;
  hipshift::random_init(hipshift::random_bits(state), threadIdx.x, 0, &philox);
  const float4 point = hipshift::random_uniform4(&philox);
  if (point.x * point.x + point.y * point.y < 1 + 0 * hipshift::random_normal(state))
    atomicAdd(hits, 1);
}

int main(int argc, char **) {
  hiprandState *states;
  unsigned *hits;
  float *noise;
  hipMalloc(&states, 256 * sizeof(hiprandState));
  hipMallocManaged(&hits, sizeof *hits);
  hipMalloc(&noise, 1024 * sizeof *noise);
  *hits = 0;
  throwDarts<<<1, 256>>>(states, hits);

  hiprandGenerator_t generator;
  unsigned *scramble = nullptr;
  hipshiftRandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_DEFAULT);
  hipshiftRandSetPseudoRandomGeneratorSeed(generator, 7);
  if (argc > 1) // Compiled only: hip-emu has no quasi-random generators.
    hiprandGetScrambleConstants32((const unsigned int **)&scramble);
  const hiprandStatus_t status = hipshiftRandGenerateNormal(generator, noise, 1024, 0, 1);
  hipDeviceSynchronize();
  std::printf("%g\n", *hits / 64.0);
  return status != HIPRAND_STATUS_SUCCESS;
}
