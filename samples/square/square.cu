// Squares numbers on the GPU and checks each on the host. `hipshift doctor` tries this on every target.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

__global__ void square(unsigned *values, unsigned count) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count)
    values[index] *= values[index];
}

int main() {
  const unsigned count = 1000, blockSize = 256;
  const size_t bytes = count * sizeof(unsigned);
  std::vector<unsigned> values(count);
  for (unsigned index = 0; index < count; ++index)
    values[index] = index;

  unsigned *onDevice = nullptr;
  check(cudaMalloc(&onDevice, bytes));
  check(cudaMemcpy(onDevice, values.data(), bytes, cudaMemcpyHostToDevice));
  square<<<(count + blockSize - 1) / blockSize, blockSize>>>(onDevice, count);
  check(cudaGetLastError());
  check(cudaMemcpy(values.data(), onDevice, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(onDevice));

  unsigned wrong = 0;
  for (unsigned index = 0; index < count; ++index)
    wrong += values[index] != index * index;
  std::printf("%u squares, %u wrong\n", count, wrong);
  return wrong == 0 ? 0 : 1;
}
