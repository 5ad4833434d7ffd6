// The CUDA whose port is counted. by_hand.hip does the same two jobs for 64-lane wavefronts.

/// Adds up a warp's values, and adds that to the total.
extern "C" __global__ void reduction(const float *values, float *total) {
  float sum = values[blockIdx.x * blockDim.x + threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, step);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(total, sum);
}

/// Appends the positive values to a list, with one atomic operation for each warp.
extern "C" __global__ void compaction(const int *values, int *kept, int *count) {
  const int value = values[blockIdx.x * blockDim.x + threadIdx.x], lane = threadIdx.x % warpSize;
  const unsigned votes = __ballot_sync(0xffffffff, value > 0);
  int first = 0;
  if (lane == 0)
    first = atomicAdd(count, __popc(votes));
  first = __shfl_sync(0xffffffff, first, 0);
  if (value > 0)
    kept[first + __popc(votes & ((1u << lane) - 1))] = value;
}
