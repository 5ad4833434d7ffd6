#include <hip/hip_runtime.h>
#include "hipshift/vectors.h"
#include <cstdio>
#include <type_traits>
#include <utility>

// These lie alike with both vendors, and stay.
struct Aligned { ulonglong4 first, second; };

__host__ __device__ int kind(signed char) { return 1; }
__host__ __device__ int kind(char) { return 2; }

__global__ void read(const std::pair<int, hipshift_double4> *pairs, hipshift_char4 pixel, double *out) {
  *out = pairs[1].second.w + kind(pixel.x) + pixel.y;
}

int main() {
  const std::pair<int, hipshift_double4> host[2] = {{}, {1, hipshift_make_double4(1, 2, 3, 4)}};
  std::pair<int, hipshift_double4> *pairs;
  double *out, result;
  hipMalloc(&pairs, sizeof host);
  hipMalloc(&out, sizeof result);
  hipMemcpy(pairs, host, sizeof host, hipMemcpyHostToDevice);
  read<<<1, 1>>>(pairs, hipshift_make_char4(0, -2, 0, 0), out);
  hipMemcpy(&result, out, sizeof result, hipMemcpyDeviceToHost);
  std::printf("%zu %zu %g\n", sizeof host, sizeof(Aligned), result);
}
