#include <cstdio>
#include <type_traits>
#include <utility>

// These lie alike with both vendors, and stay.
struct Aligned { ulonglong4 first, second; };

__host__ __device__ int kind(signed char) { return 1; }
__host__ __device__ int kind(char) { return 2; }

__global__ void read(const std::pair<int, double4> *pairs, char4 pixel, double *out) {
  *out = pairs[1].second.w + kind(pixel.x) + pixel.y;
}

int main() {
  const std::pair<int, double4> host[2] = {{}, {1, make_double4(1, 2, 3, 4)}};
  std::pair<int, double4> *pairs;
  double *out, result;
  cudaMalloc(&pairs, sizeof host);
  cudaMalloc(&out, sizeof result);
  cudaMemcpy(pairs, host, sizeof host, cudaMemcpyHostToDevice);
  read<<<1, 1>>>(pairs, make_char4(0, -2, 0, 0), out);
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%zu %zu %g\n", sizeof host, sizeof(Aligned), result);
}
