#include <hip/hip_runtime.h>
#include <cstdio>

#define PIN(pointer, flags) hipHostMalloc(pointer, 4, (flags) | hipHostMallocCoherent)

__global__ void wait(volatile int *flag) {
  while (*flag == 0) {
  }
  *flag = 2;
}

int main(int argc, char **) {
  int *flag, *other;
  hipHostMalloc(&flag, 4, hipHostMallocPortable | hipHostMallocCoherent);
  hipHostMalloc(&other, 4, (argc > 1 ? hipHostMallocWriteCombined : 0) | hipHostMallocCoherent);
  PIN(&other, 0);
  // Coherent as they are.
  hipHostMalloc(&other, 4, hipHostMallocDefault);
  hipHostMalloc(&other, 4, hipHostMallocPortable | hipHostMallocMapped);
  hipHostMalloc(&other, 4, hipHostMallocDefault);

  *flag = 0;
  wait<<<1, 1>>>(flag);
  *(volatile int *)flag = 1;
  hipDeviceSynchronize();
  std::printf("%d\n", *flag);
}
