#include <hip/hip_runtime.h>
#include "hipshift/random_generators.h"
#include <cstdio>
#include "hipshift/random.h"

extern "C" float noise(hiprandGenerator_t generator, float *room, int count);

int main() {
  float *room, last;
  hipMalloc(&room, 5000 * sizeof(float));
  hiprandGenerator_t generator;
  hipshiftRandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_XORWOW);
  // The states go back and forth between a kernel and the host.
  for (int round = 0; round < 2; ++round) {
    hipshiftRandGenerateUniform(generator, room, 5000);
    hipMemcpy(&last, room + 4999, sizeof last, hipMemcpyDeviceToHost);
    std::printf("%.7f %.1f\n", last, noise(generator, room, 4500));
  }
}
