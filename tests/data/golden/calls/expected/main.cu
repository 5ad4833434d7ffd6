#include <hip/hip_runtime.h>
#include <cstdio>

__device__ int table[2];
template <int A, int B> __global__ void sum(int *out) { *out = table[0] * A + table[1] * B; }

int main() {
  const int values[2] = {3, 4};
  int *pinned, *mapped;
  void *address;
  hipMemcpyToSymbol(HIP_SYMBOL(table), values, sizeof values);
  hipGetSymbolAddress(&address, HIP_SYMBOL(table));
  hipHostMalloc(&pinned, sizeof(int), hipHostMallocDefault);
  hipHostGetDevicePointer((void **)&mapped, pinned, 0);
  hipHostGetDevicePointer((void **)&mapped, pinned, 0);

  hipEvent_t done;
  hipEventCreate(&done);
  hipEventCreateWithFlags(&done, hipEventDisableTiming);
  void *arguments[] = {&mapped};
  hipFuncSetCacheConfig((const void *)(sum<10, 100>), hipFuncCachePreferL1);
  hipLaunchKernel((const void *)(sum<10, 100>), dim3(1), dim3(1), arguments, 0, 0);
  hipEventRecord(done);
  hipEventSynchronize(done);
  std::printf("%d\n", *pinned);
}
