// The carry goes from a header's macro through one function to another.
#include <hip/hip_runtime.h>
#include "hipshift/ptx.h"
#include <cstdint>
#include <cstdio>

#include "limbs.cuh"

__device__ __forceinline__ uint64_t addNext(uint64_t a, uint64_t b) {
#ifdef __HIP_PLATFORM_NVIDIA__
  asm volatile("addc.cc.u64 %0, %0, %1;" : "+l"(a) : "l"(b));
#else
  [&](hipshift::ptx::out_reg<uint64_t> r0, hipshift::ptx::in64 r1) {
    r0 = hipshift::ptx::addc_cc<uint64_t>(r0, r1, hipshift::ptx::thread_carry());
  }(a, b);
#endif
  return a;
}

__device__ __forceinline__ unsigned carryOut() {
  unsigned carry;
#ifdef __HIP_PLATFORM_NVIDIA__
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(carry));
#else
  carry = hipshift::ptx::addc<uint32_t>(0, 0, hipshift::ptx::thread_carry());
#endif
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
  hipMalloc(&out, sizeof host);
  add<<<1, 3>>>(out);
  hipMemcpy(host, out, sizeof host, hipMemcpyDeviceToHost);
  for (const uint64_t value : host)
    printf("%d\n", int(value));
}
