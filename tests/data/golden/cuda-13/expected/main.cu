// Written for CUDA 13, whose calls take locations and edge data.
#include <hip/hip_runtime.h>
#include "hipshift/newer_calls.h"
#include <cstdio>

__global__ void fill(double4 *out) { *out = make_double4(1, 2, 3, 4); }

int main() {
  double4 *value;
  hipMallocManaged(&value, sizeof *value);
  const hipMemLocation device = {hipMemLocationTypeDevice, 0}, host = {HIPSHIFT_MEM_LOCATION_HOST, 0};
  int failures = hipMemAdvise(value, sizeof *value, hipMemAdviseSetPreferredLocation, device) != hipSuccess;
  failures += hipMemPrefetchAsync(value, sizeof *value, device, 0) != hipSuccess;
  fill<<<1, 1>>>(value);
  failures += hipshiftMemPrefetchAsync(value, sizeof *value, host, 0, nullptr) != hipSuccess;
  hipDeviceSynchronize();

  hipGraph_t graph;
  hipGraphNode_t first, second;
  size_t edges = 0;
  hipGraphCreate(&graph, 0);
  hipGraphAddEmptyNode(&first, graph, nullptr, 0);
  hipGraphAddEmptyNode(&second, graph, nullptr, 0);
  hipshiftGraphAddDependencies(graph, &first, &second, nullptr, 1);
  hipshiftGraphGetEdges(graph, nullptr, nullptr, NULL, &edges);
  std::printf("%g, %zu edge, %d failures\n", value->w, edges, failures);
}
