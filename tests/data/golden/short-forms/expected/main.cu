#include "hipshift/contexts.h"
#include "hipshift/device_errors.h"
#include "hipshift/std_printf.h"
#include <cstdio>
#include <hip/hip_runtime.h>

template <class T, int N> __device__ T table[N];
__device__ int single;

__global__ void show() { std::printf("%d %d %s\n", table<int, 2>[1], single, hipGetErrorString(hipSuccess)); }

int main() {
  const int values[] = {3, 4, 5};
  hipMemcpyToSymbolAsync(HIP_SYMBOL((table<int, 2>)), values, 2 * sizeof(int), 0, hipMemcpyHostToDevice);
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t runnable;
  hipGraphCreate(&graph, 0);
  hipGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, &single, values + 2, sizeof(int), 0, hipMemcpyHostToDevice);
  hipGraphInstantiateWithFlags(&runnable, graph, 0);
  hipGraphLaunch(runnable, 0);
  show<<<1, 1>>>();
  int back = 0;
  hipMemcpyFromSymbolAsync(&back, HIP_SYMBOL(single), sizeof back, 0, hipMemcpyDeviceToHost);
  hipDeviceSynchronize();
  hipCtx_t ofStream, current;
  hipCtxGetCurrent(&current);
  hipshiftStreamGetCtx(nullptr, &ofStream);
  std::printf("%d %d\n", back, ofStream == current);
}
