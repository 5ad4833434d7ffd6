#include <hip/hip_runtime.h>
#include "hipshift/warp.h"
#include <cstdio>

struct Mutex {
  int state;
  __device__ void lock() { while (atomicCAS(&state, 0, 1) != 0); __threadfence(); }
  __device__ void unlock() { __threadfence(); atomicExch(&state, 0); }
};

struct Shared { int plain, flagged, buckets[2]; Mutex mutex; volatile int totals[6]; int lockFree, table[128]; };

__global__ void contend(Shared *s) {
  HIPSHIFT_ONE_LANE_AT_A_TIME { do {
  } while (atomicExch(&s->plain, 1) == 1);
  s->totals[0] = s->totals[0] + 1;
  __threadfence();
  s->plain = 0; }

  bool done = false;
  HIPSHIFT_ONE_LANE_AT_A_TIME { while (!done) {
    if (atomicCAS(&s->flagged, 0, 1) == 0) {
      s->totals[1] = s->totals[1] + 2;
      __threadfence();
      atomicExch(&s->flagged, 0);
      done = true;
    }
  } }

  HIPSHIFT_ONE_LANE_AT_A_TIME { s->mutex.lock();
  s->totals[2] = s->totals[2] + 3;
  s->mutex.unlock(); }

  const int bucket = threadIdx.x % 2;
  HIPSHIFT_ONE_LANE_AT_A_TIME { while (atomicCAS(&s->buckets[bucket], 0, 1) != 0) {
  }
  s->totals[3 + bucket] = s->totals[3 + bucket] + 4;
  __threadfence();
  atomicExch(&s->buckets[bucket], 0); }

  // None of these can hang, and none changes.
  int seen = s->lockFree, expected;
  do {
    expected = seen;
    seen = atomicCAS(&s->lockFree, expected, expected + 5);
  } while (seen != expected);
  int slot = 0;
  while (atomicCAS(&s->table[slot], 0, threadIdx.x + 1) != 0)
    slot = slot + 1;
  __syncthreads();
  if (threadIdx.x == 0)
    while (atomicCAS(&s->plain, 0, 1) != 0);
  __syncthreads();
  if (threadIdx.x == 0)
    atomicExch(&s->plain, 0);
}

int main() {
  Shared *s;
  hipMallocManaged(&s, sizeof *s);
  hipMemset(s, 0, sizeof *s);
  contend<<<1, 96>>>(s);
  hipDeviceSynchronize();
  std::printf("%d %d %d %d %d %d %d\n", s->totals[0], s->totals[1], s->totals[2], s->totals[3], s->totals[4], s->lockFree, s->table[95] > 0);
}
