// Estimates pi with the device interface, and fills an array with the host's.
#include <cstdio>
#include <curand.h>
#include <curand_kernel.h>

__global__ void throwDarts(curandStateXORWOW_t *states, unsigned *hits) {
  curandState *state = states + threadIdx.x;
  curand_init(7, threadIdx.x, 0, state);
  skipahead(16ULL, state);
  curandStatePhilox4_32_10_t philox;
  curand_init(curand(state), threadIdx.x, 0, &philox);
  const float4 point = curand_uniform4(&philox);
  if (point.x * point.x + point.y * point.y < 1 + 0 * curand_normal(state))
    atomicAdd(hits, 1);
}

int main(int argc, char **) {
  curandState *states;
  unsigned *hits;
  float *noise;
  cudaMalloc(&states, 256 * sizeof(curandState));
  cudaMallocManaged(&hits, sizeof *hits);
  cudaMalloc(&noise, 1024 * sizeof *noise);
  *hits = 0;
  throwDarts<<<1, 256>>>(states, hits);

  curandGenerator_t generator;
  unsigned *scramble = nullptr;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 7);
  if (argc > 1) // Compiled only: hip-emu has no quasi-random generators.
    curandGetScrambleConstants32(&scramble);
  const curandStatus_t status = curandGenerateNormal(generator, noise, 1024, 0, 1);
  cudaDeviceSynchronize();
  std::printf("%g\n", *hits / 64.0);
  return status != CURAND_STATUS_SUCCESS;
}
