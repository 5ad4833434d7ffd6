#include <hip/hip_runtime.h>
#include "config.h"
#include <cstdio>

__global__ void level(int *out) { *out = side(); }

int main() {
  int *onDevice, device = 0;
  hipMalloc(&onDevice, sizeof device);
  level<<<1, 1>>>(onDevice);
  hipMemcpy(&device, onDevice, sizeof device, hipMemcpyDeviceToHost);
  std::printf("host %d device %d modern %d runtime %d\n", side(), device, MODERN, hasRuntime);
}
