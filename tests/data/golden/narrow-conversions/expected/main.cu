#include <hip/hip_runtime.h>
#include "hipshift/bfloat16.h"
#include <cstdio>
#include <hip/hip_bf16.h>

template <class To, class From> __host__ __device__ To convert(From value) { return static_cast<To>(hipshift::source_for<To>(value)); }

template <class T> struct Mean {
  __host__ __device__ static T divisor(size_t count) { return T(hipshift::source_for<T>(count + 1)); }
};

__host__ __device__ void convertAll(double *out, float fraction, long long large) {
  const half h = __float2half(fraction);
  const __hip_bfloat16 b = __float2bfloat16(fraction);
  *out++ = __half2float(static_cast<half>(hipshift::source_for<half>(b)));
  *out++ = __bfloat162float((__hip_bfloat16)hipshift::source_for<__hip_bfloat16>(h));
  *out++ = __half2float(convert<half>(b));
  *out++ = __bfloat162float(convert<__hip_bfloat16>(h));
  *out++ = __bfloat162float(convert<__hip_bfloat16>(large));
  *out++ = convert<double>(large);
  *out++ = __bfloat162float(Mean<__hip_bfloat16>::divisor(large));
  __hip_bfloat16 stored = hipshift::source_for<__hip_bfloat16>((unsigned long)large);
  *out++ = __bfloat162float(stored);
  stored = hipshift::source_for<__hip_bfloat16>(-large);
  *out++ = __bfloat162float(stored);
  stored = hipshift::source_for<__hip_bfloat16>(int(large >> 35) + 1);
  *out++ = __bfloat162float(stored);
  *out++ = __bfloat162float(convert<__hip_bfloat16>(double(large >> 20) + 1));
  *out++ = __bfloat162float(__hip_bfloat16(0.1) + __hip_bfloat16(2));
}

__global__ void onDevice(double *out, float fraction, long long large) { convertAll(out, fraction, large); }

void print(const double *values) {
  for (int i = 0; i < 12; ++i)
    printf("%.17g%c", values[i], i < 11 ? ' ' : '\n');
}

int main() {
  double *out;
  hipMallocManaged(&out, 12 * sizeof *out);
  // The second integer lies just past a tie, which a detour through float or double would lose.
  const long long integers[] = {257, (257LL << 52) + 1, 0};
  const float fractions[] = {0.3337f, 70000.f, -1e-7f};
  for (int i = 0; i < 3; ++i) {
    onDevice<<<1, 1>>>(out, fractions[i], integers[i]);
    hipDeviceSynchronize();
    print(out);
    convertAll(out, fractions[i], integers[i]);
    print(out);
  }
}
