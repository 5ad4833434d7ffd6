// Times the emulator against the same loop in native C++. tools/measure/emulator/run starts it on one thread.

#include <algorithm>
#include <chrono>
#include <cstdio>

constexpr int count = 1 << 22, blockSize = 256, rounds = 64;

__global__ void add(const float *a, const float *b, float *sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    sum[i] = a[i] + b[i];
}

__global__ void barriers(float *out, int n) {
  __shared__ float cells[2][blockSize];
  float value = threadIdx.x;
  for (int round = 0; round < n; ++round) {
    cells[round & 1][threadIdx.x] = value;
    __syncthreads();
    value += cells[round & 1][blockSize - 1 - threadIdx.x];
  }
  out[blockIdx.x * blockSize + threadIdx.x] = value;
}

__global__ void shuffles(float *out, int n) {
  float value = threadIdx.x;
  for (int round = 0; round < n; ++round)
    value += __shfl_xor_sync(~0u, value, round & 31);
  out[blockIdx.x * blockSize + threadIdx.x] = value;
}

__attribute__((noinline)) void addNatively(const float *a, const float *b, float *sum, int n) {
  for (int i = 0; i < n; ++i)
    sum[i] = a[i] + b[i];
}

/// The best of several runs, in nanoseconds for each of `items`.
template <class Work> double nanoseconds(double items, Work work) {
  double best = 1e300;
  for (int repeat = 0; repeat < 12; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    work();
    if (cudaDeviceSynchronize() != cudaSuccess)
      std::exit(1);
    best = std::min(best, std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count());
  }
  return best / items;
}

int main() {
  float *a = nullptr, *b = nullptr, *sum = nullptr;
  for (float **array : {&a, &b, &sum}) {
    if (cudaMallocManaged(array, count * sizeof(float)) != cudaSuccess)
      return 1;
    std::fill_n(*array, count, 1.0f);
  }
  const double native = nanoseconds(count, [&] { addNatively(a, b, sum, count); });
  const double emulated = nanoseconds(count, [&] { add<<<count / blockSize, blockSize>>>(a, b, sum, count); });
  std::printf("vector add  %.2f ns an item, %.1f times native (%.2f ns)\n", emulated, emulated / native, native);
  constexpr int blocks = 256;
  constexpr double steps = double{blocks} * blockSize * rounds;
  std::printf("barrier     %.1f ns a work-item\n", nanoseconds(steps, [&] { barriers<<<blocks, blockSize>>>(sum, rounds); }));
  std::printf("shuffle     %.1f ns a work-item\n", nanoseconds(steps, [&] { shuffles<<<blocks, blockSize>>>(sum, rounds); }));
}
