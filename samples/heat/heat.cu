// Heat spreading through a square plate: a tiled stencil, constant memory, pinned memory, a stream and events.
#include "check.h"

#include <utility>

constexpr int side = 256, tile = 16, steps = 100;
constexpr size_t bytes = sizeof(float) * side * side;

__constant__ float diffusivity;

__device__ float cellAt(const float *plate, int x, int y) {
  return x >= 0 && x < side && y >= 0 && y < side ? plate[y * side + x] : 0.0f;
}

__global__ void step(const float *before, float *after) {
  __shared__ float cells[tile + 2][tile + 2];
  const int left = blockIdx.x * tile, top = blockIdx.y * tile;
  for (int cell = threadIdx.y * tile + threadIdx.x; cell < (tile + 2) * (tile + 2); cell += tile * tile) {
    const int row = cell / (tile + 2), column = cell % (tile + 2);
    cells[row][column] = cellAt(before, left + column - 1, top + row - 1);
  }
  __syncthreads();
  const int x = threadIdx.x + 1, y = threadIdx.y + 1;
  const float around = cells[y - 1][x] + cells[y + 1][x] + cells[y][x - 1] + cells[y][x + 1];
  after[(top + y - 1) * side + left + x - 1] = cells[y][x] + diffusivity * (around - 4 * cells[y][x]);
}

int main() {
  cudaDeviceProp device;
  CHECK(cudaGetDeviceProperties(&device, 0));
  std::printf("Device 0: %s\n", device.name);

  float *plate = nullptr, *before = nullptr, *after = nullptr;
  CHECK(cudaHostAlloc((void **)&plate, bytes, cudaHostAllocPortable));
  CHECK(cudaMalloc(&before, bytes));
  CHECK(cudaMalloc(&after, bytes));
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x)
      plate[y * side + x] = (x / 32 + y / 32) % 3 == 0 ? 100.0f : 20.0f;
  const float rate = 0.2f;
  CHECK(cudaMemcpyToSymbol(diffusivity, &rate, sizeof rate));

  cudaStream_t stream;
  cudaEvent_t start, stop;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  CHECK(cudaMemcpyAsync(before, plate, bytes, cudaMemcpyHostToDevice, stream));
  CHECK(cudaEventRecord(start, stream));
  for (int done = 0; done < steps; ++done) {
    step<<<dim3(side / tile, side / tile), dim3(tile, tile), 0, stream>>>(before, after);
    std::swap(before, after);
  }
  CHECK(cudaGetLastError());
  CHECK(cudaEventRecord(stop, stream));
  CHECK(cudaMemcpyAsync(plate, before, bytes, cudaMemcpyDeviceToHost, stream));
  CHECK(cudaStreamSynchronize(stream));

  double total = 0;
  for (int cell = 0; cell < side * side; ++cell)
    total += plate[cell];
  std::printf("mean temperature %.6f\n", total / (side * side));
  for (int at = 0; at < side; at += 51)
    std::printf("temperature at (%d, %d) %.6f\n", at, at / 2, plate[at / 2 * side + at]);
  float milliseconds = 0;
  CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  std::printf("stencil time %.3f ms\n", milliseconds);

  CHECK(cudaEventDestroy(start));
  CHECK(cudaEventDestroy(stop));
  CHECK(cudaStreamDestroy(stream));
  CHECK(cudaFree(before));
  CHECK(cudaFree(after));
  CHECK(cudaFreeHost(plate));
  return 0;
}
