// Plain casts to every integer type, of numbers that it cannot hold, spelt through a template and a macro.
#include <cmath>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

constexpr int count = 12;
#define CONVERT(T, x) ((T)x)

template <class To, class From> __global__ void cast(const float *in, long long *out) {
  const From value = in[threadIdx.x];
  To assigned;
  assigned = value;
  out[2 * threadIdx.x] = assigned;
  out[2 * threadIdx.x + 1] = CONVERT(To, value);
}

template <class To, class From> void show(const char *from, const char *to, const float *in, long long *out) {
  long long host[2 * count];
  cast<To, From><<<1, count>>>(in, out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("%s to %s:", from, to);
  for (int i = 0; i < count; ++i)
    printf(host[2 * i] == host[2 * i + 1] ? " %lld" : " %lld differs", host[2 * i]);
  printf("\n");
}

template <class From> void showAll(const char *from, const float *in, long long *out) {
  show<signed char, From>(from, "s8", in, out);
  show<unsigned char, From>(from, "u8", in, out);
  show<short, From>(from, "s16", in, out);
  show<unsigned short, From>(from, "u16", in, out);
  show<int, From>(from, "s32", in, out);
  show<unsigned, From>(from, "u32", in, out);
  show<long long, From>(from, "s64", in, out);
  show<unsigned long long, From>(from, "u64", in, out);
}

__global__ void small(const float *in, int *out) {
  out[0] = __expf(in[0] - 92) > 0;
  out[1] = __exp10f(in[0] - 42) > 0;
  out[2] = (int)__log2f(in[0] * 1e-40f);
}

int main() {
  const float values[count] = {2.75f, -5.5f, 300, -300, 40000, -40000, 70000, 3e9f, -3e9f, 1e25f, -1e25f, INFINITY};
  float *in;
  long long *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, 2 * count * sizeof *out);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  showAll<float>("float", in, out);
  showAll<double>("double", in, out);
  showAll<__half>("half", in, out);
  showAll<__nv_bfloat16>("bfloat16", in, out);
  int host[3];
  small<<<1, 1>>>(in, (int *)out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  printf("subnormal %d %d %d\n", host[0], host[1], host[2]);
}
