// C++ that nvcc takes and Clang refuses.
#include <hip/hip_runtime.h>
#include "hipshift/platform.h"
#include <cstdint>
#include <cstdio>

#if defined(HIPSHIFT_DEVICE_CODE_ARCH) && HIPSHIFT_DEVICE_CODE_ARCH >= 600
__device__ int onlyOnDevice(int x) { return x + 1; }
#endif

template <class T> __host__ __device__ float toFloat(T);
template <> __host__ __device__ inline float toFloat(int x) { return x; }

template <int N> struct Base {
  static constexpr int size = N;
  int value = 2;
  __device__ int times(int factor) const { return factor * value; }
};

template <int N> struct Derived : Base<N> {
  __device__ int sum() const {
    int values[std::remove_pointer<decltype(this)>::type::size] = {};
    return this->times(this->value + 1) + sizeof values / sizeof(int);
  }
};

struct View {
  int *data;
  __host__ View(int *data) : data(data) {}
  __host__ __device__ View(const View &other) : data(other.data) {}
};

#define __rdtsc own__rdtsc
static uint64_t __rdtsc() { return 5; }

__host__ __device__ int same(const uint32_t  x);
__host__ __device__ int same(const uint32_t  x) { return x; }

template <class T> __global__ void run(View view) {
  *view.data = onlyOnDevice(T()) + toFloat(10) + Derived<3>().sum() + same(100);
}

int main() {
  int *out, host = 0;
  hipMalloc(&out, sizeof host);
  hipMemset(out, 0, sizeof host);
  const View view(out);
  run<int><<<1, 1>>>(view);
  hipMemcpy(&host, out, sizeof host, hipMemcpyDeviceToHost);
  std::printf("%d %d\n", host, int(__rdtsc()));
}
