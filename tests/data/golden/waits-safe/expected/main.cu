// None of these loops can wait for a lane of its own wavefront, and no branch here changes.
#include "hipshift/groups.h"
#include "hipshift/integers.h"
#include "hipshift/warp.h"
#include <hip/hip_runtime.h>
#include <cstdio>
namespace cg = hipshift::cooperative_groups;

struct State { int lock, next, arrived, parent[64], table[128], total, largest; float real; volatile int ready; };

__device__ float addByExchange(float *address, float value) {
  float left = value, held;
  do {
    held = atomicExch(address, 0.0f) + left;
  } while ((left = atomicExch(address, held)) != 0.0f);
  return held;
}

__device__ int rootOf(volatile int *parent, int node) {
  while (parent[node] != 0)
    node = parent[node] - 1;
  return node;
}

__global__ void lockFree(State *s) {
  addByExchange(&s->real, 1.0f);
  for (int old = s->largest; old < (int)threadIdx.x;) {
    const int was = atomicCAS(&s->largest, old, threadIdx.x);
    old = was == old ? threadIdx.x : was;
  }
  for (int item; (item = atomicAdd(&s->next, 1)) < 100;)
    atomicAdd(&s->total, item);
  bool done = false;
  for (int slot = threadIdx.x % 7; !done;) {
    if (atomicCAS(&s->table[slot], 0, threadIdx.x + 1) == 0)
      done = true;
    else
      slot = (slot + 1) % 128;
  }
  for (int a = threadIdx.x, b = 0; (a = rootOf(s->parent, a)) != (b = rootOf(s->parent, b));)
    if (atomicCAS(&s->parent[max(a, b)], 0, min(a, b) + 1) == 0)
      break;
}

// The volatile state is the loop's own.
__global__ void drawUntilEven(volatile int *state) {
  for (bool done = false; !done;) {
    const int drawn = state[threadIdx.x / 32];
    hipshift::syncwarp();
    if (threadIdx.x % 32 == 0)
      state[threadIdx.x / 32] = drawn + 1;
    done = (drawn + threadIdx.x) % 2 == 0;
  }
}

// One thread of a block takes the lock for all.
__global__ void blockLock(State *s) {
  const int place = threadIdx.y * 16 + threadIdx.x;
  if (place == 0)
    while (atomicCAS(&s->lock, 0, 1) != 0);
  __syncthreads();
  if (place == 5)
    atomicAdd(&s->total, 1);
  __syncthreads();
  if (place == 0)
    atomicExch(&s->lock, 0);
}

__global__ void firstThreadOnly(State *s) {
  if (blockIdx.x * blockDim.x + threadIdx.x != 0)
    return;
  while (atomicExch(&s->lock, 1) == 1) {}
  s->total += 1;
  atomicExch(&s->lock, 0);
}

__global__ void arriveAndWait(State *s) {
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(&s->arrived, 1);
    while (atomicAdd(&s->arrived, 0) < (int)gridDim.x) {}
  }
  __syncthreads();
  // The host has set this.
  while (!s->ready) {}
}

__global__ void wholeWarpsBranch(State *s, int rows) {
  const int warp = (blockIdx.x * blockDim.x + threadIdx.x) / hipshift::warp_size;
  const cg::thread_block_tile<32> tile = cg::tiled_partition<32>(cg::this_thread_block());
  int value = threadIdx.x;
  if (warp < rows)
    value = hipshift::shfl_xor_sync(~0u, value, 1);
  else
    value = hipshift::shfl_xor_sync(~0u, value, 2);
  const unsigned odd = hipshift::ballot_sync(~0u, value & 1);
  if (value & 1)
    value = hipshift::popc(hipshift::ballot_sync(odd, value > 8));
  else
    value = hipshift::popc(hipshift::ballot_sync(~odd, value > 9));
  if (tile.meta_group_rank() == 0)
    value += tile.shfl(value, 0);
  else
    value += tile.shfl(value, 1);
  atomicAdd(&s->total, value);
}

int main() {
  State *s, host = {};
  host.ready = 1;
  hipMalloc(&s, sizeof host);
  hipMemcpy(s, &host, sizeof host, hipMemcpyHostToDevice);
  lockFree<<<1, 64>>>(s);
  blockLock<<<2, dim3(16, 4)>>>(s);
  firstThreadOnly<<<2, 64>>>(s);
  arriveAndWait<<<1, 64>>>(s);
  wholeWarpsBranch<<<1, 64>>>(s, 1);
  hipMemcpy(&host, s, sizeof host, hipMemcpyDeviceToHost);
  std::printf("%g %d %d\n", host.real, host.largest, host.total);
}
