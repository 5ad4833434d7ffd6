#include "count.h"

__global__ void count(unsigned keys, unsigned *counters) {
  __shared__ unsigned ofBlock[BINS];
  ofBlock[threadIdx.x] = 0;
  __syncthreads();
  for (unsigned key = blockIdx.x * blockDim.x + threadIdx.x; key < keys; key += gridDim.x * blockDim.x)
    atomicAdd(&ofBlock[binOf(key)], 1u);
  __syncthreads();
  atomicAdd(&counters[threadIdx.x], ofBlock[threadIdx.x]);
}

cudaError_t countKeys(unsigned keys, unsigned *counters) {
  count<<<16, BINS>>>(keys, counters);
  return cudaGetLastError();
}
