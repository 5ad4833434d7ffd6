#include <cuda_runtime.h>
#include <cstdio>

#define PIN(pointer, flags) cudaHostAlloc(pointer, 4, flags)

__global__ void wait(volatile int *flag) {
  while (*flag == 0) {
  }
  *flag = 2;
}

int main(int argc, char **) {
  int *flag, *other;
  cudaHostAlloc(&flag, 4, cudaHostAllocPortable);
  cudaHostAlloc(&other, 4, argc > 1 ? cudaHostAllocWriteCombined : 0);
  PIN(&other, 0);
  // Coherent as they are.
  cudaHostAlloc(&other, 4, cudaHostAllocDefault);
  cudaHostAlloc(&other, 4, cudaHostAllocPortable | cudaHostAllocMapped);
  cudaMallocHost(&other, 4);

  *flag = 0;
  wait<<<1, 1>>>(flag);
  *(volatile int *)flag = 1;
  cudaDeviceSynchronize();
  std::printf("%d\n", *flag);
}
