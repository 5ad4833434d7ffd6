// Each kernel waits for a lane of its own wavefront on AMD, or may.
#include "hipshift/groups.h"
#include "hipshift/warp.h"
#include <hip/hip_runtime.h>

__global__ void nextWarpSets(volatile int *flag, int *out) {
  if (threadIdx.x / 32 == 0) {
    while (*flag == 0) {}
    *out = 1;
  } else {
    *flag = 1;
  }
}

__global__ void neighbourSets(volatile int *ready) {
  if (threadIdx.x > 0)
    while (!ready[threadIdx.x - 1]) {}
  ready[threadIdx.x] = 1;
}

__global__ void shufflesUnderLock(int *lock, int *out) {
  while (atomicCAS(lock, 0, 1) != 0) {}
  *out += hipshift::shfl_sync(hipshift::activemask(), 1, threadIdx.x % 32);
  atomicExch(lock, 0);
}

__device__ int swapped(int value) { return hipshift::shfl_xor_sync(0xffffffff, value, 1); }

__global__ void meetAfterEarlyReturn(const int *in, int *out) {
  if (in[threadIdx.x] > 0) {
    out[threadIdx.x] = swapped(1);
    return;
  }
  out[threadIdx.x] = swapped(2);
}

__global__ void meetFromTwoTests(int *out) {
  if (threadIdx.x & 1)
    out[0] = swapped(1);
  if (!(threadIdx.x & 1))
    out[1] = swapped(2);
}

__global__ void meetInTile(int *out) {
  const auto tile = hipshift::cooperative_groups::tiled_partition<16>(hipshift::cooperative_groups::this_thread_block());
  out[threadIdx.x] = tile.thread_rank() < 4 ? tile.shfl(1, 5) : tile.shfl(2, 5);
}

__global__ void dependsOnShape(int *out) { out[threadIdx.x] = threadIdx.y % 2 ? swapped(3) : swapped(4); }

#ifdef NEVER_DEFINED
__device__ void notCompiled(int *lock) {
  while (atomicExch(lock, 1) == 1) {}
}
#endif
