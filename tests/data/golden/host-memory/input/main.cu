#include <cstdio>
#include <vector>

__global__ void count(const int *in, int *total, int *copy) {
  atomicAdd(total, in[threadIdx.x]);
  copy[threadIdx.x] = in[threadIdx.x];
}

static void launch(const int *values, int *host) {
  int *total, *copy;
  // Only the first is read before it is written.
  cudaMalloc(&total, sizeof(int));
  cudaMalloc(&copy, 64 * sizeof(int));
  count<<<1, 64>>>(values + 64, total, copy);
  cudaMemcpy(host, total, sizeof(int), cudaMemcpyDeviceToHost);
}

int main() {
  std::vector<int> values(128, 2);
  cudaHostRegister(values.data(), values.size() * sizeof(int), cudaHostRegisterDefault);
  int total = 0, *rows;
  launch(values.data(), &total);

  cudaMalloc(&rows, 4 * sizeof(int));
  std::vector<int> source = {1, 2, 3, 4};
  cudaMemcpy2DAsync(rows, 8, source.data(), 8, 8, 2, cudaMemcpyHostToDevice);
  source[3] = 0;
  int last = 0;
  cudaMemcpy(&last, rows + 3, sizeof last, cudaMemcpyDeviceToHost);
  std::printf("%d %d\n", total, last);
}
