// Arithmetic and conversions with a named rounding direction.
// Prints a hash of each function's results over edge and seeded random inputs.
#include <cstdio>

constexpr int samples = 8192, capacity = 400;

struct Line {
  char name[40];
  unsigned long long hash;
};

__device__ unsigned long long mix(unsigned long long x) {
  x = (x + 0x9e3779b97f4a7c15ull) * 0xbf58476d1ce4e5b9ull;
  x = (x ^ x >> 29) * 0x94d049bb133111ebull;
  return x ^ x >> 32;
}

// A sum of hashes does not depend on the order in which the threads run.
__device__ __noinline__ void record(Line *line, const char *name, unsigned long long value) {
  const int sample = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&line->hash, mix(mix(sample) + value));
  for (int i = 0; sample == 0 && name[i] != 0; ++i)
    line->name[i] = name[i];
}

template <class T> __device__ unsigned long long bits(T value) { return (unsigned long long)value; }
// Every NaN counts as the same one.
__device__ unsigned long long bits(float x) { return x != x ? 1ull << 32 : __float_as_uint(x); }
__device__ unsigned long long bits(double x) { return x != x ? ~0ull : __double_as_longlong(x); }

#define CHECK(name, value) record(line++, name, bits(value))

// The first samples go through every pair of edge values; later ones mix edges with random values.
__device__ int edge(int sample, int operand, int count) {
  if (sample < count * count && operand < 2)
    return operand == 0 ? sample % count : sample / count;
  const unsigned long long choice = mix(sample * 16 + operand + 1000000);
  return sample < count * count || choice % 8 == 0 ? int((choice >> 8) % count) : -1;
}

__device__ const unsigned float_edges[] = {
    0,          1,          0x007fffff, 0x00800000, 0x33800000, 0x3f000000, 0x3f7fffff,
    0x3f800000, 0x3f800001, 0x3fc00000, 0x40200000, 0x477fe000, 0x477ff000, 0x4effffff,
    0x4f000000, 0x4f800000, 0x5f000000, 0x5f800000, 0x7f7fffff, 0x7f800000, 0x7fc00000};

// Odd samples keep their exponents close and some their digits few, so that terms cancel and ties occur.
__device__ unsigned float_operand(int sample, int which) {
  const int index = edge(sample, which, 2 * sizeof float_edges / sizeof *float_edges);
  if (index >= 0)
    return float_edges[index / 2] | unsigned(index % 2) << 31;
  unsigned long long x = mix(sample * 16 + which);
  if (sample % 2 == 1)
    x = (x & ~(0xffull << 23)) | (123 + mix(x) % (sample % 4 == 1 ? 8 : 72)) << 23;
  return sample % 3 == 0 ? x >> 19 << 19 : x;
}

__device__ const unsigned long long double_edges[] = {0,
                                                      1,
                                                      0x000fffffffffffff,
                                                      0x0010000000000000,
                                                      0x1ff0000000000001,
                                                      0x3ca0000000000000,
                                                      0x3fe0000000000000,
                                                      0x3fefffffffffffff,
                                                      0x3ff0000000000000,
                                                      0x3ff0000000000001,
                                                      0x3ff0020000000001,
                                                      0x3ff0100000000001,
                                                      0x4004000000000000,
                                                      0x41dfffffffe00000,
                                                      0x41f0000000000000,
                                                      0x43e0000000000000,
                                                      0x43f0000000000000,
                                                      0x5ff0000000000000,
                                                      0x7fefffffffffffff,
                                                      0x7ff0000000000000,
                                                      0x7ff8000000000000};

// Odd samples keep their exponents close and some their digits few, so that terms cancel and ties occur.
__device__ unsigned long long double_operand(int sample, int which) {
  const int index = edge(sample, which, 2 * sizeof double_edges / sizeof *double_edges);
  if (index >= 0)
    return double_edges[index / 2] | (unsigned long long)(index % 2) << 63;
  unsigned long long x = mix(sample * 16 + which);
  if (sample % 2 == 1)
    x = (x & ~(0x7ffull << 52)) | (1019 + mix(x) % (sample % 4 == 1 ? 8 : 72)) << 52;
  return sample % 3 == 0 ? x >> 48 << 48 : x;
}

