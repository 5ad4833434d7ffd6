// PTX's special registers, shuffles, votes, barriers, loads, stores and atomics. Each line is a hash of what every
// thread got. A block has three warps, so that one 64-lane wavefront is half empty.
#include <cstdint>
#include <cstdio>
#include <cuda_runtime.h>

constexpr int blockSize = 96, threads = 2 * blockSize, mostForms = 128;

__device__ int inBlock() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
__device__ int inGrid() { return blockIdx.y * blockSize + inBlock(); }

__device__ uint32_t scramble(uint32_t x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

struct Results {
  uint64_t *values;
  char (*names)[48];
  int form;

  __device__ __noinline__ void add(const char *name, uint64_t value) {
    for (int at = 0; inGrid() == 0 && name[at] != 0; ++at)
      names[form][at] = name[at];
    values[form++ * threads + inGrid()] = value;
  }
};

__device__ uint64_t both(uint32_t high, uint32_t low) { return uint64_t(high) << 32 | low; }

__device__ void specialRegisters(Results &out) {
  uint32_t r, s, t;
  asm("mov.u32 %0, %%tid.x; mov.u32 %1, %%tid.y; mov.u32 %2, %%tid.z;" : "=r"(r), "=r"(s), "=r"(t));
  out.add("tid", both(r, s * 100 + t));
  asm("mov.u32 %0, %%ntid.y; mov.u32 %1, %%ctaid.y; mov.u32 %2, %%nctaid.y;" : "=r"(r), "=r"(s), "=r"(t));
  out.add("ntid ctaid nctaid", both(r, s * 100 + t));
  asm("mov.u32 %0, %laneid; mov.u32 %1, WARP_SZ; mov.u32 %2, %%lanemask_eq;" : "=r"(r), "=r"(s), "=r"(t));
  out.add("laneid WARP_SZ lanemask_eq", both(r * 100 + s, t));
  asm("mov.u32 %0, %%lanemask_lt; mov.u32 %1, %%lanemask_le;" : "=r"(r), "=r"(s));
  out.add("lanemask_lt lanemask_le", both(r, s));
  asm("mov.u32 %0, %%lanemask_gt; mov.u32 %1, %%lanemask_ge;" : "=r"(r), "=r"(s));
  out.add("lanemask_gt lanemask_ge", both(r, s));
  uint64_t before, after;
  asm volatile("mov.u64 %0, %%clock64; nanosleep.u32 20; mov.u64 %1, %%clock64;" : "=l"(before), "=l"(after));
  out.add("clock64 nanosleep", before <= after);
  asm volatile("mov.u64 %0, %%globaltimer; mov.u64 %1, %%globaltimer;" : "=l"(before), "=l"(after));
  out.add("globaltimer", before <= after);
}

__device__ void warps(Results &out, uint32_t x) {
  uint32_t r, s;
  uint64_t sums[4] = {};
  for (uint32_t round = 0; round < 40; ++round) {
    const uint32_t b = scramble(x + round) % 40, c = scramble(round) & 0x1f1f;
    asm volatile("{ .reg .pred p; shfl.sync.up.b32 %0|p, %2, %3, %4, -1; selp.u32 %1, 1, 0, p; }"
                 : "=r"(r), "=r"(s) : "r"(x), "r"(b), "r"(c));
    sums[0] = sums[0] * 31 + both(r, s);
    asm volatile("{ .reg .pred p; shfl.sync.down.b32 %0|p, %2, %3, %4, -1; selp.u32 %1, 1, 0, p; }"
                 : "=r"(r), "=r"(s) : "r"(x), "r"(b), "r"(c));
    sums[1] = sums[1] * 31 + both(r, s);
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, %3, 0xffffffff;" : "=r"(r) : "r"(x), "r"(b), "r"(c));
    sums[2] = sums[2] * 31 + r;
    asm volatile("shfl.sync.idx.b32 %0, %1, %2, %3, 0xffffffff;" : "=r"(r) : "r"(x), "r"(b), "r"(c));
    sums[3] = sums[3] * 31 + r;
  }
  out.add("shfl.sync.up", sums[0]);
  out.add("shfl.sync.down", sums[1]);
  out.add("shfl.sync.bfly", sums[2]);
  out.add("shfl.sync.idx", sums[3]);
  float scan = x % 100;
  for (int step = 1; step < 32; step *= 2)
    asm volatile("{ .reg .f32 t; .reg .pred p; shfl.sync.up.b32 t|p, %0, %1, 0, -1; @p add.f32 %0, %0, t; }"
                 : "+f"(scan) : "r"(step));
  out.add("scan of floats", scan);

  asm volatile("{ .reg .pred p; setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1; }" : "=r"(r) : "r"(x));
  out.add("vote.sync.ballot", r);
  asm volatile("{ .reg .pred p, a, b, c; setp.lt.u32 p, %1, 40;"
               "vote.sync.all.pred a, p, -1; vote.sync.any.pred b, p, -1; vote.sync.uni.pred c, p, -1;"
               "selp.u32 %0, 1, 0, a; @b or.b32 %0, %0, 2; @c or.b32 %0, %0, 4; }" : "=r"(r) : "r"(inBlock()));
  out.add("vote.sync.all any uni", r);
  asm volatile("bar.warp.sync -1; activemask.b32 %0;" : "=r"(r));
  out.add("activemask", r);
  asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(r) : "r"(x % 5));
  out.add("match.any", r);
  asm volatile("{ .reg .pred p; match.all.sync.b64 %0|p, %2, -1; selp.u32 %1, 1, 0, p; }"
               : "=r"(r), "=r"(s) : "l"(both(inBlock() / 40, 7)));
  out.add("match.all", both(r, s));
  asm volatile("redux.sync.add.u32 %0, %2, -1; redux.sync.min.s32 %1, %2, -1;" : "=r"(r), "=r"(s) : "r"(x));
  out.add("redux.add min", both(r, s));
  asm volatile("redux.sync.max.u32 %0, %2, -1; redux.sync.xor.b32 %1, %2, -1;" : "=r"(r), "=r"(s) : "r"(x));
  out.add("redux.max xor", both(r, s));
  asm volatile("{ .reg .pred p, q; setp.lt.s32 p, %2, 0; bar.red.popc.u32 %0, 0, p;"
               "bar.red.and.pred q, 0, p; bar.red.or.pred p, 0, p; selp.u32 %1, 1, 0, p; @q add.u32 %1, %1, 2; }"
               : "=r"(r), "=r"(s) : "r"(x));
  out.add("bar.red", both(r, s));
}

