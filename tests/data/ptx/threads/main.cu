// Memory, atomics, and what threads do together.
#include "../forms.h"

// The result is what the cell holds afterwards, and for integers also what it held before.
#define ATOMIC_AT(space, at, op, n, T, operands, old) \
  FORM("atom" space op, ".reg .b" n " was; st" space ".b" n " [" at "], %1; atom" space op " was, [" at "], " operands "; ld" space ".b" n " %0, [" at "];" old, T, T, T, T)
#define ATOMIC_WITH(op, n, T, operands, old) ATOMIC_AT(".global", "%5", op, n, T, operands, old) ATOMIC_AT(".shared", "%6", op, n, T, operands, old)
#define ATOMIC(op, n, T) ATOMIC_WITH(op n, n, T, "%2", "mad.lo.u" n " %0, was, 3, %0;")
#define ATOMICS(n, T) ATOMIC(".add.u", n, T) ATOMIC(".min.s", n, T) ATOMIC(".min.u", n, T) ATOMIC(".max.s", n, T) ATOMIC(".max.u", n, T) \
  ATOMIC(".and.b", n, T) ATOMIC(".or.b", n, T) ATOMIC(".xor.b", n, T) ATOMIC(".exch.b", n, T) ATOMIC_WITH(".cas.b" n, n, T, "%2, %3", "")
#define LOAD(kind, D) FORM("ld" kind, "st.b64 [%5], %1; st.b64 [%5+8], %2; ld" kind " %0, [%5+8];", D, I64, I64, N)
#define VECTOR(kind, at) FORM("ld" kind, ".reg .b32 a, b, c, d; st" kind ".v2.b64 [" at "], {%1, %2}; ld" kind ".v4.s16 {a, b, c, d}, [" at "+8]; xor.b32 a, a, d; sub.s32 b, b, c; mov.b64 %0, {a, b};", I64, I64, I64, N)

// Lanes take part in two groups, by a pattern that differs from warp to warp.
#define GROUPS ".reg .pred in; .reg .b32 mask, own; shfl.sync.idx.b32 mask, %3, 5, 31, -1; mov.u32 own, %%lanemask_eq; and.b32 own, own, mask; setp.ne.u32 in, own, 0; @!in not.b32 mask, mask;"
#define SHUFFLE(mode) FORM("shfl" mode, ".reg .pred p; .reg .b32 v, c; mad.lo.u32 c, %3, 0x101, %4; shfl.sync" mode ".b32 v|p, %1, %2, c, -1; selp.b32 c, 1, 0, p; mov.b64 %0, {v, c};", I64, I32, N, N)
#define VOTE(mode) FORM("vote" mode, GROUPS ".reg .pred p; setp.lt.u32 p, %1, 34; vote.sync" mode ".pred p, p, mask; selp.u32 %0, 1, 0, p;", I32, N, N, I32)
#define REDUCE(op) FORM("redux" op, GROUPS "redux.sync" op " %0, %1, mask;", I32, I32, N, I32)
#define REGISTER(name) FORM(name, "mov.u32 %0, %%" name ";", I32, N, N, N)

__device__ unsigned meetFromTwoBranches(unsigned value) {
  if (value % 3 == 0) return __shfl_xor_sync(~0u, value * 5, 1) + 1;
  return __shfl_xor_sync(~0u, __brev(value), 3) ^ 9;
}

// Each lane waits for the one above it, which a wavefront in lockstep cannot do.
__device__ unsigned handDownTheWarp(unsigned value) {
  __shared__ volatile unsigned turn[blockSize / 32], sum[blockSize / 32];
  const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  if (lane == 0) turn[warp] = 31, sum[warp] = 0;
  __syncwarp();
  while (turn[warp] != lane) {}
  const unsigned total = sum[warp] = sum[warp] * 31 + value;
  __threadfence_block();
  turn[warp] = lane - 1;
  return total;
}

__device__ unsigned passThroughNamedBarriers(unsigned value) {
  __shared__ unsigned cells[64];
  unsigned total = 0;
  for (unsigned round = 0; round < 3; ++round) {
    if (threadIdx.x < 64) {
      cells[threadIdx.x] = value + round;
      asm volatile("bar.arrive 1, 128; bar.sync 2, 128;" ::: "memory");
    } else {
      asm volatile("bar.sync 1, 128;" ::: "memory");
      total = total * 7 + cells[127 - threadIdx.x];
      asm volatile("bar.arrive 2, 128;" ::: "memory");
    }
  }
  return total;
}

__device__ unsigned meetAtBarriersOfTwoBranches(unsigned value) {
  __shared__ unsigned cells[blockSize];
  if (value % 2) {
    cells[threadIdx.x] = value;
    __barrier_sync(0);
    return cells[threadIdx.x ^ 37];
  }
  cells[threadIdx.x] = ~value;
  __barrier_sync(0);
  return cells[threadIdx.x ^ 70] * 3;
}

// The full mask names lanes that have gone.
__device__ unsigned outliveOtherLanes(unsigned value) {
  if (value % 5 == 0) asm volatile("exit;");
  const unsigned votes = __ballot_sync(~0u, value & 2);
  return votes + __syncthreads_count(value & 4) + __shfl_down_sync(~0u, value, 3);
}

