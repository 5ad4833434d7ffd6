#include <cstdio>
#include <cuda_fp16.h>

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
  const Range range = {umin(7u, 3u), umax(7u, 3u)};
  out[0] = range.umax - range.umin + own::llmax(1);
  out[1] = __dp4a(int(__vadd4(0x01020304, 0x010101ff)), 0x01010101, 0);
  out[2] = __fadd_ru(1.0f, tiny) > 1.0f;
  out[3] = __half2int_rn(__hadd(__float2half(0.75f), CUDART_ONE_FP16));
  out[4] = __popc(__ldcg(out + 2)) - 2 < 0;
  atomicAdd_block(out + 5, leading_zeros(1));
  atomicAdd(total, relu(__hfma_relu(CUDART_ONE_FP16, CUDART_ONE_FP16, __float2half(0.5f))));
}

int main() {
  int *out, results[6];
  __half *total, sum;
  cudaMalloc(&out, sizeof results);
  cudaMalloc(&total, sizeof sum);
  cudaMemset(out, 0, sizeof results);
  cudaMemset(total, 0, sizeof sum);
  compute<<<1, 1>>>(out, total, 1e-20f);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  cudaMemcpy(&sum, total, sizeof sum, cudaMemcpyDeviceToHost);
  for (const int result : results)
    printf("%d ", result);
  printf("%g __vadd4\n", __half2float(sum));
  return 0;
}
