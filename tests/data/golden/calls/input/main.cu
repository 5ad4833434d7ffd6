#include <cuda_runtime.h>
#include <cstdio>

__device__ int table[2];
template <int A, int B> __global__ void sum(int *out) { *out = table[0] * A + table[1] * B; }

int main() {
  const int values[2] = {3, 4};
  int *pinned, *mapped;
  void *address;
  cudaMemcpyToSymbol(table, values, sizeof values);
  cudaGetSymbolAddress(&address, table);
  cudaMallocHost(&pinned, sizeof(int));
  cudaHostGetDevicePointer(&mapped, pinned, 0);
  cudaHostGetDevicePointer((void **)&mapped, pinned, 0);

  cudaEvent_t done;
  cudaEventCreate(&done);
  cudaEventCreate(&done, cudaEventDisableTiming);
  void *arguments[] = {&mapped};
  cudaFuncSetCacheConfig(sum<10, 100>, cudaFuncCachePreferL1);
  cudaLaunchKernel(sum<10, 100>, dim3(1), dim3(1), arguments);
  cudaEventRecord(done);
  cudaEventSynchronize(done);
  std::printf("%d\n", *pinned);
}
