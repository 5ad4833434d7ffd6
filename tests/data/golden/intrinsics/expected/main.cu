#include <hip/hip_runtime.h>
#include "hipshift/cache_hints.h"
#include "hipshift/extremes.h"
#include "hipshift/half.h"
#include "hipshift/integers.h"
#include "hipshift/rounding.h"
#include "hipshift/simd.h"
#include <cstdio>
#include <hip/hip_fp16.h>

#include "plain.cuh"

// The program's own names stay, and so does __vadd4 in a comment or a string.
struct Range {
  unsigned umin, umax;
};
namespace own {
__device__ int llmax(int a) { return a; }
} // namespace own
template <class T> __device__ T relu(T x) { return x; }

__global__ void compute(int *out, __half *total, float tiny) {
  const Range range = {hipshift::umin(7u, 3u), hipshift::umax(7u, 3u)};
  out[0] = range.umax - range.umin + own::llmax(1);
  out[1] = hipshift::dp4a(int(hipshift::vadd4(0x01020304, 0x010101ff)), 0x01010101, 0);
  out[2] = hipshift::fadd_ru(1.0f, tiny) > 1.0f;
  out[3] = hipshift::half2int_rn(__hadd(__float2half(0.75f), HIPSHIFT_ONE_FP16));
  out[4] = hipshift::popc(hipshift::ldcg(out + 2)) - 2 < 0;
  atomicAdd(out + 5, leading_zeros(1));
  atomicAdd(total, relu(hipshift::hfma_relu(HIPSHIFT_ONE_FP16, HIPSHIFT_ONE_FP16, __float2half(0.5f))));
}

int main() {
  int *out, results[6];
  __half *total, sum;
  hipMalloc(&out, sizeof results);
  hipMalloc(&total, sizeof sum);
  hipMemset(out, 0, sizeof results);
  hipMemset(total, 0, sizeof sum);
  compute<<<1, 1>>>(out, total, 1e-20f);
  hipMemcpy(results, out, sizeof results, hipMemcpyDeviceToHost);
  hipMemcpy(&sum, total, sizeof sum, hipMemcpyDeviceToHost);
  for (const int result : results)
    printf("%d ", result);
  printf("%g __vadd4\n", __half2float(sum));
  return 0;
}
