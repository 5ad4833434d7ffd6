#include "config.h"
#include <cstdio>

__global__ void level(int *out) { *out = side(); }

int main() {
  int *onDevice, device = 0;
  cudaMalloc(&onDevice, sizeof device);
  level<<<1, 1>>>(onDevice);
  cudaMemcpy(&device, onDevice, sizeof device, cudaMemcpyDeviceToHost);
  std::printf("host %d device %d modern %d runtime %d\n", side(), device, MODERN, hasRuntime);
}
