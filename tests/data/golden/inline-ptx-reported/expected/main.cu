#include <hip/hip_runtime.h>
#include "hipshift/ptx.h"
#define LOAD(type, to, from) asm("ld.global." #type " %0, [%1];" : "=r"(to) : "l"(from))
#define UNARY(instruction, x) asm(instruction " %0, %0;" : "+r"(x))

__global__ void kernel(unsigned *data, unsigned shared) {
  unsigned a = data[0], b = data[1];
  asm volatile("mapa.shared::cluster.u32 %0, %1, 1;" : "=r"(a) : "r"(shared));
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%1], [%0], 16;" ::"r"(shared), "l"(data));
  asm volatile("barrier.cluster.arrive;");
#ifdef __HIP_PLATFORM_NVIDIA__
  asm volatile("mov.u32 %0, %%smid;" : "=r"(b));
#else
  b = __smid();
#endif
  asm volatile("{ .reg .pred p; WAIT: atom.exch.b32 %0, [%1], 1; setp.ne.u32 p, %0, 0; @p bra WAIT; }"
               : "=r"(a) : "l"(data));
  asm volatile("{ .reg .u32 t; mov.u32 t, 1;");
  asm volatile("mov.u32 %0, t; }" : "=r"(a));
  asm volatile("exit;");
  data[0] = a + b;
}

// The assembly of hosts and of AMD's GPUs stays as it is.
#if defined(__arm__)
void host(float x) { asm volatile("vadd.f32 s0, s0, s1; add.w r0, r0, #1;"); }
#elif defined(__x86_64__)
void host(unsigned x) { asm volatile("mfence; rdtsc;" : "=a"(x) : : "edx"); }
#endif
#ifdef __AMDGCN__
__device__ void wait() { asm volatile("s_waitcnt vmcnt(0);"); }
#endif