__host__ __device__ void forms(Sheet sheet) {
  ATOMICS("32", I32) ATOMICS("64", I64) ATOMIC(".inc.u", "32", I32) ATOMIC(".dec.u", "32", I32) ATOMIC_WITH(".cas.b16", "16", I16, "%2, %3", "")
  ATOMIC_WITH(".add.f32", "32", F32, "%2", "") ATOMIC_WITH(".add.f64", "64", F64, "%2", "")
  ATOMIC_WITH(".add.noftz.f16", "16", F16, "%2", "") ATOMIC_WITH(".add.noftz.f16x2", "32", F16X2, "%2", "")
  ATOMIC_WITH(".add.noftz.bf16", "16", BF16, "%2", "") ATOMIC_WITH(".add.noftz.bf16x2", "32", BF16X2, "%2", "")
  FORM("red", "st.b32 [%5], %1; red.release.sys.add.u32 [%5], %2; fence.acq_rel.gpu; ld.acquire.gpu.b32 %0, [%5];", I32, I32, I32, N)
  LOAD(".s8", I16) LOAD(".u8", I32) LOAD(".global.s16", I64) LOAD(".volatile.u16", I32) LOAD(".global.cg.s32", I64) LOAD(".relaxed.gpu.f32", F32)
  VECTOR("", "%5") VECTOR(".volatile.global", "%5") VECTOR(".shared", "%6")
  FORM("st narrows", "st.b64 [%5], %1; st.u8 [%5+1], %2; st.s16 [%5+4], %2; ld.b64 %0, [%5];", I64, I64, I32, N)
  FORM("isspacep", ".reg .pred p, q; .reg .b64 a; cvt.u64.u32 a, %6; cvta.shared.u64 a, a; isspacep.shared p, a; isspacep.global q, a; selp.u32 %0, 1, 0, p; @q add.u32 %0, %0, 2;"
       "isspacep.global p, %5; isspacep.local q, %5; @p add.u32 %0, %0, 4; @q add.u32 %0, %0, 8;", I32, N, N, N)
  FORM("brx.idx", ".reg .b32 i; and.b32 i, %1, 1; mov.b32 %0, 5; table: .branchtargets odd, done; brx.idx i, table; odd: mov.b32 %0, %2; done:", I32, I32, I32, N)

  SHUFFLE(".up") SHUFFLE(".down") SHUFFLE(".bfly") SHUFFLE(".idx") VOTE(".all") VOTE(".any") VOTE(".uni")
  FORM("vote.ballot", GROUPS ".reg .pred p; setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, !p, mask;", I32, I32, N, I32)
  FORM("match.any.b32", GROUPS "match.any.sync.b32 %0, %1, mask;", I32, N, N, I32)
  FORM("match.any.b64", GROUPS "match.any.sync.b64 %0, %2, mask;", I32, N, I64, I32)
  FORM("match.all", GROUPS ".reg .pred p; match.all.sync.b32 %0|p, %2, mask; @p not.b32 %0, %0;", I32, N, N, I32)
  REDUCE(".add.s32") REDUCE(".min.s32") REDUCE(".min.u32") REDUCE(".max.s32") REDUCE(".max.u32") REDUCE(".and.b32") REDUCE(".or.b32") REDUCE(".xor.b32")
  FORM("elect", ".reg .pred p; elect.sync %0|p, -1; @p not.b32 %0, %0;", I32, N, N, N)
  FORM("activemask", "bar.warp.sync -1; activemask.b32 %0;", I32, N, N, N)
  FORM("bar.red.popc", ".reg .pred p; setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p;", I32, I32, N, N)
  FORM("bar.red.and", ".reg .pred p; setp.lt.u32 p, %2, 40; barrier.red.and.pred p, 3, 128, p; selp.u32 %0, 1, 0, p;", I32, N, N, N)
  FORM("bar.red.or", ".reg .pred p; setp.lt.u32 p, %2, 40; bar.red.or.pred p, 0, !p; selp.u32 %0, 1, 0, p;", I32, N, N, N)
  REGISTER("laneid") REGISTER("lanemask_lt") REGISTER("lanemask_le") REGISTER("lanemask_gt") REGISTER("lanemask_ge")
  REGISTER("tid.x") REGISTER("ntid.y") REGISTER("ctaid.x") REGISTER("nctaid.x") REGISTER("dynamic_smem_size")

  CALL("shuffles from two branches", I32, meetFromTwoBranches(sheet.in<I32>(0)))
  CALL("independent progress", I32, handDownTheWarp(sheet.in<I32>(0)))
  CALL("named barriers", I32, passThroughNamedBarriers(sheet.in<I32>(0)))
  CALL("barriers in two branches", I32, meetAtBarriersOfTwoBranches(sheet.in<I32>(0)))
  CALL("exited lanes", I32, outliveOtherLanes(sheet.in<I32>(0)))
}

int main(int count, char **arguments) { return printHashes(count, arguments); }
