#include <hip/hip_runtime.h>
#include "hipshift/ptx.h"
#include <cstdio>

#define SHOW() std::printf("%d\n", hipGetLastError() != hipSuccess)

__global__ void lane(unsigned *out) { 
#ifdef __HIP_PLATFORM_NVIDIA__
asm("mov.u32 %0, %laneid;" : "=r"(*out));
#else
*out = hipshift::lane_id();
#endif
 }

int main() {
  unsigned *out;
  if (hipMalloc(&out, sizeof *out) != hipSuccess)
    return 1;
  lane<<<1, 4096>>>(out);
  hipDeviceSynchronize();
  SHOW();

  hipSetDevice(99);
  hipMemset(out, 0, sizeof *out);
  lane<<<1, 1>>>(out);
  std::printf("%d\n", hipPeekAtLastError() == hipErrorInvalidDevice);
  SHOW();

  // Checked at once, so it stays as it is.
  lane<<<1, 1>>>(out);
  SHOW();
}