__device__ void loadsAndStores(Results &out, uint32_t x, uint32_t *mine) {
  uint32_t r, s;
  uint64_t l, m;
  float f, g;
  asm volatile("st.global.wb.v4.u32 [%0], {%1, %2, 0x80818283, %1};" ::"l"(mine), "r"(x), "r"(~x) : "memory");
  asm volatile("ld.global.ca.v2.u64 {%0, %1}, [%2];" : "=l"(l), "=l"(m) : "l"(mine) : "memory");
  out.add("st.v4 ld.v2", l * 3 + m);
  asm volatile("ld.global.cg.s8 %0, [%2+1]; ld.cs.u16 %1, [%2+%3];" : "=r"(r), "=r"(s) : "l"(mine), "n"(6) : "memory");
  out.add("ld.s8 ld.u16", both(r, s));
  asm volatile("st.global.cg.u8 [%1+-3], %2; ld.volatile.global.s32 %0, [%1+-4];" : "=l"(l) : "l"(mine + 2), "r"(x) : "memory");
  out.add("st.u8 ld.s32", l);
  asm volatile("st.volatile.v2.f32 [%2], {%3, 0f40490FDB}; membar.cta; ld.global.cv.v2.f32 {%1, %0}, [%2];"
               : "=f"(f), "=f"(g) : "l"(mine), "f"(float(x % 99)) : "memory");
  out.add("st.v2.f32", f * 1024 + g);
  asm volatile("prefetch.global.L2 [%1]; st.release.gpu.global.u32 [%1], %2; fence.acq_rel.gpu;"
               "ld.acquire.sys.u32 %0, [%1];" : "=r"(r) : "l"(mine), "r"(x) : "memory");
  out.add("st.release ld.acquire", r);
  uint4 quad;
  asm volatile("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(l));
  asm volatile("st.global.L2::cache_hint.u32 [%4+12], %6, %5;"
               "ld.global.L1::no_allocate.L2::cache_hint.v4.u32 {%0, %1, %2, %3}, [%4], %5;"
               : "=r"(quad.x), "=r"(quad.y), "=r"(quad.z), "=r"(quad.w) : "l"(mine), "l"(l), "r"(x + 1) : "memory");
  out.add("cache policies", both(quad.x ^ quad.y, quad.z + quad.w));
  uint32_t *moved;
  asm("add.u64 %0, %1, 8;" : "=l"(moved) : "l"(mine));
  out.add("pointer result", *moved);

  __shared__ uint32_t tile[blockSize];
  uint32_t base;
  asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }" : "=r"(base) : "l"(tile));
  asm volatile("st.shared.u32 [%0], %1;" ::"r"(base + 4 * inBlock()), "r"(x) : "memory");
  asm volatile("bar.sync 0;" ::: "memory");
  asm volatile("ld.shared.u32 %0, [%1+4];" : "=r"(r) : "r"(base + 4 * (x % (blockSize - 1))) : "memory");
  out.add("st.shared ld.shared", both(r, tile[blockSize - 1 - inBlock()]));
  asm volatile("barrier.sync 1; red.shared.add.u32 [%0], %1; barrier.sync 1;" ::"r"(base), "r"(x) : "memory");
  out.add("red.shared", tile[0]);
  asm("{ .reg .u64 a; cvt.u64.u32 a, %1; cvta.shared.u64 %0, a; }" : "=l"(moved) : "r"(base + 8));
  out.add("cvta.shared", moved == tile + 2);
  asm("{ .reg .pred p; isspacep.shared p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "l"(x % 2 ? mine : tile));
  out.add("isspacep.shared", r);

  __shared__ uint4 staged[blockSize];
  const uint32_t slot = __cvta_generic_to_shared(&staged[inBlock()]);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.commit_group; cp.async.wait_group 0;"
               "cp.async.ca.shared.global [%0+8], [%1], 8, %2; cp.async.wait_all;"
               ::"r"(slot), "l"(mine), "r"(x % 9) : "memory");
  quad = staged[inBlock()];
  out.add("cp.async", both(quad.x ^ quad.y, quad.z + quad.w));
}

