#include <cstdio>
#include <cuda.h>
#include <cuda_runtime.h>

template <class T, int N> __device__ T table[N];
__device__ int single;

__global__ void show() { std::printf("%d %d %s\n", table<int, 2>[1], single, cudaGetErrorString(cudaSuccess)); }

int main() {
  const int values[] = {3, 4, 5};
  cudaMemcpyToSymbolAsync(table<int, 2>, values, 2 * sizeof(int));
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t runnable;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNodeToSymbol(&node, graph, nullptr, 0, single, values + 2, sizeof(int), 0, cudaMemcpyHostToDevice);
  cudaGraphInstantiateWithFlags(&runnable, graph, 0);
  cudaGraphLaunch(runnable, 0);
  show<<<1, 1>>>();
  int back = 0;
  cudaMemcpyFromSymbolAsync(&back, single, sizeof back);
  cudaDeviceSynchronize();
  CUcontext ofStream, current;
  cuCtxGetCurrent(&current);
  cuStreamGetCtx(nullptr, &ofStream);
  std::printf("%d %d\n", back, ofStream == current);
}
