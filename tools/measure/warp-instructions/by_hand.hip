#include <hip/hip_runtime.h>

extern "C" __global__ void reduction(const float *values, float *total) {
  float sum = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2)
    sum += __shfl_down(sum, step);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(total, sum);
}

extern "C" __global__ void compaction(const int *values, int *kept, int *count) {
  const int value = values[blockIdx.x * blockDim.x + threadIdx.x], lane = threadIdx.x % warpSize;
  const unsigned long long votes = __ballot(value > 0);
  int first = 0;
  if (lane == 0)
    first = atomicAdd(count, __popcll(votes));
  first = __shfl(first, 0);
  if (value > 0)
    kept[first + __popcll(votes & ((1ull << lane) - 1))] = value;
}
