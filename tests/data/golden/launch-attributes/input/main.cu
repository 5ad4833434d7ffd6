#include <cstdio>

__global__ void add(int *sum, long term) { atomicAdd(sum, (int)term); }

int main() {
  int *sum;
  cudaMalloc(&sum, sizeof *sum);
  cudaMemset(sum, 0, sizeof *sum);
  cudaLaunchAttribute attributes[2];
  attributes[0].id = cudaLaunchAttributePriority;
  attributes[0].val.priority = 0;
  attributes[1].id = cudaLaunchAttributeCooperative;
  attributes[1].val.cooperative = 1;
  cudaLaunchConfig_t config = {};
  config.gridDim = 2;
  config.blockDim = 4;
  config.attrs = attributes;
  for (config.numAttrs = 0; config.numAttrs <= 2; ++config.numAttrs)
    std::printf("%d ", cudaLaunchKernelEx(&config, add, sum, 1));
  int result;
  cudaMemcpy(&result, sum, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%d\n", result);
}
