// Times the emulator against the same work in a plain host loop. tools/measure/emulator/run starts it on one thread.

#include <algorithm>
#include <chrono>
#include <cstdio>

constexpr int count = 8 << 20, blockSize = 256, side = 512, tile = 16;

__global__ void add(const float *a, const float *b, float *sum, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    sum[i] = a[i] + b[i];
}

__global__ void addStriding(const float *a, const float *b, float *sum, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum[i] = a[i] + b[i];
}

__global__ void sumWarps(const float *a, float *sums) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float value = a[i];
  for (int offset = 16; offset > 0; offset /= 2)
    value += __shfl_down_sync(~0u, value, offset);
  if (threadIdx.x % 32 == 0)
    sums[i / 32] = value;
}

__global__ void multiply(const float *a, const float *b, float *product, int n) {
  __shared__ float left[tile][tile], right[tile][tile];
  const int row = blockIdx.y * tile + threadIdx.y, column = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int first = 0; first < n; first += tile) {
    left[threadIdx.y][threadIdx.x] = a[row * n + first + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(first + threadIdx.y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k)
      sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  product[row * n + column] = sum;
}

__attribute__((noinline)) void addOnHost(const float *a, const float *b, float *sum, int n) {
  for (int i = 0; i < n; ++i)
    sum[i] = a[i] + b[i];
}

__attribute__((noinline)) void sumOnHost(const float *a, float *sums, int n) {
  for (int warp = 0; warp < n / 32; ++warp) {
    float sum = 0;
    for (int lane = 0; lane < 32; ++lane)
      sum += a[warp * 32 + lane];
    sums[warp] = sum;
  }
}

__attribute__((noinline)) void multiplyOnHost(const float *a, const float *b, float *product, int n) {
  for (int row = 0; row < n; ++row)
    for (int column = 0; column < n; ++column) {
      float sum = 0;
      for (int k = 0; k < n; ++k)
        sum += a[row * n + k] * b[k * n + column];
      product[row * n + column] = sum;
    }
}

template <class Work> double seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  if (cudaDeviceSynchronize() != cudaSuccess)
    std::exit(1);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// The two take turns, and the best time of each counts. An emulator compiles its faster versions only for a kernel that has run a while.
template <class OnHost, class Emulated> void compare(const char *name, double items, OnHost onHost, Emulated emulated) {
  double host = 1e300, device = 1e300;
  for (double spent = 0; spent < 1;) {
    host = std::min(host, seconds(onHost));
    const double taken = seconds(emulated);
    device = std::min(device, taken);
    spent += taken;
  }
  std::printf("%-22s %6.2f ns an item, %5.1f times the host's %.2f ns\n", name, 1e9 * device / items, device / host,
              1e9 * host / items);
}

int main() {
  float *a = nullptr, *b = nullptr, *c = nullptr;
  for (float **array : {&a, &b, &c}) {
    if (cudaMallocManaged(array, count * sizeof(float)) != cudaSuccess)
      return 1;
    std::fill_n(*array, count, 1.0f);
  }
  const auto addAll = [&] { addOnHost(a, b, c, count); };
  compare("one element a thread", count, addAll, [&] { add<<<count / blockSize, blockSize>>>(a, b, c, count); });
  compare("grid-stride loop", count, addAll, [&] { addStriding<<<256, blockSize>>>(a, b, c, count); });
  compare("five shuffles", count, [&] { sumOnHost(a, c, count); },
          [&] { sumWarps<<<count / blockSize, blockSize>>>(a, c); });
  compare("tiled matrix product", double{side} * side * side, [&] { multiplyOnHost(a, b, c, side); },
          [&] { multiply<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(a, b, c, side); });
}
