#include <cstdio>
#include <cuda_bf16.h>

template <class To, class From> __host__ __device__ To convert(From value) { return static_cast<To>(value); }

template <class T> struct Mean {
  __host__ __device__ static T divisor(size_t count) { return T(count + 1); }
};

__host__ __device__ void convertAll(double *out, float fraction, long long large) {
  const half h = __float2half(fraction);
  const nv_bfloat16 b = __float2bfloat16(fraction);
  *out++ = __half2float(static_cast<half>(b));
  *out++ = __bfloat162float((nv_bfloat16)h);
  *out++ = __half2float(convert<half>(b));
  *out++ = __bfloat162float(convert<nv_bfloat16>(h));
  *out++ = __bfloat162float(convert<nv_bfloat16>(large));
  *out++ = convert<double>(large);
  *out++ = __bfloat162float(Mean<nv_bfloat16>::divisor(large));
  nv_bfloat16 stored = (unsigned long)large;
  *out++ = __bfloat162float(stored);
  stored = -large;
  *out++ = __bfloat162float(stored);
  stored = int(large >> 35) + 1;
  *out++ = __bfloat162float(stored);
  *out++ = __bfloat162float(convert<nv_bfloat16>(double(large >> 20) + 1));
  *out++ = __bfloat162float(nv_bfloat16(0.1) + nv_bfloat16(2));
}

__global__ void onDevice(double *out, float fraction, long long large) { convertAll(out, fraction, large); }

void print(const double *values) {
  for (int i = 0; i < 12; ++i)
    printf("%.17g%c", values[i], i < 11 ? ' ' : '\n');
}

int main() {
  double *out;
  cudaMallocManaged(&out, 12 * sizeof *out);
  // The second integer lies just past a tie, which a detour through float or double would lose.
  const long long integers[] = {257, (257LL << 52) + 1, 0};
  const float fractions[] = {0.3337f, 70000.f, -1e-7f};
  for (int i = 0; i < 3; ++i) {
    onDevice<<<1, 1>>>(out, fractions[i], integers[i]);
    cudaDeviceSynchronize();
    print(out);
    convertAll(out, fractions[i], integers[i]);
    print(out);
  }
}
