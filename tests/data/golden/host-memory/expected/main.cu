#include <hip/hip_runtime.h>
#include "hipshift/copies.h"
#include "hipshift/host_memory.h"
#include <cstdio>
#include <vector>

__global__ void count(const int *in, int *total, int *copy) {
  atomicAdd(total, in[threadIdx.x]);
  copy[threadIdx.x] = in[threadIdx.x];
}

static void launch(const int *values, int *host) {
  int *total, *copy;
  // Only the first is read before it is written.
  hipshift::zeroed_malloc(&total, sizeof(int));
  hipMalloc(&copy, 64 * sizeof(int));
  count<<<1, 64>>>(hipshift::device_pointer(values + 64), total, copy);
  hipMemcpy(host, total, sizeof(int), hipMemcpyDeviceToHost);
}

int main() {
  std::vector<int> values(128, 2);
  hipHostRegister(values.data(), values.size() * sizeof(int), hipHostRegisterDefault);
  int total = 0, *rows;
  launch(values.data(), &total);

  hipMalloc(&rows, 4 * sizeof(int));
  std::vector<int> source = {1, 2, 3, 4};
  hipshiftMemcpy2DAsync(rows, 8, source.data(), 8, 8, 2, hipMemcpyHostToDevice);
  source[3] = 0;
  int last = 0;
  hipMemcpy(&last, rows + 3, sizeof last, hipMemcpyDeviceToHost);
  std::printf("%d %d\n", total, last);
}