__global__ void evaluate(Line *line) {
  const int sample = blockIdx.x * blockDim.x + threadIdx.x;
  const float a = __uint_as_float(float_operand(sample, 0));
  const float b = __uint_as_float(float_operand(sample, 1));
  const float c = __uint_as_float(float_operand(sample, 2));
  const double x = __longlong_as_double(double_operand(sample, 0));
  const double y = __longlong_as_double(double_operand(sample, 1));
  const double z = __longlong_as_double(double_operand(sample, 2));
  const long long whole =
      (long long)(mix(sample) & (sample % 3 == 0 ? 0xfff0000000000001 : ~0ull)) >> sample % 64;
  CHECK("dadd_rd", __dadd_rd(x, y));
  CHECK("dadd_ru", __dadd_ru(x, y));
  CHECK("dadd_rz", __dadd_rz(x, y));
  CHECK("ddiv_rd", __ddiv_rd(x, y));
  CHECK("ddiv_ru", __ddiv_ru(x, y));
  CHECK("ddiv_rz", __ddiv_rz(x, y));
  CHECK("dmul_rd", __dmul_rd(x, y));
  CHECK("dmul_ru", __dmul_ru(x, y));
  CHECK("dmul_rz", __dmul_rz(x, y));
  CHECK("drcp_rd", __drcp_rd(x));
  CHECK("drcp_ru", __drcp_ru(x));
  CHECK("drcp_rz", __drcp_rz(x));
  CHECK("dsqrt_rd", __dsqrt_rd(x));
  CHECK("dsqrt_ru", __dsqrt_ru(x));
  CHECK("dsqrt_rz", __dsqrt_rz(x));
  CHECK("dsub_rd", __dsub_rd(x, y));
  CHECK("dsub_ru", __dsub_ru(x, y));
  CHECK("dsub_rz", __dsub_rz(x, y));
  CHECK("fadd_rd", __fadd_rd(a, b));
  CHECK("fadd_ru", __fadd_ru(a, b));
  CHECK("fadd_rz", __fadd_rz(a, b));
  CHECK("fdiv_rd", __fdiv_rd(a, b));
  CHECK("fdiv_ru", __fdiv_ru(a, b));
  CHECK("fdiv_rz", __fdiv_rz(a, b));
  CHECK("fma_rd", __fma_rd(x, y, z));
  CHECK("fma_ru", __fma_ru(x, y, z));
  CHECK("fma_rz", __fma_rz(x, y, z));
  CHECK("fmaf_ieee_rd", __fmaf_ieee_rd(a, b, c));
  CHECK("fmaf_ieee_ru", __fmaf_ieee_ru(a, b, c));
  CHECK("fmaf_ieee_rz", __fmaf_ieee_rz(a, b, c));
  CHECK("fmaf_rd", __fmaf_rd(a, b, c));
  CHECK("fmaf_ru", __fmaf_ru(a, b, c));
  CHECK("fmaf_rz", __fmaf_rz(a, b, c));
  CHECK("fmul_rd", __fmul_rd(a, b));
  CHECK("fmul_ru", __fmul_ru(a, b));
  CHECK("fmul_rz", __fmul_rz(a, b));
  CHECK("frcp_rd", __frcp_rd(a));
  CHECK("frcp_ru", __frcp_ru(a));
  CHECK("frcp_rz", __frcp_rz(a));
  CHECK("fsqrt_rd", __fsqrt_rd(a));
  CHECK("fsqrt_ru", __fsqrt_ru(a));
  CHECK("fsqrt_rz", __fsqrt_rz(a));
  CHECK("fsub_rd", __fsub_rd(a, b));
  CHECK("fsub_ru", __fsub_ru(a, b));
  CHECK("fsub_rz", __fsub_rz(a, b));
  CHECK("fadd_rn", __fadd_rn(a, b));
  CHECK("fsub_rn", __fsub_rn(a, b));
  CHECK("fmul_rn", __fmul_rn(a, b));
  CHECK("dadd_rn", __dadd_rn(x, y));
  CHECK("dsub_rn", __dsub_rn(x, y));
  CHECK("dmul_rn", __dmul_rn(x, y));
  CHECK("fsqrt_rn", __fsqrt_rn(a));
  CHECK("frsqrt_rn", __frsqrt_rn(a));
  CHECK("fmaf_ieee_rn", __fmaf_ieee_rn(a, b, c));
  CHECK("fdiv_rn", __fdiv_rn(a, b));
  CHECK("frcp_rn", __frcp_rn(a));
  CHECK("fmaf_rn", __fmaf_rn(a, b, c));
  CHECK("ddiv_rn", __ddiv_rn(x, y));
  CHECK("drcp_rn", __drcp_rn(x));
  CHECK("dsqrt_rn", __dsqrt_rn(x));
  CHECK("fma_rn", __fma_rn(x, y, z));
  CHECK("fmaf_rd cancelling", __fmaf_rd(a, b, -__fmul_rn(a, b)));
  CHECK("fma_rd cancelling", __fma_rd(x, y, -__dmul_rn(x, y)));
  CHECK("fmaf_ru cancelling", __fmaf_ru(a, b, -__fmul_rn(a, b)));
  CHECK("fma_ru cancelling", __fma_ru(x, y, -__dmul_rn(x, y)));
  CHECK("fmaf_rz cancelling", __fmaf_rz(a, b, -__fmul_rn(a, b)));
  CHECK("fma_rz cancelling", __fma_rz(x, y, -__dmul_rn(x, y)));
  CHECK("float unfused", __fadd_rn(__fmul_rn(a, b), c));
  CHECK("double unfused", __dmul_rn(x, y) + z);
  CHECK("float2int_rn", __float2int_rn(a));
  CHECK("float2int_rd", __float2int_rd(a));
  CHECK("float2int_ru", __float2int_ru(a));
  CHECK("float2int_rz", __float2int_rz(a));
  CHECK("float2uint_rn", __float2uint_rn(a));
  CHECK("float2uint_rd", __float2uint_rd(a));
  CHECK("float2uint_ru", __float2uint_ru(a));
  CHECK("float2uint_rz", __float2uint_rz(a));
  CHECK("float2ll_rn", __float2ll_rn(a));
  CHECK("float2ll_rd", __float2ll_rd(a));
  CHECK("float2ll_ru", __float2ll_ru(a));
  CHECK("float2ll_rz", __float2ll_rz(a));
  CHECK("float2ull_rn", __float2ull_rn(a));
  CHECK("float2ull_rd", __float2ull_rd(a));
  CHECK("float2ull_ru", __float2ull_ru(a));
  CHECK("float2ull_rz", __float2ull_rz(a));
  CHECK("double2int_rn", __double2int_rn(x));
  CHECK("double2int_rd", __double2int_rd(x));
  CHECK("double2int_ru", __double2int_ru(x));
  CHECK("double2int_rz", __double2int_rz(x));
  CHECK("double2uint_rn", __double2uint_rn(x));
  CHECK("double2uint_rd", __double2uint_rd(x));
  CHECK("double2uint_ru", __double2uint_ru(x));
  CHECK("double2uint_rz", __double2uint_rz(x));
  CHECK("double2ll_rn", __double2ll_rn(x));
  CHECK("double2ll_rd", __double2ll_rd(x));
  CHECK("double2ll_ru", __double2ll_ru(x));
  CHECK("double2ll_rz", __double2ll_rz(x));
  CHECK("double2ull_rn", __double2ull_rn(x));
  CHECK("double2ull_rd", __double2ull_rd(x));
  CHECK("double2ull_ru", __double2ull_ru(x));
  CHECK("double2ull_rz", __double2ull_rz(x));
  CHECK("saturatef", __saturatef(a));
  CHECK("fdivide", fdivide(x, y));

  // HIP's own, which the port keeps.
  CHECK("double2float_rn", __double2float_rn(x));
  CHECK("int2float_rn", __int2float_rn(whole));
  CHECK("uint2float_rn", __uint2float_rn(whole));
  CHECK("ll2float_rn", __ll2float_rn(whole));
  CHECK("ull2float_rn", __ull2float_rn(whole));
  CHECK("ll2double_rn", __ll2double_rn(whole));
  CHECK("ull2double_rn", __ull2double_rn(whole));
  CHECK("double2float_rd", __double2float_rd(x));
  CHECK("int2float_rd", __int2float_rd(whole));
  CHECK("uint2float_rd", __uint2float_rd(whole));
  CHECK("ll2float_rd", __ll2float_rd(whole));
  CHECK("ull2float_rd", __ull2float_rd(whole));
  CHECK("ll2double_rd", __ll2double_rd(whole));
  CHECK("ull2double_rd", __ull2double_rd(whole));
  CHECK("double2float_ru", __double2float_ru(x));
  CHECK("int2float_ru", __int2float_ru(whole));
  CHECK("uint2float_ru", __uint2float_ru(whole));
  CHECK("ll2float_ru", __ll2float_ru(whole));
  CHECK("ull2float_ru", __ull2float_ru(whole));
  CHECK("ll2double_ru", __ll2double_ru(whole));
  CHECK("ull2double_ru", __ull2double_ru(whole));
  CHECK("double2float_rz", __double2float_rz(x));
  CHECK("int2float_rz", __int2float_rz(whole));
  CHECK("uint2float_rz", __uint2float_rz(whole));
  CHECK("ll2float_rz", __ll2float_rz(whole));
  CHECK("ull2float_rz", __ull2float_rz(whole));
  CHECK("ll2double_rz", __ll2double_rz(whole));
  CHECK("ull2double_rz", __ull2double_rz(whole));
}

int main() {
  static Line lines[capacity];
  Line *device;
  cudaMalloc(&device, sizeof lines);
  cudaMemset(device, 0, sizeof lines);
  evaluate<<<samples / 128, 128>>>(device);
  if (cudaMemcpy(lines, device, sizeof lines, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  for (const Line &line : lines)
    if (line.name[0] != 0)
      printf("%s %016llx\n", line.name, line.hash);
  return 0;
}
