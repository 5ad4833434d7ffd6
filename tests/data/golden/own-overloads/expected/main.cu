#include <hip/hip_runtime.h>
#include "hipshift/kernel.h"
#include <cstdint>
#include <cstdio>

__device__ int calls;
__device__ static float HIPSHIFT_PREFERRED atomicMax(float *address, float value);

__global__ void largest(float *result, int *lowest, uint64_t bits, unsigned char few) {
  atomicMax(result, (float)threadIdx.x);
  atomicMax(lowest, __ffsll(static_cast<long long>(bits)) * 100 + __ffs(static_cast<int>(few)));
}

// Right for values that are not negative.
__device__ static float HIPSHIFT_PREFERRED atomicMax(float *address, float value) {
  atomicAdd(&calls, 1);
  return __int_as_float(atomicMax((int *)address, __float_as_int(value)));
}

int main() {
  float *result, high = 0;
  int *lowest, low = 0, counted = 0;
  hipMalloc(&result, sizeof *result);
  hipMalloc(&lowest, sizeof *lowest);
  hipMemset(result, 0, sizeof *result);
  hipMemset(lowest, 0, sizeof *lowest);
  largest<<<1, 8>>>(result, lowest, 1ull << 40, 4);
  hipMemcpyFromSymbol(&counted, HIP_SYMBOL(calls), sizeof counted);
  hipMemcpy(&high, result, sizeof high, hipMemcpyDeviceToHost);
  hipMemcpy(&low, lowest, sizeof low, hipMemcpyDeviceToHost);
  printf("%g %d %d\n", high, low, counted);
}
