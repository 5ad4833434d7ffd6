#include <cstdio>
#include <cuda_runtime.h>

#include "windows.cuh"

#define STREAMING "ld.global.cs"
#define ROTATE(r0, x, by) asm("shf.l.wrap.b32 %0, %1, %1, %2;" : "=r"(r0) : "r"(x), "n"(by))
#define ADD64(lo, hi, x) \
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(lo) : "r"(x)); \
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(hi))

__global__ void kernel(unsigned *data) {
  unsigned a = 1, b = 2, *next = data;
  // Each operand is evaluated once, and its CUDA names are ported.
  asm("popc.b32 %0, %1;" : "=r"(*next++) : "r"(cudaErrorInvalidValue + 6)); // three
  __asm__ __volatile__("mad.lo.u32 %[sum], %[x], %[x], %[x];" : [sum] "=r"(*next++) : [x] "r"(++b));
  // Inputs are read before outputs are written.
  asm("mov.u32 %0, %3;\n\t"
      "mov.u32 %1, %2;"
      : "=r"(a), "=r"(b)
      : "r"(a), "r"(b));
  if (a == 3) asm(STREAMING ".u32 %0, [%1+4];" : "=r"(a) : "l"(data) : "memory"); else a = 0;
  asm(R"({
        .reg .pred p;  // a comment; with a semicolon
        setp.gt.u32 p, %0, 10;
        { .reg .pred p; setp.eq.u32 p, %0, 0; @p trap; }
        @p add.u32 %0, %0, 100;
      })" : "+r"(a));
  *next++ = a;
  ROTATE(*next++, 0x80000001u, 4);

  unsigned lo = ~0u, hi = 0;
  ADD64(lo, hi, b);
  asm volatile("sub.cc.u32 %0, %0, 1;" : "+r"(lo));
  asm volatile("subc.u32 %0, %1, 0;" : "=r"(*next++) : "r"(hi + 6));
  *next++ = lowByte(lo);

  float pinned = 2;
  asm volatile("" : "+f"(pinned));
  asm volatile("" ::: "memory");
  *next = pinned;
}

int main() {
  unsigned *data, host[7];
  cudaMalloc(&data, sizeof host);
  kernel<<<1, 1>>>(data);
  cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
#ifdef __x86_64__
  asm volatile("addl $0, %0; nop;" : "+r"(host[0]));
#endif
  for (unsigned value : host)
    printf("%u\n", value);
}
