// The carry goes from a header's macro through one function to another.
#include <cstdint>
#include <cstdio>

#include "limbs.cuh"

__device__ __forceinline__ uint64_t addNext(uint64_t a, uint64_t b) {
  asm volatile("addc.cc.u64 %0, %0, %1;" : "+l"(a) : "l"(b));
  return a;
}

__device__ __forceinline__ unsigned carryOut() {
  unsigned carry;
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(carry));
  return carry;
}

__global__ void add(uint64_t *out) {
  uint64_t low;
  ADD_FIRST(low, ~uint64_t(0), uint64_t(threadIdx.x));
  const uint64_t high = addNext(~uint64_t(0), threadIdx.x / 2);
  const unsigned top = carryOut();
  out[threadIdx.x] = top * 100 + high % 10 * 10 + low % 10;
}

int main() {
  uint64_t *out, host[3];
  cudaMalloc(&out, sizeof host);
  add<<<1, 3>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  for (const uint64_t value : host)
    printf("%d\n", int(value));
}
