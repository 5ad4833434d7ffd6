#include <cstdio>
#include <curand.h>

extern "C" float noise(curandGenerator_t generator, float *room, int count);

int main() {
  float *room, last;
  cudaMalloc(&room, 5000 * sizeof(float));
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_XORWOW);
  // The states go back and forth between a kernel and the host.
  for (int round = 0; round < 2; ++round) {
    curandGenerateUniform(generator, room, 5000);
    cudaMemcpy(&last, room + 4999, sizeof last, cudaMemcpyDeviceToHost);
    std::printf("%.7f %.1f\n", last, noise(generator, room, 4500));
  }
}
