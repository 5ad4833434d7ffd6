// Runs each arithmetic form of PTX over every pair of edge values and over seeded random ones, and prints a hash
// of its results. A NaN counts as one value, whatever its bits.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda_runtime.h>
#include <initializer_list>

constexpr int edges = 24, threads = 1024, mostForms = 512;

// One thread's inputs. Lower-case letters follow the constraints: h, r, l, f and d. The n are small counts.
struct Inputs {
  uint16_t h[3];
  uint32_t r[3], n[2];
  uint64_t l[3];
  float f[3];
  double d[3];
};

template <class To, class From> __host__ __device__ To bitsAs(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

struct Results {
  uint64_t *values;
  char (*names)[48];
  int form;

  __device__ __noinline__ void add(const char *name, uint64_t value) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    for (int at = 0; thread == 0 && name[at] != 0; ++at)
      names[form][at] = name[at];
    values[form++ * threads + thread] = value;
  }
};

__device__ uint64_t single(float x) { return x != x ? 1 : bitsAs<uint32_t>(x); }
__device__ uint64_t twice(double x) { return x != x ? 1 : bitsAs<uint64_t>(x); }
__device__ uint64_t oneHalf(uint16_t x) { return (x & 0x7fff) > 0x7c00 ? 1 : x; }
__device__ uint64_t halves(uint32_t x) { return oneHalf(x >> 16) << 16 | oneHalf(x); }

