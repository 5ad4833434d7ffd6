#include <hip/hip_runtime.h>
#include "hipshift/launch_attributes.h"
#include <cstdio>

__global__ void add(int *sum, long term) { atomicAdd(sum, (int)term); }

int main() {
  int *sum;
  hipMalloc(&sum, sizeof *sum);
  hipMemset(sum, 0, sizeof *sum);
  hipLaunchAttribute attributes[2];
  attributes[0].id = hipLaunchAttributePriority;
  attributes[0].val.priority = 0;
  attributes[1].id = hipLaunchAttributeCooperative;
  attributes[1].val.cooperative = 1;
  hipLaunchConfig_t config = {};
  config.gridDim = 2;
  config.blockDim = 4;
  config.attrs = attributes;
  for (config.numAttrs = 0; config.numAttrs <= 2; ++config.numAttrs)
    std::printf("%d ", hipshiftLaunchKernelEx(&config, add, sum, 1));
  int result;
  hipMemcpy(&result, sum, sizeof result, hipMemcpyDeviceToHost);
  std::printf("%d\n", result);
}