__device__ void atomics(Results &out, uint32_t x, uint32_t *mine) {
  const uint32_t y = scramble(x);
  uint32_t r, s;
  uint64_t l;
  mine[0] = mine[1] = x;
  asm volatile("atom.global.add.u32 %0, [%2], %3; atom.min.s32 %1, [%2], %3;" : "=r"(r), "=r"(s) : "l"(mine), "r"(y) : "memory");
  out.add("atom.add min", both(r, s) + mine[0]);
  asm volatile("atom.acq_rel.gpu.global.max.u32 %0, [%2], %3; atom.xor.b32 %1, [%2], %3;" : "=r"(r), "=r"(s) : "l"(mine), "r"(x) : "memory");
  out.add("atom.max xor", both(r, s) + mine[0]);
  asm volatile("red.relaxed.sys.or.b32 [%0], %1; red.release.cta.and.b32 [%0], %2;" ::"l"(mine), "r"(x), "r"(y) : "memory");
  out.add("red.or and", mine[0]);
  asm volatile("atom.exch.b32 %0, [%2], %3; atom.cas.b32 %1, [%2], 1, 5;" : "=r"(r), "=r"(s) : "l"(mine), "r"(x % 3) : "memory");
  out.add("atom.exch cas", both(r, s) + mine[0]);
  asm volatile("atom.inc.u32 %0, [%1], %2;" : "=r"(r) : "l"(mine), "r"(y % 7) : "memory");
  out.add("atom.inc", both(r, mine[0]));
  asm volatile("atom.dec.u32 %0, [%1], %2;" : "=r"(r) : "l"(mine), "r"(x % 4) : "memory");
  out.add("atom.dec", both(r, mine[0]));
  asm volatile("red.add.u64 [%1], %2; red.max.s64 [%1], %2; atom.cas.b64 %0, [%1], %2, 9;" : "=l"(l) : "l"(mine), "l"(both(y, x)) : "memory");
  out.add("64-bit atomics", l + both(mine[1], mine[0]));
  float f;
  asm volatile("st.f32 [%1], 1.5; red.global.add.f32 [%1], %2; atom.add.f32 %0, [%1], %2;" : "=f"(f) : "l"(mine), "f"(float(x % 999)) : "memory");
  out.add("atom.add.f32", both(f, mine[0]));
}

__global__ void run(Results out, uint32_t *memory) {
  const uint32_t x = scramble(inGrid() + 1);
  specialRegisters(out);
  warps(out, x);
  loadsAndStores(out, x, memory + 4 * inGrid());
  atomics(out, x, memory + 4 * inGrid());
}

int main() {
  static uint64_t values[mostForms][threads];
  static char names[mostForms][48];
  uint32_t *memory;
  Results out = {};
  cudaMalloc(&memory, 16 * threads);
  cudaMalloc(&out.values, sizeof values);
  cudaMalloc(&out.names, sizeof names);
  cudaMemset(out.names, 0, sizeof names);
  run<<<dim3(1, 2), dim3(8, 4, 3)>>>(out, memory);
  cudaMemcpy(values, out.values, sizeof values, cudaMemcpyDeviceToHost);
  if (cudaMemcpy(names, out.names, sizeof names, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  for (int form = 0; names[form][0] != 0; ++form) {
    uint64_t hash = 0;
    for (const uint64_t value : values[form])
      hash = (hash ^ value ^ hash >> 29) * 0x9e3779b97f4a7c15ull + 1;
    printf("%s %016llx\n", names[form], (unsigned long long)hash);
  }
}