__global__ void run(const Inputs *all, Results out) {
  const Inputs in = all[blockIdx.x * blockDim.x + threadIdx.x];
  uint16_t h;
  uint32_t r, s, t;
  uint64_t l;
  float f;
  double d;

  // Integers
  asm("add.u16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("add.u16", h);
  asm("add.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("add.s32", r);
  asm("add.u64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("add.u64", l);
  asm("sub.s16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("sub.s16", h);
  asm("sub.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("sub.u32", r);
  asm("sub.s64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("sub.s64", l);
  asm("min.u16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("min.u16", h);
  asm("min.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("min.s32", r);
  asm("min.u64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("min.u64", l);
  asm("max.s16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("max.s16", h);
  asm("max.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("max.u32", r);
  asm("max.s64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("max.s64", l);
  asm("{ .reg .b32 b; or.b32 b, %2, 1; div.u32 %0, %1, b; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("div.u32", r);
  asm("{ .reg .b32 b; or.b32 b, %2, 1; div.s32 %0, %1, b; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("div.s32", r);
  asm("{ .reg .b64 b; or.b64 b, %2, 1; div.s64 %0, %1, b; }" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("div.s64", l);
  asm("{ .reg .b32 b; or.b32 b, %2, 1; rem.u32 %0, %1, b; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("rem.u32", r);
  asm("{ .reg .b32 b; or.b32 b, %2, 1; rem.s32 %0, %1, b; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("rem.s32", r);
  asm("{ .reg .b64 b; or.b64 b, %2, 1; rem.s64 %0, %1, b; }" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("rem.s64", l);
  asm("add.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("add.sat.s32", r);
  asm("sub.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("sub.sat.s32", r);
  asm("abs.s16 %0, %1;" : "=h"(h) : "h"(in.h[0]));
  out.add("abs.s16", h);
  asm("neg.s16 %0, %1;" : "=h"(h) : "h"(in.h[0]));
  out.add("neg.s16", h);
  asm("abs.s32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("abs.s32", r);
  asm("neg.s32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("neg.s32", r);
  asm("abs.s64 %0, %1;" : "=l"(l) : "l"(in.l[0]));
  out.add("abs.s64", l);
  asm("neg.s64 %0, %1;" : "=l"(l) : "l"(in.l[0]));
  out.add("neg.s64", l);
  asm("mul.hi.u16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("mul.hi.u16", h);
  asm("mad.lo.u16 %0, %1, %2, %3;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]), "h"(in.h[2]));
  out.add("mad.lo.u16", h);
  asm("mad.wide.u16 %0, %1, %2, %3;" : "=r"(r) : "h"(in.h[0]), "h"(in.h[1]), "r"(in.r[0]));
  out.add("mad.wide.u16", r);
  asm("mul.hi.s16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("mul.hi.s16", h);
  asm("mad.lo.s16 %0, %1, %2, %3;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]), "h"(in.h[2]));
  out.add("mad.lo.s16", h);
  asm("mad.wide.s16 %0, %1, %2, %3;" : "=r"(r) : "h"(in.h[0]), "h"(in.h[1]), "r"(in.r[0]));
  out.add("mad.wide.s16", r);
  asm("mul.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul.hi.u32", r);
  asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("mad.lo.u32", r);
  asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(l) : "r"(in.r[0]), "r"(in.r[1]), "l"(in.l[0]));
  out.add("mad.wide.u32", l);
  asm("mul.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul.hi.s32", r);
  asm("mad.lo.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("mad.lo.s32", r);
  asm("mad.wide.s32 %0, %1, %2, %3;" : "=l"(l) : "r"(in.r[0]), "r"(in.r[1]), "l"(in.l[0]));
  out.add("mad.wide.s32", l);
  asm("mul.hi.u64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("mul.hi.u64", l);
  asm("mad.lo.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]), "l"(in.l[2]));
  out.add("mad.lo.u64", l);
  asm("mul.hi.s64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("mul.hi.s64", l);
  asm("mad.lo.s64 %0, %1, %2, %3;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]), "l"(in.l[2]));
  out.add("mad.lo.s64", l);
  asm("mul.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul.lo.s32", r);
  asm("mad.hi.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("mad.hi.s32", r);
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(l) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul.wide.s32", l);
  asm("mul24.lo.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul24.lo.u32", r);
  asm("mul24.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul24.hi.u32", r);
  asm("mad24.hi.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("mad24.hi.u32", r);
  asm("sad.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("sad.u32", r);
  asm("vabsdiff.u32.u32.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("vabsdiff.u32.u32.u32", r);
  asm("vabsdiff.u32.u32.s32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vabsdiff.u32.u32.s32.add", r);
  asm("dp4a.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp4a.u32.u32", r);
  asm("dp4a.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp4a.u32.s32", r);
  asm("dp2a.lo.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp2a.lo.u32.s32", r);
  asm("dp2a.hi.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp2a.hi.u32.u32", r);
  asm("mul24.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul24.lo.s32", r);
  asm("mul24.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul24.hi.s32", r);
  asm("mad24.hi.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("mad24.hi.s32", r);
  asm("sad.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("sad.s32", r);
  asm("vabsdiff.s32.s32.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("vabsdiff.s32.s32.s32", r);
  asm("vabsdiff.u32.s32.s32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vabsdiff.u32.s32.s32.add", r);
  asm("dp4a.s32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp4a.s32.u32", r);
  asm("dp4a.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp4a.s32.s32", r);
  asm("dp2a.lo.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp2a.lo.s32.s32", r);
  asm("dp2a.hi.s32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("dp2a.hi.s32.u32", r);
  asm("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]), "r"(in.r[1]));
  out.add("vshl.u32.u32.u32.clamp.add", r);
  asm("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]), "r"(in.r[1]));
  out.add("vshr.u32.u32.u32.clamp.add", r);
  asm("vadd4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vadd4.u32.u32.u32.add", r);
  asm("vadd4.s32.s32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vadd4.s32.s32.u32.sat", r);
  asm("vadd2.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vadd2.s32.s32.s32", r);
  asm("vadd2.u32.u32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vadd2.u32.u32.s32.sat", r);
  asm("vsub4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vsub4.u32.u32.u32.add", r);
  asm("vsub4.s32.s32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vsub4.s32.s32.u32.sat", r);
  asm("vsub2.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vsub2.s32.s32.s32", r);
  asm("vsub2.u32.u32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vsub2.u32.u32.s32.sat", r);
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vabsdiff4.u32.u32.u32.add", r);
  asm("vabsdiff4.s32.s32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vabsdiff4.s32.s32.u32.sat", r);
  asm("vabsdiff2.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vabsdiff2.s32.s32.s32", r);
  asm("vabsdiff2.u32.u32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vabsdiff2.u32.u32.s32.sat", r);
  asm("vmin4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmin4.u32.u32.u32.add", r);
  asm("vmin4.s32.s32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmin4.s32.s32.u32.sat", r);
  asm("vmin2.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmin2.s32.s32.s32", r);
  asm("vmin2.u32.u32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmin2.u32.u32.s32.sat", r);
  asm("vmax4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmax4.u32.u32.u32.add", r);
  asm("vmax4.s32.s32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmax4.s32.s32.u32.sat", r);
  asm("vmax2.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmax2.s32.s32.s32", r);
  asm("vmax2.u32.u32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vmax2.u32.u32.s32.sat", r);
  asm("vavrg4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vavrg4.u32.u32.u32.add", r);
  asm("vavrg4.s32.s32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vavrg4.s32.s32.u32.sat", r);
  asm("vavrg2.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vavrg2.s32.s32.s32", r);
  asm("vavrg2.u32.u32.s32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("vavrg2.u32.u32.s32.sat", r);

  // Carry chains
  asm("{ .reg .u32 x, y; add.cc.u32 x, %1, %2; addc.cc.u32 y, %2, %3;"
      "addc.u32 x, x, y; mad.lo.u32 %0, y, 5, x; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("add.cc addc.cc addc.u32", r);
  asm("{ .reg .u32 x, y; sub.cc.u32 x, %1, %2; subc.cc.u32 y, %2, %3;"
      "subc.u32 x, x, y; mad.lo.u32 %0, y, 5, x; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("sub.cc subc.cc subc.u32", r);
  asm("{ .reg .s32 x, y; sub.cc.s32 x, %1, %2; addc.cc.s32 y, %2, %3;"
      "addc.s32 x, x, y; mad.lo.s32 %0, y, 5, x; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("sub.cc addc.cc addc.s32", r);
  asm("{ .reg .u32 x, y; add.cc.u32 x, %1, %2; subc.cc.u32 y, %2, %3;"
      "subc.u32 x, x, y; mad.lo.u32 %0, y, 5, x; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("add.cc subc.cc subc.u32", r);
  asm("{ .reg .u64 x, y; add.cc.u64 x, %1, %2; addc.cc.u64 y, %2, %3;"
      "addc.u64 x, x, y; mad.lo.u64 %0, y, 5, x; }" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]), "l"(in.l[2]));
  out.add("add.cc addc.cc addc.u64", l);
  asm("{ .reg .s64 x, y; sub.cc.s64 x, %1, %2; subc.cc.s64 y, %2, %3;"
      "subc.s64 x, x, y; mad.lo.s64 %0, y, 5, x; }" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]), "l"(in.l[2]));
  out.add("sub.cc subc.cc subc.s64", l);
  asm("{ .reg .u32 x, y; mad.lo.cc.u32 x, %1, %2, %3; madc.hi.cc.u32 y, %2, %3, %3;"
      "madc.lo.u32 x, x, y, %3; mad.lo.u32 %0, y, 5, x; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("mad.lo.cc madc.hi.cc madc.lo.u32", r);
  asm("{ .reg .s32 x, y; mad.hi.cc.s32 x, %1, %2, %3; madc.lo.cc.s32 y, %2, %3, %3;"
      "madc.hi.s32 x, x, y, %3; mad.lo.s32 %0, y, 5, x; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("mad.hi.cc madc.lo.cc madc.hi.s32", r);
  asm("{ .reg .u64 x, y; mad.lo.cc.u64 x, %1, %2, %3; madc.hi.cc.u64 y, %2, %3, %3;"
      "addc.u64 x, x, y; mad.lo.u64 %0, y, 5, x; }" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]), "l"(in.l[2]));
  out.add("mad.lo.cc madc.hi.cc addc.u64", l);
  asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  s = in.r[2];
#pragma unroll
  for (int limb = 0; limb < 3; ++limb)
    asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(s) : "r"(in.r[limb]));
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(t));
  out.add("carry across statements", (uint64_t(s) << 32 | r) * 3 + t);

  // Bits
  asm("and.b16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("and.b16", h);
  asm("or.b32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("or.b32", r);
  asm("xor.b64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("xor.b64", l);
  asm("not.b16 %0, %1;" : "=h"(h) : "h"(in.h[0]));
  out.add("not.b16", h);
  asm("not.b64 %0, %1;" : "=l"(l) : "l"(in.l[0]));
  out.add("not.b64", l);
  asm("cnot.b32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("cnot.b32", r);
  asm("brev.b32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("brev.b32", r);
  asm("brev.b64 %0, %1;" : "=l"(l) : "l"(in.l[0]));
  out.add("brev.b64", l);
  asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("lop3.b32 0x96", r);
  asm("lop3.b32 %0, %1, %2, %3, 0xe8;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("lop3.b32 0xe8", r);
  asm("lop3.b32 %0, %1, %2, %3, 0x1b;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("lop3.b32 0x1b", r);
  asm("shl.b16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "r"(in.n[0]));
  out.add("shl.b16", h);
  asm("shl.b32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]));
  out.add("shl.b32", r);
  asm("shl.b64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "r"(in.n[0]));
  out.add("shl.b64", l);
  asm("shr.s16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "r"(in.n[0]));
  out.add("shr.s16", h);
  asm("shr.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]));
  out.add("shr.u32", r);
  asm("shr.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]));
  out.add("shr.s32", r);
  asm("shr.b64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "r"(in.n[0]));
  out.add("shr.b64", l);
  asm("shr.s64 %0, %1, %2;" : "=l"(l) : "l"(in.l[0]), "r"(in.n[0]));
  out.add("shr.s64", l);
  asm("szext.wrap.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]));
  out.add("szext.wrap.s32", r);
  asm("szext.clamp.s32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]));
  out.add("szext.clamp.s32", r);
  asm("szext.clamp.u32 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]));
  out.add("szext.clamp.u32", r);
  asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.n[0]));
  out.add("shf.l.wrap.b32", r);
  asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.n[0]));
  out.add("shf.r.wrap.b32", r);
  asm("bmsk.wrap.b32 %0, %1, %2;" : "=r"(r) : "r"(in.n[0]), "r"(in.n[1]));
  out.add("bmsk.wrap.b32", r);
  asm("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.n[0]));
  out.add("shf.l.clamp.b32", r);
  asm("shf.r.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.n[0]));
  out.add("shf.r.clamp.b32", r);
  asm("bmsk.clamp.b32 %0, %1, %2;" : "=r"(r) : "r"(in.n[0]), "r"(in.n[1]));
  out.add("bmsk.clamp.b32", r);
  asm("popc.b32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("popc.b32", r);
  asm("popc.b64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("popc.b64", r);
  asm("clz.b32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("clz.b32", r);
  asm("clz.b64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("clz.b64", r);
  asm("bfind.u32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("bfind.u32", r);
  asm("bfind.s32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("bfind.s32", r);
  asm("bfind.u64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("bfind.u64", r);
  asm("bfind.s64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("bfind.s64", r);
  asm("bfind.shiftamt.u32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("bfind.shiftamt.u32", r);
  asm("bfind.shiftamt.s64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("bfind.shiftamt.s64", r);
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]), "r"(in.n[1]));
  out.add("bfe.u32", r);
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.n[0]), "r"(in.n[1]));
  out.add("bfe.s32", r);
  asm("bfe.u64 %0, %1, %2, %3;" : "=l"(l) : "l"(in.l[0]), "r"(in.n[0]), "r"(in.n[1]));
  out.add("bfe.u64", l);
  asm("bfe.s64 %0, %1, %2, %3;" : "=l"(l) : "l"(in.l[0]), "r"(in.n[0]), "r"(in.n[1]));
  out.add("bfe.s64", l);
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.n[0]), "r"(in.n[1]));
  out.add("bfi.b32", r);
  asm("bfi.b64 %0, %1, %2, %3, %4;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]), "r"(in.n[0]), "r"(in.n[1]));
  out.add("bfi.b64", l);
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("prmt.b32", r);
  asm("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("prmt.b32.f4e", r);
  asm("prmt.b32.b4e %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("prmt.b32.b4e", r);
  asm("prmt.b32.rc8 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("prmt.b32.rc8", r);
  asm("prmt.b32.ecl %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("prmt.b32.ecl", r);
  asm("prmt.b32.ecr %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("prmt.b32.ecr", r);
  asm("prmt.b32.rc16 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("prmt.b32.rc16", r);
  asm("{ .reg .b32 a, b; mov.b64 {a, b}, %1; mov.b64 %0, {b, a}; }" : "=l"(l) : "l"(in.l[0]));
  out.add("mov.b64 swap", l);
  asm("{ .reg .b16 q<4>; mov.b64 {q0, q1, q2, q3}, %1; mov.b64 %0, {q2, q0, q3, q1}; }" : "=l"(l) : "l"(in.l[0]));
  out.add("mov.b64 quarters", l);
  asm("{ .reg .b16 a; mov.b32 {_, a}, %1; mov.b32 %0, {a, %2}; }" : "=r"(r) : "r"(in.r[0]), "h"(in.h[0]));
  out.add("mov.b32 halves", r);
  asm("mov.b32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("mov.b32 from float", r);
  asm("mov.b64 %0, %1;" : "=d"(d) : "l"(in.l[0]));
  out.add("mov.b64 to double", twice(d));

  // Comparisons and branches
  asm("set.eq.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.eq.u32.f32", r);
  asm("set.ne.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.ne.u32.f32", r);
  asm("set.lt.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.lt.u32.f32", r);
  asm("set.le.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.le.u32.f32", r);
  asm("set.gt.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.gt.u32.f32", r);
  asm("set.ge.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.ge.u32.f32", r);
  asm("set.equ.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.equ.u32.f32", r);
  asm("set.neu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.neu.u32.f32", r);
  asm("set.ltu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.ltu.u32.f32", r);
  asm("set.leu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.leu.u32.f32", r);
  asm("set.gtu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.gtu.u32.f32", r);
  asm("set.geu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.geu.u32.f32", r);
  asm("set.num.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.num.u32.f32", r);
  asm("set.nan.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.nan.u32.f32", r);
  asm("set.lo.s32.u64 %0, %1, %2;" : "=r"(r) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("set.lo.s32.u64", r);
  asm("set.ls.s32.u64 %0, %1, %2;" : "=r"(r) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("set.ls.s32.u64", r);
  asm("set.hi.s32.u64 %0, %1, %2;" : "=r"(r) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("set.hi.s32.u64", r);
  asm("set.hs.s32.u64 %0, %1, %2;" : "=r"(r) : "l"(in.l[0]), "l"(in.l[1]));
  out.add("set.hs.s32.u64", r);
  asm("set.lt.f32.s32 %0, %1, %2;" : "=f"(f) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("set.lt.f32.s32", single(f));
  asm("set.eq.ftz.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("set.eq.ftz.u32.f32", r);
  asm("{ .reg .pred p, q; setp.gt.s32 q, %3, 0; setp.lt.and.s32 p|q, %1, %2, !q;"
      "selp.u32 %0, 4, 8, p; @!q add.u32 %0, %0, 1; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("setp.lt.and.s32", r);
  asm("{ .reg .pred p, q; setp.gt.s32 q, %3, 0; setp.lt.or.s32 p|q, %1, %2, !q;"
      "selp.u32 %0, 4, 8, p; @!q add.u32 %0, %0, 1; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("setp.lt.or.s32", r);
  asm("{ .reg .pred p, q; setp.gt.s32 q, %3, 0; setp.lt.xor.s32 p|q, %1, %2, !q;"
      "selp.u32 %0, 4, 8, p; @!q add.u32 %0, %0, 1; }" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("setp.lt.xor.s32", r);
  asm("{ .reg .pred p; setp.gt.f16 p, %1, %2; not.pred p, p; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("setp.gt.f16", r);
  asm("slct.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("slct.u32.s32", r);
  asm("slct.u64.f32 %0, %1, %2, %3;" : "=l"(l) : "l"(in.l[0]), "l"(in.l[1]), "f"(in.f[0]));
  out.add("slct.u64.f32", l);
  asm("{ .reg .pred p; testp.finite.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(in.f[0]));
  out.add("testp.finite.f32", r);
  asm("{ .reg .pred p; testp.infinite.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(in.f[0]));
  out.add("testp.infinite.f32", r);
  asm("{ .reg .pred p; testp.number.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(in.f[0]));
  out.add("testp.number.f32", r);
  asm("{ .reg .pred p; testp.notanumber.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(in.f[0]));
  out.add("testp.notanumber.f32", r);
  asm("{ .reg .pred p; testp.normal.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(in.f[0]));
  out.add("testp.normal.f32", r);
  asm("{ .reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "f"(in.f[0]));
  out.add("testp.subnormal.f32", r);
  asm("{ .reg .pred p; .reg .u32 x, n; mov.u32 x, %1; mov.u32 n, 0; AGAIN: setp.eq.u32 p, x, 0;"
      "@p bra DONE; shr.u32 x, x, 3; add.u32 n, n, 1; bra AGAIN; DONE: mov.u32 %0, n; }" : "=r"(r) : "r"(in.r[0]));
  out.add("bra", r);

  // Floating point
  asm("add.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("add.rn.f32", single(f));
  asm("add.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("add.rz.f32", single(f));
  asm("add.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("add.rm.f32", single(f));
  asm("add.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("add.rp.f32", single(f));
  asm("add.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(in.d[0]), "d"(in.d[1]));
  out.add("add.rn.f64", twice(d));
  asm("add.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("add.rn.ftz.f32", single(f));
  asm("sub.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("sub.rn.f32", single(f));
  asm("sub.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("sub.rz.f32", single(f));
  asm("sub.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("sub.rm.f32", single(f));
  asm("sub.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("sub.rp.f32", single(f));
  asm("sub.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(in.d[0]), "d"(in.d[1]));
  out.add("sub.rn.f64", twice(d));
  asm("sub.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("sub.rn.ftz.f32", single(f));
  asm("mul.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("mul.rn.f32", single(f));
  asm("mul.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("mul.rz.f32", single(f));
  asm("mul.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("mul.rm.f32", single(f));
  asm("mul.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("mul.rp.f32", single(f));
  asm("mul.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(in.d[0]), "d"(in.d[1]));
  out.add("mul.rn.f64", twice(d));
  asm("mul.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("mul.rn.ftz.f32", single(f));
  asm("div.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("div.rn.f32", single(f));
  asm("div.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("div.rz.f32", single(f));
  asm("div.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("div.rm.f32", single(f));
  asm("div.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("div.rp.f32", single(f));
  asm("div.rn.f64 %0, %1, %2;" : "=d"(d) : "d"(in.d[0]), "d"(in.d[1]));
  out.add("div.rn.f64", twice(d));
  asm("div.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("div.rn.ftz.f32", single(f));
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]), "f"(in.f[2]));
  out.add("fma.rn.f32", single(f));
  asm("fma.rz.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]), "f"(in.f[2]));
  out.add("fma.rz.f32", single(f));
  asm("fma.rm.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]), "f"(in.f[2]));
  out.add("fma.rm.f32", single(f));
  asm("fma.rp.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]), "f"(in.f[2]));
  out.add("fma.rp.f32", single(f));
  asm("fma.rn.f64 %0, %1, %2, %3;" : "=d"(d) : "d"(in.d[0]), "d"(in.d[1]), "d"(in.d[2]));
  out.add("fma.rn.f64", twice(d));
  asm("fma.rn.ftz.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]), "f"(in.f[2]));
  out.add("fma.rn.ftz.f32", single(f));
  asm("rcp.rn.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("rcp.rn.f32", single(f));
  asm("rcp.rz.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("rcp.rz.f32", single(f));
  asm("rcp.rm.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("rcp.rm.f32", single(f));
  asm("rcp.rp.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("rcp.rp.f32", single(f));
  asm("rcp.rn.f64 %0, %1;" : "=d"(d) : "d"(in.d[0]));
  out.add("rcp.rn.f64", twice(d));
  asm("rcp.rn.ftz.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("rcp.rn.ftz.f32", single(f));
  asm("sqrt.rn.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("sqrt.rn.f32", single(f));
  asm("sqrt.rz.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("sqrt.rz.f32", single(f));
  asm("sqrt.rm.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("sqrt.rm.f32", single(f));
  asm("sqrt.rp.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("sqrt.rp.f32", single(f));
  asm("sqrt.rn.f64 %0, %1;" : "=d"(d) : "d"(in.d[0]));
  out.add("sqrt.rn.f64", twice(d));
  asm("sqrt.rn.ftz.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("sqrt.rn.ftz.f32", single(f));
  asm("add.sat.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("add.sat.f32", single(f));
  asm("mad.rn.sat.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]), "f"(in.f[2]));
  out.add("mad.rn.sat.f32", single(f));
  asm("mul.rp.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("mul.rp.ftz.f32", single(f));
  asm("abs.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("abs.f32", single(f));
  asm("neg.ftz.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("neg.ftz.f32", single(f));
  asm("abs.f64 %0, %1;" : "=d"(d) : "d"(in.d[0]));
  out.add("abs.f64", twice(d));
  asm("min.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("min.f32", single(f));
  asm("max.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("max.f32", single(f));
  asm("min.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("min.ftz.f32", single(f));
  asm("max.f64 %0, %1, %2;" : "=d"(d) : "d"(in.d[0]), "d"(in.d[1]));
  out.add("max.f64", twice(d));
  asm("copysign.f32 %0, %1, %2;" : "=f"(f) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("copysign.f32", single(f));
  asm("copysign.f64 %0, %1, %2;" : "=d"(d) : "d"(in.d[0]), "d"(in.d[1]));
  out.add("copysign.f64", twice(d));
  asm("min.f16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("min.f16", oneHalf(h));
  asm("max.f16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("max.f16", oneHalf(h));
  asm("add.f16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("add.f16", oneHalf(h));
  asm("mul.f16 %0, %1, %2;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]));
  out.add("mul.f16", oneHalf(h));
  asm("fma.rn.f16 %0, %1, %2, %3;" : "=h"(h) : "h"(in.h[0]), "h"(in.h[1]), "h"(in.h[2]));
  out.add("fma.rn.f16", oneHalf(h));
  asm("neg.f16 %0, %1;" : "=h"(h) : "h"(in.h[0]));
  out.add("neg.f16", oneHalf(h));
  asm("sub.f16x2 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("sub.f16x2", halves(r));
  asm("mul.f16x2 %0, %1, %2;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]));
  out.add("mul.f16x2", halves(r));
  asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(in.r[0]), "r"(in.r[1]), "r"(in.r[2]));
  out.add("fma.rn.f16x2", halves(r));
  asm("abs.f16x2 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("abs.f16x2", halves(r));
  asm("fma.rn.f32 %0, %1, 0f3FB8AA3B, -1.5e-3;" : "=f"(f) : "f"(in.f[0]));
  out.add("float literals", single(f));
  asm("fma.rn.f64 %0, %1, 0d3FF8000000000001, 0.1;" : "=d"(d) : "d"(in.d[0]));
  out.add("double literals", twice(d));

  // Conversions
  asm("cvt.u32.u64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("cvt.u32.u64", r);
  asm("cvt.s64.s32 %0, %1;" : "=l"(l) : "r"(in.r[0]));
  out.add("cvt.s64.s32", l);
  asm("cvt.u64.s16 %0, %1;" : "=l"(l) : "h"(in.h[0]));
  out.add("cvt.u64.s16", l);
  asm("cvt.s32.s8 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("cvt.s32.s8", r);
  asm("cvt.u32.u8 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("cvt.u32.u8", r);
  asm("cvt.s8.s32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("cvt.s8.s32", r);
  asm("cvt.u16.s32 %0, %1;" : "=h"(h) : "r"(in.r[0]));
  out.add("cvt.u16.s32", h);
  asm("cvt.sat.u8.s32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("cvt.sat.u8.s32", r);
  asm("cvt.sat.s8.u32 %0, %1;" : "=r"(r) : "r"(in.r[0]));
  out.add("cvt.sat.s8.u32", r);
  asm("cvt.sat.s16.s32 %0, %1;" : "=h"(h) : "r"(in.r[0]));
  out.add("cvt.sat.s16.s32", h);
  asm("cvt.sat.u32.s64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("cvt.sat.u32.s64", r);
  asm("cvt.sat.s32.u64 %0, %1;" : "=r"(r) : "l"(in.l[0]));
  out.add("cvt.sat.s32.u64", r);
  asm("cvt.sat.u64.s32 %0, %1;" : "=l"(l) : "r"(in.r[0]));
  out.add("cvt.sat.u64.s32", l);
  asm("cvt.rni.s32.f32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("cvt.rni.s32.f32", r);
  asm("cvt.rzi.s32.f32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("cvt.rzi.s32.f32", r);
  asm("cvt.rmi.u32.f32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("cvt.rmi.u32.f32", r);
  asm("cvt.rpi.s32.f32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("cvt.rpi.s32.f32", r);
  asm("cvt.rpi.ftz.s32.f32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("cvt.rpi.ftz.s32.f32", r);
  asm("cvt.rzi.s64.f32 %0, %1;" : "=l"(l) : "f"(in.f[0]));
  out.add("cvt.rzi.s64.f32", l);
  asm("cvt.rni.u64.f32 %0, %1;" : "=l"(l) : "f"(in.f[0]));
  out.add("cvt.rni.u64.f32", l);
  asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("cvt.rni.sat.u8.f32", r);
  asm("cvt.rzi.s8.f32 %0, %1;" : "=r"(r) : "f"(in.f[0]));
  out.add("cvt.rzi.s8.f32", r);
  asm("cvt.rzi.s16.f32 %0, %1;" : "=h"(h) : "f"(in.f[0]));
  out.add("cvt.rzi.s16.f32", h);
  asm("cvt.rni.u16.f32 %0, %1;" : "=h"(h) : "f"(in.f[0]));
  out.add("cvt.rni.u16.f32", h);
  asm("cvt.rni.s32.f64 %0, %1;" : "=r"(r) : "d"(in.d[0]));
  out.add("cvt.rni.s32.f64", r);
  asm("cvt.rzi.u32.f64 %0, %1;" : "=r"(r) : "d"(in.d[0]));
  out.add("cvt.rzi.u32.f64", r);
  asm("cvt.rmi.s64.f64 %0, %1;" : "=l"(l) : "d"(in.d[0]));
  out.add("cvt.rmi.s64.f64", l);
  asm("cvt.rpi.u64.f64 %0, %1;" : "=l"(l) : "d"(in.d[0]));
  out.add("cvt.rpi.u64.f64", l);
  asm("cvt.rzi.s16.f64 %0, %1;" : "=h"(h) : "d"(in.d[0]));
  out.add("cvt.rzi.s16.f64", h);
  asm("cvt.rni.u8.f64 %0, %1;" : "=r"(r) : "d"(in.d[0]));
  out.add("cvt.rni.u8.f64", r);
  asm("cvt.rni.s32.f16 %0, %1;" : "=r"(r) : "h"(in.h[0]));
  out.add("cvt.rni.s32.f16", r);
  asm("cvt.rzi.u64.f16 %0, %1;" : "=l"(l) : "h"(in.h[0]));
  out.add("cvt.rzi.u64.f16", l);
  asm("cvt.rni.f32.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("cvt.rni.f32.f32", single(f));
  asm("cvt.rzi.f32.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("cvt.rzi.f32.f32", single(f));
  asm("cvt.rmi.f64.f64 %0, %1;" : "=d"(d) : "d"(in.d[0]));
  out.add("cvt.rmi.f64.f64", twice(d));
  asm("cvt.rpi.f32.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("cvt.rpi.f32.f32", single(f));
  asm("cvt.sat.f32.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("cvt.sat.f32.f32", single(f));
  asm("cvt.ftz.f32.f32 %0, %1;" : "=f"(f) : "f"(in.f[0]));
  out.add("cvt.ftz.f32.f32", single(f));
  asm("cvt.f64.f32 %0, %1;" : "=d"(d) : "f"(in.f[0]));
  out.add("cvt.f64.f32", twice(d));
  asm("cvt.ftz.f64.f32 %0, %1;" : "=d"(d) : "f"(in.f[0]));
  out.add("cvt.ftz.f64.f32", twice(d));
  asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(in.h[0]));
  out.add("cvt.f32.f16", single(f));
  asm("cvt.rn.f32.f64 %0, %1;" : "=f"(f) : "d"(in.d[0]));
  out.add("cvt.rn.f32.f64", single(f));
  asm("cvt.rz.f32.f64 %0, %1;" : "=f"(f) : "d"(in.d[0]));
  out.add("cvt.rz.f32.f64", single(f));
  asm("cvt.rm.f32.f64 %0, %1;" : "=f"(f) : "d"(in.d[0]));
  out.add("cvt.rm.f32.f64", single(f));
  asm("cvt.rp.f32.f64 %0, %1;" : "=f"(f) : "d"(in.d[0]));
  out.add("cvt.rp.f32.f64", single(f));
  asm("cvt.rn.f32.s32 %0, %1;" : "=f"(f) : "r"(in.r[0]));
  out.add("cvt.rn.f32.s32", single(f));
  asm("cvt.rz.f32.s32 %0, %1;" : "=f"(f) : "r"(in.r[0]));
  out.add("cvt.rz.f32.s32", single(f));
  asm("cvt.rp.f32.u32 %0, %1;" : "=f"(f) : "r"(in.r[0]));
  out.add("cvt.rp.f32.u32", single(f));
  asm("cvt.rm.f32.s64 %0, %1;" : "=f"(f) : "l"(in.l[0]));
  out.add("cvt.rm.f32.s64", single(f));
  asm("cvt.rn.f32.u64 %0, %1;" : "=f"(f) : "l"(in.l[0]));
  out.add("cvt.rn.f32.u64", single(f));
  asm("cvt.rz.f32.u64 %0, %1;" : "=f"(f) : "l"(in.l[0]));
  out.add("cvt.rz.f32.u64", single(f));
  asm("cvt.rn.f64.s64 %0, %1;" : "=d"(d) : "l"(in.l[0]));
  out.add("cvt.rn.f64.s64", twice(d));
  asm("cvt.rp.f64.u64 %0, %1;" : "=d"(d) : "l"(in.l[0]));
  out.add("cvt.rp.f64.u64", twice(d));
  asm("cvt.rm.f64.s64 %0, %1;" : "=d"(d) : "l"(in.l[0]));
  out.add("cvt.rm.f64.s64", twice(d));
  asm("cvt.rn.f32.u8 %0, %1;" : "=f"(f) : "r"(in.r[0]));
  out.add("cvt.rn.f32.u8", single(f));
  asm("cvt.rn.f16.s32 %0, %1;" : "=h"(h) : "r"(in.r[0]));
  out.add("cvt.rn.f16.s32", oneHalf(h));
  asm("cvt.rz.f16.s32 %0, %1;" : "=h"(h) : "r"(in.r[0]));
  out.add("cvt.rz.f16.s32", oneHalf(h));
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(in.f[0]));
  out.add("cvt.rn.f16.f32", oneHalf(h));
  asm("cvt.rz.f16.f32 %0, %1;" : "=h"(h) : "f"(in.f[0]));
  out.add("cvt.rz.f16.f32", oneHalf(h));
  asm("cvt.rm.f16.f32 %0, %1;" : "=h"(h) : "f"(in.f[0]));
  out.add("cvt.rm.f16.f32", oneHalf(h));
  asm("cvt.rp.f16.f32 %0, %1;" : "=h"(h) : "f"(in.f[0]));
  out.add("cvt.rp.f16.f32", oneHalf(h));
  asm("cvt.rn.f16.f64 %0, %1;" : "=h"(h) : "d"(in.d[0]));
  out.add("cvt.rn.f16.f64", oneHalf(h));
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(h) : "f"(in.f[0]));
  out.add("cvt.rn.bf16.f32", h);
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("cvt.rn.f16x2.f32", halves(r));
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(in.f[0]), "f"(in.f[1]));
  out.add("cvt.rn.bf16x2.f32", r);
  asm("{ .reg .b32 t; cvt.rna.tf32.f32 t, %1; mov.b32 %0, t; }" : "=f"(f) : "f"(in.f[0]));
  out.add("cvt.rna.tf32.f32", single(f));
  asm("cvt.f32.bf16 %0, %1;" : "=f"(f) : "h"(in.h[0]));
  out.add("cvt.f32.bf16", single(f));
}

// Each value is 1 if the approximation lies within the bound of the exact result.
__global__ void approximate(const Inputs *all, Results out) {
  const Inputs in = all[blockIdx.x * blockDim.x + threadIdx.x];
  const float x = float(in.r[2] % 6001) / 1000 - 3, positive = float(in.r[2] % 99991 + 1) / 64;
  const double ulp = 1.0 / (1 << 23);
  float f;
  double d;
  asm("ex2.approx.f32 %0, %1;" : "=f"(f) : "f"(x));
  out.add("ex2.approx.f32", fabs(f - exp2(double(x))) <= 2 * ulp * f);
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x));
  out.add("ex2.approx.ftz.f32", fabs(f - exp2(double(x))) <= 2 * ulp * f);
  asm("lg2.approx.f32 %0, %1;" : "=f"(f) : "f"(positive));
  out.add("lg2.approx.f32", fabs(f - log2(double(positive))) <= 2 * ulp * fmax(1.0, fabs(double(f))));
  asm("sin.approx.f32 %0, %1;" : "=f"(f) : "f"(x));
  out.add("sin.approx.f32", fabs(f - sin(double(x))) <= exp2(-20.5));
  asm("cos.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x));
  out.add("cos.approx.ftz.f32", fabs(f - cos(double(x))) <= exp2(-20.5));
  asm("tanh.approx.f32 %0, %1;" : "=f"(f) : "f"(x));
  out.add("tanh.approx.f32", fabs(f - tanh(double(x))) <= exp2(-11.0) * fabs(f));
  asm("rsqrt.approx.f32 %0, %1;" : "=f"(f) : "f"(positive));
  out.add("rsqrt.approx.f32", fabs(f - 1 / sqrt(double(positive))) <= exp2(-22.9) * f);
  asm("sqrt.approx.f32 %0, %1;" : "=f"(f) : "f"(positive));
  out.add("sqrt.approx.f32", fabs(f - sqrt(double(positive))) <= ulp * f);
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(positive));
  out.add("rcp.approx.ftz.f32", fabs(f - 1.0 / positive) <= ulp * f);
  asm("div.approx.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(positive));
  out.add("div.approx.f32", fabs(f - double(x) / positive) <= 2 * ulp * fabs(f));
  asm("div.full.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(positive));
  out.add("div.full.f32", fabs(f - double(x) / positive) <= 2 * ulp * fabs(f));
  asm("rsqrt.approx.f64 %0, %1;" : "=d"(d) : "d"(double(positive)));
  out.add("rsqrt.approx.f64", fabs(d - 1 / sqrt(double(positive))) <= ulp * d);
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(d) : "d"(double(positive)));
  out.add("rcp.approx.ftz.f64", fabs(d - 1.0 / positive) <= exp2(-18.0) * d);
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(d) : "d"(double(positive)));
  out.add("rsqrt.approx.ftz.f64", fabs(d - 1 / sqrt(double(positive))) <= exp2(-18.0) * d);
  asm("{ .reg .b16 a; cvt.rn.f16.f32 a, %1; ex2.approx.f16 a, a; cvt.f32.f16 %0, a; }" : "=f"(f) : "f"(rintf(x * 64) / 64));
  out.add("ex2.approx.f16", fabs(f - exp2(rint(x * 64.0f) / 64.0)) <= exp2(-9.9) * fmax(1.0f, f));
  asm("{ .reg .b16 a; cvt.rn.f16.f32 a, %1; tanh.approx.f16 a, a; cvt.f32.f16 %0, a; }" : "=f"(f) : "f"(rintf(x * 64) / 64));
  out.add("tanh.approx.f16", fabs(f - tanh(rint(x * 64.0f) / 64.0)) <= exp2(-9.9) * fmax(1.0f, f));
}

uint64_t nextRandom() {
  static uint64_t state = 20240229;
  uint64_t z = state += 0x9e3779b97f4a7c15ull;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ull;
  z = (z ^ z >> 27) * 0x94d049bb133111ebull;
  return z ^ z >> 31;
}

Inputs inputsOf(int thread) {
  static const uint64_t integers[edges] = {
      0, 1, 2, 0x7f, 0x80, 0xff, 0x3c00, 0x7c00, 0x7fff, 0x8000, 0xffff, 0x800000, 0x1000001, 0x7fffffff,
      0x80000000, 0xfffffffe, 0xffffffff, 1ull << 32, (1ull << 53) + 1, ~0ull >> 1, 1ull << 63, ~0ull << 31,
      ~1ull, ~0ull};
  static const double reals[edges] = {
      0, -0.0, 1, -1, 0.5, -0.5, 1.5, 2.5, -2.5, 255.5, 65520, 2147483648.0, -2147483904.0, 4294967296.0,
      9223372036854775808.0, 3.4028234e38, -1e300, 1.17549436e-38, 1e-40, -1e-45, 1e-310, INFINITY, -INFINITY, NAN};
  static const uint32_t counts[12] = {0, 1, 8, 31, 32, 33, 63, 64, 65, 255, 256 + 4, ~0u};
  Inputs in = {};
  for (int i = 0; i < 3; ++i) {
    const int edge = i == 0 ? thread % edges : i == 1 ? thread / edges % edges : nextRandom() % edges;
    const bool isEdge = thread < edges * edges;
    in.l[i] = isEdge ? integers[edge] : nextRandom();
    in.r[i] = uint32_t(in.l[i]);
    in.h[i] = uint16_t(in.l[i]);
    in.d[i] = isEdge ? reals[edge] : ldexp(double(int64_t(in.l[i])), int(nextRandom() % 56) - 82);
    in.f[i] = float(in.d[i]);
  }
  for (uint32_t &count : in.n)
    count = nextRandom() % 2 ? counts[nextRandom() % 12] : nextRandom() % 40;
  return in;
}

int main() {
  static Inputs inputs[threads];
  static uint64_t values[mostForms][threads];
  static char names[mostForms][48];
  for (int thread = 0; thread < threads; ++thread)
    inputs[thread] = inputsOf(thread);
  Inputs *all;
  Results out = {};
  cudaMalloc(&all, sizeof inputs);
  cudaMalloc(&out.values, sizeof values);
  cudaMalloc(&out.names, sizeof names);
  cudaMemcpy(all, inputs, sizeof inputs, cudaMemcpyHostToDevice);
  for (const bool exact : {true, false}) {
    cudaMemset(out.names, 0, sizeof names);
    if (exact)
      run<<<threads / 128, 128>>>(all, out);
    else
      approximate<<<threads / 128, 128>>>(all, out);
    cudaMemcpy(values, out.values, sizeof values, cudaMemcpyDeviceToHost);
    if (cudaMemcpy(names, out.names, sizeof names, cudaMemcpyDeviceToHost) != cudaSuccess)
      return 1;
    for (int form = 0; names[form][0] != 0; ++form) {
      uint64_t hash = 0, sum = 0;
      for (const uint64_t value : values[form]) {
        hash = (hash ^ value ^ hash >> 29) * 0x9e3779b97f4a7c15ull + 1;
        sum += value;
      }
      if (exact)
        printf("%s %016llx\n", names[form], (unsigned long long)hash);
      else
        printf("%s %s\n", names[form], sum == threads ? "within its bound" : "OUT OF BOUNDS");
    }
  }
}
