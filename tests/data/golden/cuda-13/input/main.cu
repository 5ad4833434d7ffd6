// Written for CUDA 13, whose calls take locations and edge data.
#include <cstdio>

__global__ void fill(double4_32a *out) { *out = make_double4_32a(1, 2, 3, 4); }

int main() {
  double4_32a *value;
  cudaMallocManaged(&value, sizeof *value);
  const cudaMemLocation device = {cudaMemLocationTypeDevice, 0}, host = {cudaMemLocationTypeHost, 0};
  int failures = cudaMemAdvise(value, sizeof *value, cudaMemAdviseSetPreferredLocation, device) != cudaSuccess;
  failures += cudaMemPrefetchAsync(value, sizeof *value, device, 0) != cudaSuccess;
  fill<<<1, 1>>>(value);
  failures += cudaMemPrefetchAsync(value, sizeof *value, host, 0, nullptr) != cudaSuccess;
  cudaDeviceSynchronize();

  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  size_t edges = 0;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddEmptyNode(&first, graph, nullptr, 0);
  cudaGraphAddEmptyNode(&second, graph, nullptr, 0);
  cudaGraphAddDependencies(graph, &first, &second, nullptr, 1);
  cudaGraphGetEdges(graph, nullptr, nullptr, NULL, &edges);
  std::printf("%g, %zu edge, %d failures\n", value->w, edges, failures);
}
