#include "locks.cuh"
#include <cstdio>

#define CRITICAL(mutex, statement) do { [&] { acquire(mutex); }(); statement; [&] { release(mutex); }(); } while (0)

struct State { int lock, other, tickets, tokens; volatile int serving, flag, totals[8]; };

struct Guard {
  int *mutex;
  __device__ explicit Guard(int *mutex) : mutex(mutex) { acquire(mutex); }
  __device__ ~Guard() { release(mutex); }
};

template <class T> __device__ T addUnderLock(int *mutex, volatile T *total, T value) {
  acquire(mutex);
  const T before = *total;
  *total = before + value;
  release(mutex);
  return before;
}

__global__ void contend(State *s) {
  // The lock is taken and released in another unit.
  acquire(&s->lock);
  s->totals[0] = s->totals[0] + 1;
  release(&s->lock);

  if (threadIdx.x % 2 == 0)
    CRITICAL(&s->lock, s->totals[1] = s->totals[1] + 1);
  else {
    Guard guard(&s->other);
    s->totals[2] = s->totals[2] + 1;
  }

  const int before = addUnderLock(&s->lock, &s->totals[3], 1);
  __syncthreads();
  atomicAdd((int *)&s->totals[4], before < 96);

  const int ticket = atomicAdd(&s->tickets, 1);
  while (s->serving != ticket) {}
  s->totals[5] = s->totals[5] + 1;
  __threadfence();
  s->serving = ticket + 1;
}

__global__ void lockForWarp(State *s) {
  const int lane = threadIdx.x & 31;
  if (lane == 0)
    acquire(&s->lock);
  __syncwarp();
  if (lane == 9)
    s->totals[6] = s->totals[6] + 1;
  __syncwarp();
  if (lane == 0)
    release(&s->lock);
}

__global__ void semaphore(State *s) {
  while (atomicAdd(&s->tokens, 1) >= 1)
    atomicSub(&s->tokens, 1);
  atomicAdd((int *)&s->totals[7], 1);
  atomicSub(&s->tokens, 1);
}

__global__ void flagThenWait(State *s) {
  if (threadIdx.x == 3)
    s->flag = 1;
  if (threadIdx.x != 3)
    while (!s->flag) {}
}

int main() {
  State *s, host = {};
  cudaMalloc(&s, sizeof host);
  cudaMemcpy(s, &host, sizeof host, cudaMemcpyHostToDevice);
  contend<<<1, 96>>>(s);
  lockForWarp<<<1, 96>>>(s);
  semaphore<<<1, 2>>>(s);
  flagThenWait<<<1, 64>>>(s);
  cudaMemcpy(&host, s, sizeof host, cudaMemcpyDeviceToHost);
  for (const int total : host.totals)
    std::printf("%d\n", total);
}
