// Counts keys on the GPU and on the host; the two histograms must be equal.
#include "count.h"

#include <algorithm>
#include <array>
#include <cstdio>

int main() {
  const unsigned keys = 100000;
  std::array<unsigned, BINS> counted{}, expected{};
  void *counters = nullptr;
  if (cudaMalloc(&counters, sizeof counted) != cudaSuccess || cudaMemset(counters, 0, sizeof counted) != cudaSuccess ||
      countKeys(keys, static_cast<unsigned *>(counters)) != cudaSuccess ||
      cudaMemcpy(counted.data(), counters, sizeof counted, cudaMemcpyDeviceToHost) != cudaSuccess ||
      cudaFree(counters) != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(cudaGetLastError()));
    return 2;
  }

  for (unsigned key = 0; key < keys; ++key)
    ++expected[binOf(key)];
  std::printf("the fullest of %d bins holds %u keys\n", BINS, *std::max_element(counted.begin(), counted.end()));
  std::printf("the histograms %s\n", counted == expected ? "are equal" : "differ");
  return counted != expected;
}
