// Arithmetic, comparisons and conversions of bfloat16 and its pairs.
// Prints a hash of each function's results over edge and seeded random inputs.
#include <cstdio>
#include <cuda_bf16.h>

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
__device__ unsigned long long bits(__nv_bfloat16 x) { return bits(__bfloat162float(x)); }
__device__ unsigned long long bits(__nv_bfloat162 x) { return mix(bits(x.x)) + bits(x.y); }

#define CHECK(name, value) record(line++, name, bits(value))

// The first samples go through every pair of edge values; later ones mix edges with random values.
__device__ int edge(int sample, int operand, int count) {
  if (sample < count * count && operand < 2)
    return operand == 0 ? sample % count : sample / count;
  const unsigned long long choice = mix(sample * 16 + operand + 1000000);
  return sample < count * count || choice % 8 == 0 ? int((choice >> 8) % count) : -1;
}

__device__ const unsigned short bfloat16_edges[] = {0,      1,      0x007f, 0x0080, 0x3b80, 0x3f00,
                                                    0x3f7f, 0x3f80, 0x3f81, 0x3fc0, 0x4020, 0x4300,
                                                    0x4700, 0x4f00, 0x5f00, 0x7f7f, 0x7f80, 0x7fc0};

// Odd samples keep their exponents close and some their digits few, so that terms cancel and ties occur.
__device__ unsigned short bfloat16_operand(int sample, int which) {
  const int index = edge(sample, which, 2 * sizeof bfloat16_edges / sizeof *bfloat16_edges);
  if (index >= 0)
    return bfloat16_edges[index / 2] | unsigned(index % 2) << 15;
  unsigned long long x = mix(sample * 16 + which);
  if (sample % 2 == 1)
    x = (x & ~(0xffull << 7)) | (123 + mix(x) % (sample % 4 == 1 ? 8 : 72)) << 7;
  return sample % 3 == 0 ? x >> 3 << 3 : x;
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
  const __nv_bfloat16 a = __ushort_as_bfloat16(bfloat16_operand(sample, 0));
  const __nv_bfloat16 b = __ushort_as_bfloat16(bfloat16_operand(sample, 1));
  const __nv_bfloat16 c = __ushort_as_bfloat16(bfloat16_operand(sample, 2));
  const __nv_bfloat16 d = __ushort_as_bfloat16(bfloat16_operand(sample, 3));
  const __nv_bfloat16 e = __ushort_as_bfloat16(bfloat16_operand(sample, 4));
  const __nv_bfloat162 p = make_bfloat162(a, d), q = make_bfloat162(b, e), r = make_bfloat162(c, a);
  const float single = __uint_as_float(float_operand(sample, 0));
  const double wide = __longlong_as_double(double_operand(sample, 0));
  const long long whole =
      (long long)(mix(sample) & (sample % 3 == 0 ? 0xfff0000000000001 : ~0ull)) >> sample % 64;
  CHECK("hadd_rn", __hadd_rn(a, b));
  CHECK("hadd_sat", __hadd_sat(a, b));
  CHECK("hadd2_rn", __hadd2_rn(p, q));
  CHECK("hadd2_sat", __hadd2_sat(p, q));
  CHECK("hsub_rn", __hsub_rn(a, b));
  CHECK("hsub_sat", __hsub_sat(a, b));
  CHECK("hsub2_rn", __hsub2_rn(p, q));
  CHECK("hsub2_sat", __hsub2_sat(p, q));
  CHECK("hmul_rn", __hmul_rn(a, b));
  CHECK("hmul_sat", __hmul_sat(a, b));
  CHECK("hmul2_rn", __hmul2_rn(p, q));
  CHECK("hmul2_sat", __hmul2_sat(p, q));
  CHECK("hmax", __hmax(a, b));
  CHECK("hmax_nan", __hmax_nan(a, b));
  CHECK("hmax2", __hmax2(p, q));
  CHECK("hmax2_nan", __hmax2_nan(p, q));
  CHECK("hmin", __hmin(a, b));
  CHECK("hmin_nan", __hmin_nan(a, b));
  CHECK("hmin2", __hmin2(p, q));
  CHECK("hmin2_nan", __hmin2_nan(p, q));
  CHECK("hfma", __hfma(a, b, c));
  CHECK("hfma_sat", __hfma_sat(a, b, c));
  CHECK("hfma_relu", __hfma_relu(a, b, c));
  CHECK("hfma2", __hfma2(p, q, r));
  CHECK("hfma2_sat", __hfma2_sat(p, q, r));
  CHECK("hfma2_relu", __hfma2_relu(p, q, r));
  CHECK("hcmadd", __hcmadd(p, q, r));
  CHECK("hisinf", __hisinf(a));
  CHECK("hisnan2", __hisnan2(p));
  CHECK("hne", __hne(a, b));
  CHECK("hne2", __hne2(p, q));
  CHECK("hbne2", __hbne2(p, q));
  CHECK("hgt2", __hgt2(p, q));
  CHECK("hequ2", __hequ2(p, q));
  CHECK("hneu2", __hneu2(p, q));
  CHECK("hltu2", __hltu2(p, q));
  CHECK("hleu2", __hleu2(p, q));
  CHECK("hgtu2", __hgtu2(p, q));
  CHECK("hgeu2", __hgeu2(p, q));
  CHECK("hbequ2", __hbequ2(p, q));
  CHECK("hbneu2", __hbneu2(p, q));
  CHECK("hbltu2", __hbltu2(p, q));
  CHECK("hbleu2", __hbleu2(p, q));
  CHECK("hbgtu2", __hbgtu2(p, q));
  CHECK("hbgeu2", __hbgeu2(p, q));
  CHECK("heq2_mask", __heq2_mask(p, q));
  CHECK("hne2_mask", __hne2_mask(p, q));
  CHECK("hlt2_mask", __hlt2_mask(p, q));
  CHECK("hle2_mask", __hle2_mask(p, q));
  CHECK("hgt2_mask", __hgt2_mask(p, q));
  CHECK("hge2_mask", __hge2_mask(p, q));
  CHECK("hequ2_mask", __hequ2_mask(p, q));
  CHECK("hneu2_mask", __hneu2_mask(p, q));
  CHECK("hltu2_mask", __hltu2_mask(p, q));
  CHECK("hleu2_mask", __hleu2_mask(p, q));
  CHECK("hgtu2_mask", __hgtu2_mask(p, q));
  CHECK("hgeu2_mask", __hgeu2_mask(p, q));
  CHECK("unfused", __hadd_rn(__hmul_rn(a, b), c));
  CHECK("bfloat162short_rn", __bfloat162short_rn(a));
  CHECK("bfloat162short_rd", __bfloat162short_rd(a));
  CHECK("bfloat162short_ru", __bfloat162short_ru(a));
  CHECK("bfloat162short_rz", __bfloat162short_rz(a));
  CHECK("bfloat162ushort_rn", __bfloat162ushort_rn(a));
  CHECK("bfloat162ushort_rd", __bfloat162ushort_rd(a));
  CHECK("bfloat162ushort_ru", __bfloat162ushort_ru(a));
  CHECK("bfloat162ushort_rz", __bfloat162ushort_rz(a));
  CHECK("bfloat162int_rn", __bfloat162int_rn(a));
  CHECK("bfloat162int_rd", __bfloat162int_rd(a));
  CHECK("bfloat162int_ru", __bfloat162int_ru(a));
  CHECK("bfloat162int_rz", __bfloat162int_rz(a));
  CHECK("bfloat162uint_rn", __bfloat162uint_rn(a));
  CHECK("bfloat162uint_rd", __bfloat162uint_rd(a));
  CHECK("bfloat162uint_ru", __bfloat162uint_ru(a));
  CHECK("bfloat162uint_rz", __bfloat162uint_rz(a));
  CHECK("bfloat162ll_rn", __bfloat162ll_rn(a));
  CHECK("bfloat162ll_rd", __bfloat162ll_rd(a));
  CHECK("bfloat162ll_ru", __bfloat162ll_ru(a));
  CHECK("bfloat162ll_rz", __bfloat162ll_rz(a));
  CHECK("bfloat162ull_rn", __bfloat162ull_rn(a));
  CHECK("bfloat162ull_rd", __bfloat162ull_rd(a));
  CHECK("bfloat162ull_ru", __bfloat162ull_ru(a));
  CHECK("bfloat162ull_rz", __bfloat162ull_rz(a));
  CHECK("bfloat162char_rz", __bfloat162char_rz(a));
  CHECK("bfloat162uchar_rz", __bfloat162uchar_rz(a));
  CHECK("short2bfloat16_rn", __short2bfloat16_rn(whole));
  CHECK("short2bfloat16_rd", __short2bfloat16_rd(whole));
  CHECK("short2bfloat16_ru", __short2bfloat16_ru(whole));
  CHECK("short2bfloat16_rz", __short2bfloat16_rz(whole));
  CHECK("ushort2bfloat16_rn", __ushort2bfloat16_rn(whole));
  CHECK("ushort2bfloat16_rd", __ushort2bfloat16_rd(whole));
  CHECK("ushort2bfloat16_ru", __ushort2bfloat16_ru(whole));
  CHECK("ushort2bfloat16_rz", __ushort2bfloat16_rz(whole));
  CHECK("int2bfloat16_rn", __int2bfloat16_rn(whole));
  CHECK("int2bfloat16_rd", __int2bfloat16_rd(whole));
  CHECK("int2bfloat16_ru", __int2bfloat16_ru(whole));
  CHECK("int2bfloat16_rz", __int2bfloat16_rz(whole));
  CHECK("uint2bfloat16_rn", __uint2bfloat16_rn(whole));
  CHECK("uint2bfloat16_rd", __uint2bfloat16_rd(whole));
  CHECK("uint2bfloat16_ru", __uint2bfloat16_ru(whole));
  CHECK("uint2bfloat16_rz", __uint2bfloat16_rz(whole));
  CHECK("ll2bfloat16_rn", __ll2bfloat16_rn(whole));
  CHECK("ll2bfloat16_rd", __ll2bfloat16_rd(whole));
  CHECK("ll2bfloat16_ru", __ll2bfloat16_ru(whole));
  CHECK("ll2bfloat16_rz", __ll2bfloat16_rz(whole));
  CHECK("ull2bfloat16_rn", __ull2bfloat16_rn(whole));
  CHECK("ull2bfloat16_rd", __ull2bfloat16_rd(whole));
  CHECK("ull2bfloat16_ru", __ull2bfloat16_ru(whole));
  CHECK("ull2bfloat16_rz", __ull2bfloat16_rz(whole));
  CHECK("float2bfloat16_rd", __float2bfloat16_rd(single));
  CHECK("float2bfloat16_ru", __float2bfloat16_ru(single));
  CHECK("float2bfloat16_rz", __float2bfloat16_rz(single));
  CHECK("double2bfloat16", __double2bfloat16(wide));
  CHECK("float2bfloat16_rn", __float2bfloat16_rn(single));
  CHECK("float2bfloat162_rn", __float2bfloat162_rn(single));
  CHECK("floats2bfloat162_rn", __floats2bfloat162_rn(single, -single));
  CHECK("INF_BF16", CUDART_INF_BF16);
  CHECK("MAX_NORMAL_BF16", CUDART_MAX_NORMAL_BF16);
  CHECK("MIN_DENORM_BF16", CUDART_MIN_DENORM_BF16);
  CHECK("NAN_BF16", CUDART_NAN_BF16);
  CHECK("NEG_ZERO_BF16", CUDART_NEG_ZERO_BF16);
  CHECK("ONE_BF16", CUDART_ONE_BF16);
  CHECK("ZERO_BF16", CUDART_ZERO_BF16);

  // These are approximate on every GPU.
  CHECK("htanh", fabsf(__bfloat162float(htanh(a)) - tanhf(__bfloat162float(a))) < 0.01f);
  CHECK("htanh_approx", fabsf(__bfloat162float(htanh_approx(a)) - tanhf(__bfloat162float(a))) < 0.01f);
  CHECK("h2tanh", fabsf(__bfloat162float(h2tanh(p).x) - tanhf(__bfloat162float(a))) < 0.01f);
  CHECK("h2tanh_approx", fabsf(__bfloat162float(h2tanh_approx(p).x) - tanhf(__bfloat162float(a))) < 0.01f);

  // HIP's own, which the port keeps.
  CHECK("hadd", __hadd(a, b));
  CHECK("hadd2", __hadd2(p, q));
  CHECK("hsub", __hsub(a, b));
  CHECK("hsub2", __hsub2(p, q));
  CHECK("hmul", __hmul(a, b));
  CHECK("hmul2", __hmul2(p, q));
  CHECK("hneg", __hneg(a));
  CHECK("hneg2", __hneg2(p));
  CHECK("habs", __habs(a));
  CHECK("habs2", __habs2(p));
  CHECK("hisnan", __hisnan(a));
  CHECK("htrunc", htrunc(a));
  CHECK("hceil", hceil(a));
  CHECK("hfloor", hfloor(a));
  CHECK("hrint", hrint(a));
  CHECK("heq", __heq(a, b));
  CHECK("hlt", __hlt(a, b));
  CHECK("hle", __hle(a, b));
  CHECK("hgt", __hgt(a, b));
  CHECK("hge", __hge(a, b));
  CHECK("hequ", __hequ(a, b));
  CHECK("hneu", __hneu(a, b));
  CHECK("hltu", __hltu(a, b));
  CHECK("hleu", __hleu(a, b));
  CHECK("hgtu", __hgtu(a, b));
  CHECK("hgeu", __hgeu(a, b));
  CHECK("heq2", __heq2(p, q));
  CHECK("hlt2", __hlt2(p, q));
  CHECK("hle2", __hle2(p, q));
  CHECK("hge2", __hge2(p, q));
  CHECK("hbeq2", __hbeq2(p, q));
  CHECK("hblt2", __hblt2(p, q));
  CHECK("hble2", __hble2(p, q));
  CHECK("hbgt2", __hbgt2(p, q));
  CHECK("hbge2", __hbge2(p, q));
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
