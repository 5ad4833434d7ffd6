#include "hipshift/ptx.h"
#include <cstdio>
#include <hip/hip_runtime.h>

#include "windows.cuh"

#define STREAMING "ld.global.cs"
#ifdef __HIP_PLATFORM_NVIDIA__
#define ROTATE(r0, x, by) asm("shf.l.wrap.b32 %0, %1, %1, %2;" : "=r"(r0) : "r"(x), "n"(by))
#else
#define ROTATE(r0, x, by) [](hipshift::ptx::out_reg<uint32_t> r0_, uint32_t r1, int64_t r2) { \
  r0_ = hipshift::ptx::shf_l(r1, r1, hipshift::ptx::wrap(r2)); \
}(r0, x, by)
#endif
#ifdef __HIP_PLATFORM_NVIDIA__
#define ADD64(lo, hi, x) \
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(lo) : "r"(x)); \
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(hi))
#else
#define ADD64(lo, hi, x) \
  do { bool carry_of_asm_2; \
  [&](hipshift::ptx::out_reg<uint32_t> r0, uint32_t r1) { \
    r0 = hipshift::ptx::add_cc<uint32_t>(r0, r1, carry_of_asm_2); \
  }(lo, x); \
  [&](hipshift::ptx::out_reg<uint32_t> r0) { \
    r0 = hipshift::ptx::addc<uint32_t>(r0, 0, carry_of_asm_2); \
  }(hi); } while (0)
#endif

__global__ void kernel(unsigned *data) {
  unsigned a = 1, b = 2, *next = data;
  // Each operand is evaluated once, and its CUDA names are ported.
#ifdef __HIP_PLATFORM_NVIDIA__
  asm("popc.b32 %0, %1;" : "=r"(*next++) : "r"(cudaErrorInvalidValue + 6));
#else
  *next++ = hipshift::ptx::popc<uint32_t>(hipErrorInvalidValue + 6); // three
#endif
#ifdef __HIP_PLATFORM_NVIDIA__
  __asm__ __volatile__("mad.lo.u32 %[sum], %[x], %[x], %[x];" : [sum] "=r"(*next++) : [x] "r"(++b));
#else
  [](hipshift::ptx::out_reg<uint32_t> r0, uint32_t r1) {
    r0 = hipshift::ptx::mad_lo<uint32_t>(r1, r1, r1);
  }(*next++, ++b);
#endif
  // Inputs are read before outputs are written.
#ifdef __HIP_PLATFORM_NVIDIA__
  asm("mov.u32 %0, %3;\n\t"
      "mov.u32 %1, %2;"
      : "=r"(a), "=r"(b)
      : "r"(a), "r"(b));
#else
  [](hipshift::ptx::out_reg<uint32_t> r0, hipshift::ptx::out_reg<uint32_t> r1, uint32_t r2, uint32_t r3) {
    r0 = r3;
    r1 = r2;
  }(a, b, a, b);
#endif
  if (a == 3) 
#ifdef __HIP_PLATFORM_NVIDIA__
  asm(STREAMING ".u32 %0, [%1+4];" : "=r"(a) : "l"(data) : "memory");
#else
  a = hipshift::ptx::ld<uint32_t>(hipshift::ptx::generic(data, 4));
#endif
 else a = 0;
#ifdef __HIP_PLATFORM_NVIDIA__
  asm(R"({
        .reg .pred p;  // a comment; with a semicolon
        setp.gt.u32 p, %0, 10;
        { .reg .pred p; setp.eq.u32 p, %0, 0; @p trap; }
        @p add.u32 %0, %0, 100;
      })" : "+r"(a));
#else
  [](hipshift::ptx::out_reg<uint32_t> r0) {
    namespace ptx = hipshift::ptx;
    bool r_p = 0;
    bool r_p_ = 0;
    r_p = ptx::gt<uint32_t>(r0, 10);
    r_p_ = ptx::eq<uint32_t>(r0, 0);
    if (r_p_) __builtin_trap();
    if (r_p) r0 = ptx::add<uint32_t>(r0, 100);
  }(a);
#endif
  *next++ = a;
  ROTATE(*next++, 0x80000001u, 4);

  unsigned lo = ~0u, hi = 0;
  ADD64(lo, hi, b);
#ifdef __HIP_PLATFORM_NVIDIA__
  asm volatile("sub.cc.u32 %0, %0, 1;" : "+r"(lo));
#else
  bool carry_of_asm_9;
  [&](hipshift::ptx::out_reg<uint32_t> r0) {
    r0 = hipshift::ptx::sub_cc<uint32_t>(r0, 1, carry_of_asm_9);
  }(lo);
#endif
#ifdef __HIP_PLATFORM_NVIDIA__
  asm volatile("subc.u32 %0, %1, 0;" : "=r"(*next++) : "r"(hi + 6));
#else
  *next++ = hipshift::ptx::subc<uint32_t>(hi + 6, 0, carry_of_asm_9);
#endif
  *next++ = lowByte(lo);

  float pinned = 2;
#ifdef __HIP_PLATFORM_NVIDIA__
  asm volatile("" : "+f"(pinned));
#else
  [](hipshift::ptx::out_reg<float>) {
  }(pinned);
#endif
  asm volatile("" ::: "memory");
  *next = pinned;
}

int main() {
  unsigned *data, host[7];
  hipMalloc(&data, sizeof host);
  kernel<<<1, 1>>>(data);
  hipMemcpy(host, data, sizeof host, hipMemcpyDeviceToHost);
#ifdef __x86_64__
  asm volatile("addl $0, %0; nop;" : "+r"(host[0]));
#endif
  for (unsigned value : host)
    printf("%u\n", value);
}
