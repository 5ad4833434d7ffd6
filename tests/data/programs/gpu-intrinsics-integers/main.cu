// Packed integer arithmetic, DPX, dot products and bit functions.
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

#define CHECK(name, value) record(line++, name, bits(value))

// The first samples go through every pair of edge values; later ones mix edges with random values.
__device__ int edge(int sample, int operand, int count) {
  if (sample < count * count && operand < 2)
    return operand == 0 ? sample % count : sample / count;
  const unsigned long long choice = mix(sample * 16 + operand + 1000000);
  return sample < count * count || choice % 8 == 0 ? int((choice >> 8) % count) : -1;
}

__device__ const unsigned edges[] = {0,          1,          2,          31,         32,         33,
                                     0x7f,       0x80,       0xff,       0x7fff,     0x8000,     0xffff,
                                     0x800000,   0x7f7f7f7f, 0x80808080, 0x7fff7fff, 0x80008000, 0x7fff8000,
                                     0x00ff807f, 0x7fffffff, 0x80000000, 0xffffffff};

__device__ unsigned operand(int sample, int which) {
  const int index = edge(sample, which, sizeof edges / sizeof *edges);
  return index >= 0 ? edges[index] : unsigned(mix(sample * 16 + which));
}

__global__ void evaluate(Line *line) {
  const int sample = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned a = operand(sample, 0), b = operand(sample, 1), c = operand(sample, 2);
  const long long p = (unsigned long long)a << 32 | c, q = (unsigned long long)b << 32 | a;
  bool high, low;
  CHECK("vabs2", __vabs2(a));
  CHECK("vabs4", __vabs4(a));
  CHECK("vabsdiffs2", __vabsdiffs2(a, b));
  CHECK("vabsdiffs4", __vabsdiffs4(a, b));
  CHECK("vabsdiffu2", __vabsdiffu2(a, b));
  CHECK("vabsdiffu4", __vabsdiffu4(a, b));
  CHECK("vabsss2", __vabsss2(a));
  CHECK("vabsss4", __vabsss4(a));
  CHECK("vadd2", __vadd2(a, b));
  CHECK("vadd4", __vadd4(a, b));
  CHECK("vaddss2", __vaddss2(a, b));
  CHECK("vaddss4", __vaddss4(a, b));
  CHECK("vaddus2", __vaddus2(a, b));
  CHECK("vaddus4", __vaddus4(a, b));
  CHECK("vavgs2", __vavgs2(a, b));
  CHECK("vavgs4", __vavgs4(a, b));
  CHECK("vavgu2", __vavgu2(a, b));
  CHECK("vavgu4", __vavgu4(a, b));
  CHECK("vcmpeq2", __vcmpeq2(a, b));
  CHECK("vcmpeq4", __vcmpeq4(a, b));
  CHECK("vcmpges2", __vcmpges2(a, b));
  CHECK("vcmpges4", __vcmpges4(a, b));
  CHECK("vcmpgeu2", __vcmpgeu2(a, b));
  CHECK("vcmpgeu4", __vcmpgeu4(a, b));
  CHECK("vcmpgts2", __vcmpgts2(a, b));
  CHECK("vcmpgts4", __vcmpgts4(a, b));
  CHECK("vcmpgtu2", __vcmpgtu2(a, b));
  CHECK("vcmpgtu4", __vcmpgtu4(a, b));
  CHECK("vcmples2", __vcmples2(a, b));
  CHECK("vcmples4", __vcmples4(a, b));
  CHECK("vcmpleu2", __vcmpleu2(a, b));
  CHECK("vcmpleu4", __vcmpleu4(a, b));
  CHECK("vcmplts2", __vcmplts2(a, b));
  CHECK("vcmplts4", __vcmplts4(a, b));
  CHECK("vcmpltu2", __vcmpltu2(a, b));
  CHECK("vcmpltu4", __vcmpltu4(a, b));
  CHECK("vcmpne2", __vcmpne2(a, b));
  CHECK("vcmpne4", __vcmpne4(a, b));
  CHECK("vhaddu2", __vhaddu2(a, b));
  CHECK("vhaddu4", __vhaddu4(a, b));
  CHECK("vmaxs2", __vmaxs2(a, b));
  CHECK("vmaxs4", __vmaxs4(a, b));
  CHECK("vmaxu2", __vmaxu2(a, b));
  CHECK("vmaxu4", __vmaxu4(a, b));
  CHECK("vmins2", __vmins2(a, b));
  CHECK("vmins4", __vmins4(a, b));
  CHECK("vminu2", __vminu2(a, b));
  CHECK("vminu4", __vminu4(a, b));
  CHECK("vneg2", __vneg2(a));
  CHECK("vneg4", __vneg4(a));
  CHECK("vnegss2", __vnegss2(a));
  CHECK("vnegss4", __vnegss4(a));
  CHECK("vsads2", __vsads2(a, b));
  CHECK("vsads4", __vsads4(a, b));
  CHECK("vsadu2", __vsadu2(a, b));
  CHECK("vsadu4", __vsadu4(a, b));
  CHECK("vseteq2", __vseteq2(a, b));
  CHECK("vseteq4", __vseteq4(a, b));
  CHECK("vsetges2", __vsetges2(a, b));
  CHECK("vsetges4", __vsetges4(a, b));
  CHECK("vsetgeu2", __vsetgeu2(a, b));
  CHECK("vsetgeu4", __vsetgeu4(a, b));
  CHECK("vsetgts2", __vsetgts2(a, b));
  CHECK("vsetgts4", __vsetgts4(a, b));
  CHECK("vsetgtu2", __vsetgtu2(a, b));
  CHECK("vsetgtu4", __vsetgtu4(a, b));
  CHECK("vsetles2", __vsetles2(a, b));
  CHECK("vsetles4", __vsetles4(a, b));
  CHECK("vsetleu2", __vsetleu2(a, b));
  CHECK("vsetleu4", __vsetleu4(a, b));
  CHECK("vsetlts2", __vsetlts2(a, b));
  CHECK("vsetlts4", __vsetlts4(a, b));
  CHECK("vsetltu2", __vsetltu2(a, b));
  CHECK("vsetltu4", __vsetltu4(a, b));
  CHECK("vsetne2", __vsetne2(a, b));
  CHECK("vsetne4", __vsetne4(a, b));
  CHECK("vsub2", __vsub2(a, b));
  CHECK("vsub4", __vsub4(a, b));
  CHECK("vsubss2", __vsubss2(a, b));
  CHECK("vsubss4", __vsubss4(a, b));
  CHECK("vsubus2", __vsubus2(a, b));
  CHECK("vsubus4", __vsubus4(a, b));
  CHECK("viaddmax_s16x2", __viaddmax_s16x2(a, b, c));
  CHECK("viaddmax_s16x2_relu", __viaddmax_s16x2_relu(a, b, c));
  CHECK("viaddmax_s32", __viaddmax_s32(a, b, c));
  CHECK("viaddmax_s32_relu", __viaddmax_s32_relu(a, b, c));
  CHECK("viaddmax_u16x2", __viaddmax_u16x2(a, b, c));
  CHECK("viaddmax_u32", __viaddmax_u32(a, b, c));
  CHECK("viaddmin_s16x2", __viaddmin_s16x2(a, b, c));
  CHECK("viaddmin_s16x2_relu", __viaddmin_s16x2_relu(a, b, c));
  CHECK("viaddmin_s32", __viaddmin_s32(a, b, c));
  CHECK("viaddmin_s32_relu", __viaddmin_s32_relu(a, b, c));
  CHECK("viaddmin_u16x2", __viaddmin_u16x2(a, b, c));
  CHECK("viaddmin_u32", __viaddmin_u32(a, b, c));
  CHECK("vibmax_s16x2", __vibmax_s16x2(a, b, &high, &low));
  CHECK("vibmax_s16x2 winner", 2 * high + low);
  CHECK("vibmax_s32", __vibmax_s32(a, b, &high));
  CHECK("vibmax_s32 winner", high);
  CHECK("vibmax_u16x2", __vibmax_u16x2(a, b, &high, &low));
  CHECK("vibmax_u16x2 winner", 2 * high + low);
  CHECK("vibmax_u32", __vibmax_u32(a, b, &high));
  CHECK("vibmax_u32 winner", high);
  CHECK("vibmin_s16x2", __vibmin_s16x2(a, b, &high, &low));
  CHECK("vibmin_s16x2 winner", 2 * high + low);
  CHECK("vibmin_s32", __vibmin_s32(a, b, &high));
  CHECK("vibmin_s32 winner", high);
  CHECK("vibmin_u16x2", __vibmin_u16x2(a, b, &high, &low));
  CHECK("vibmin_u16x2 winner", 2 * high + low);
  CHECK("vibmin_u32", __vibmin_u32(a, b, &high));
  CHECK("vibmin_u32 winner", high);
  CHECK("vimax3_s16x2", __vimax3_s16x2(a, b, c));
  CHECK("vimax3_s16x2_relu", __vimax3_s16x2_relu(a, b, c));
  CHECK("vimax3_s32", __vimax3_s32(a, b, c));
  CHECK("vimax3_s32_relu", __vimax3_s32_relu(a, b, c));
  CHECK("vimax3_u16x2", __vimax3_u16x2(a, b, c));
  CHECK("vimax3_u32", __vimax3_u32(a, b, c));
  CHECK("vimax_s16x2_relu", __vimax_s16x2_relu(a, b));
  CHECK("vimax_s32_relu", __vimax_s32_relu(a, b));
  CHECK("vimin3_s16x2", __vimin3_s16x2(a, b, c));
  CHECK("vimin3_s16x2_relu", __vimin3_s16x2_relu(a, b, c));
  CHECK("vimin3_s32", __vimin3_s32(a, b, c));
  CHECK("vimin3_s32_relu", __vimin3_s32_relu(a, b, c));
  CHECK("vimin3_u16x2", __vimin3_u16x2(a, b, c));
  CHECK("vimin3_u32", __vimin3_u32(a, b, c));
  CHECK("vimin_s16x2_relu", __vimin_s16x2_relu(a, b));
  CHECK("vimin_s32_relu", __vimin_s32_relu(a, b));
  CHECK("dp2a_hi unsigned", __dp2a_hi(a, b, c));
  CHECK("dp2a_hi signed", __dp2a_hi(int(a), int(b), int(c)));
  CHECK("dp2a_hi char4", __dp2a_hi(make_short2(a, a >> 16), make_char4(b, b >> 8, b >> 16, b >> 24), int(c)));
  CHECK("dp2a_hi uchar4", __dp2a_hi(make_ushort2(a, a >> 16), make_uchar4(b, b >> 8, b >> 16, b >> 24), c));
  CHECK("dp2a_lo unsigned", __dp2a_lo(a, b, c));
  CHECK("dp2a_lo signed", __dp2a_lo(int(a), int(b), int(c)));
  CHECK("dp2a_lo char4", __dp2a_lo(make_short2(a, a >> 16), make_char4(b, b >> 8, b >> 16, b >> 24), int(c)));
  CHECK("dp2a_lo uchar4", __dp2a_lo(make_ushort2(a, a >> 16), make_uchar4(b, b >> 8, b >> 16, b >> 24), c));
  CHECK("dp4a unsigned", __dp4a(a, b, c));
  CHECK("dp4a signed", __dp4a(int(a), int(b), int(c)));
  CHECK("dp4a char4",
        __dp4a(make_char4(a, a >> 8, a >> 16, a >> 24), make_char4(b, b >> 8, b >> 16, b >> 24), int(c)));
  CHECK("dp4a uchar4",
        __dp4a(make_uchar4(a, a >> 8, a >> 16, a >> 24), make_uchar4(b, b >> 8, b >> 16, b >> 24), c));
  CHECK("llmax", llmax(p, q));
  CHECK("llmin", llmin(p, q));
  CHECK("ullmax", ullmax(p, q));
  CHECK("ullmin", ullmin(p, q));
  CHECK("umax", umax(a, b));
  CHECK("umin", umin(a, b));

  // HIP has these too.
  CHECK("clz", __clz(a));
  CHECK("clzll", __clzll(p));
  CHECK("ffs", __ffs(int(a)));
  CHECK("ffsll", __ffsll(p));
  CHECK("brev", __brev(a));
  CHECK("brevll", __brevll(p));
  CHECK("popc", __popc(a));
  CHECK("popcll", __popcll(p));
  CHECK("byte_perm", __byte_perm(a, b, c));
  CHECK("sad", __sad(a, b, c));
  CHECK("usad", __usad(a, b, c));
  CHECK("mul24", __mul24(a, b));
  CHECK("mulhi", __mulhi(a, b));
  CHECK("umulhi", __umulhi(a, b));
  CHECK("mul64hi", __mul64hi(p, q));
  CHECK("umul64hi", __umul64hi(p, q));
  CHECK("hadd", __hadd(int(a), int(b)));
  CHECK("rhadd", __rhadd(a, b));
  CHECK("uhadd", __uhadd(a, b));
  CHECK("urhadd", __urhadd(a, b));
  CHECK("fns", __fns(a, b % 32, int(c % 17) - 8));
  CHECK("funnelshift_l", __funnelshift_l(a, b, c % 70));
  CHECK("funnelshift_lc", __funnelshift_lc(a, b, c % 70));
  CHECK("funnelshift_r", __funnelshift_r(a, b, c % 70));
  CHECK("funnelshift_rc", __funnelshift_rc(a, b, c % 70));
  CHECK("umul24", unsigned(__umul24(a, b)));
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
