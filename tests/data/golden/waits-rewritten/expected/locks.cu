#include <hip/hip_runtime.h>
#include "locks.cuh"

enum { Free, Held };

__device__ void acquire(int *mutex) {
  while (atomicCAS(mutex, Free, Held) != Free) {}
  __threadfence();
}

__device__ void release(int *mutex) {
  __threadfence();
  atomicExch(mutex, Free);
}
