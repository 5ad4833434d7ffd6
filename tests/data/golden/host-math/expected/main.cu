#include <hip/hip_runtime.h>
#include "hipshift/host_math.h"
#include <cstdio>

__host__ __device__ float scale(float length) { return rsqrtf(length); }
__global__ void onDevice(float *out) { *out = rsqrtf(16) + scale(4); }

int main() {
  float *out;
  hipMallocManaged(&out, sizeof *out);
  onDevice<<<1, 1>>>(out);
  hipDeviceSynchronize();
  printf("%g %g %g %zu\n", *out, scale(64), rsqrtf(4), sizeof rsqrt(2.f));
  printf("%.12f %.12f %.12f\n", rsqrt(2.0), rcbrt(-27.0), normcdf(-1.25));
  for (double x : {-2.25, -1.0, 0.5, 1.0, 1.75, 1e17})
    printf("%.12f %.12f\n", sinpi(x), cospi(x));
}
