#include <cstdint>
#include <cstdio>

__device__ int calls;
__device__ static float atomicMax(float *address, float value);

__global__ void largest(float *result, int *lowest, uint64_t bits, unsigned char few) {
  atomicMax(result, (float)threadIdx.x);
  atomicMax(lowest, __ffsll(bits) * 100 + __ffs(few));
}

// Right for values that are not negative.
__device__ static float atomicMax(float *address, float value) {
  atomicAdd(&calls, 1);
  return __int_as_float(atomicMax((int *)address, __float_as_int(value)));
}

int main() {
  float *result, high = 0;
  int *lowest, low = 0, counted = 0;
  cudaMalloc(&result, sizeof *result);
  cudaMalloc(&lowest, sizeof *lowest);
  cudaMemset(result, 0, sizeof *result);
  cudaMemset(lowest, 0, sizeof *lowest);
  largest<<<1, 8>>>(result, lowest, 1ull << 40, 4);
  cudaMemcpyFromSymbol(&counted, calls, sizeof counted);
  cudaMemcpy(&high, result, sizeof high, cudaMemcpyDeviceToHost);
  cudaMemcpy(&low, lowest, sizeof low, cudaMemcpyDeviceToHost);
  printf("%g %d %d\n", high, low, counted);
}
