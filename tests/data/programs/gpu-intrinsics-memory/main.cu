// Scoped and 16-bit atomics, loads and stores with cache hints, and address spaces.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Totals {
  float4 four;
  float2 two;
  long long bits[3];
  unsigned scoped[13];
  nv_half halves[2];
  nv_half2 half_pair;
  nv_bfloat16 bfloats[2];
  nv_bfloat162 bfloat_pair;
  unsigned short swapped[2];
  unsigned spaces[5];
};

__global__ void accumulate(Totals *t) {
  const unsigned i = threadIdx.x;
  atomicAdd_block(&t->scoped[0], i);
  atomicSub_block(&t->scoped[1], i);
  atomicMax_block(&t->scoped[2], i);
  atomicMin_block((int *)&t->scoped[3], -int(i));
  atomicOr_block(&t->scoped[4], i);
  atomicXor_block(&t->scoped[5], i * i);
  atomicAnd_block(&t->scoped[6], i);
  atomicExch_block(&t->scoped[7], 7u);
  atomicCAS_block(&t->scoped[8], 0u, 8u);
  atomicInc_block(&t->scoped[9], 12);
  atomicDec_block(&t->scoped[10], 12);
  atomicInc_system(&t->scoped[11], 16);
  atomicDec_system(&t->scoped[12], 16);
  __nanosleep(i * 10);
  atomicAdd(&t->halves[i % 2], __uint2half_rn(i % 4));
  atomicAdd(&t->half_pair, __floats2half2_rn(1, -0.5f));
  atomicAdd(&t->bfloats[i % 2], __uint2bfloat16_rn(i % 4));
  atomicAdd(&t->bfloat_pair, __floats2bfloat162_rn(1, -0.5f));
  atomicCAS(&t->swapped[1], (unsigned short)0, (unsigned short)9);
  atomicOr(&t->bits[0], 1ll << i % 60);
  atomicXor(&t->bits[1], 1ll << i % 60);
  atomicAnd(&t->bits[2], 1ll);
  atomicAdd(&t->two, make_float2(1, 2));
  atomicAdd(&t->four, make_float4(1, 2, 3, i));
  if (i > 1000)
    __trap();
}

__global__ void locate(Totals *t) {
  __shared__ unsigned tile[4];
  t->spaces[0] = __isGlobal(t) + 2 * __isShared(t) + 4 * __isLocal(t);
  t->spaces[1] = __isGlobal(tile) + 2 * __isShared(tile) + 4 * __isLocal(tile);
  t->spaces[2] = __cvta_generic_to_shared(tile + 3) - __cvta_generic_to_shared(tile);
  t->spaces[3] = __cvta_shared_to_generic(__cvta_generic_to_shared(tile + 1)) == tile + 1;
  t->spaces[4] = __cvta_global_to_generic(__cvta_generic_to_global(t)) == t;
}

template <class T> __global__ void copy(T *cells) {
  __stwb(cells + 6, __ldca(cells));
  __stcg(cells + 7, __ldcg(cells + 1));
  __stcs(cells + 8, __ldcs(cells + 2));
  __stwt(cells + 9, __ldcv(cells + 3));
  __stcs(cells + 10, __ldlu(cells + 4));
  __stcg(cells + 11, __ldg(cells + 5));
}

template <class T> void try_hints(const char *name) {
  unsigned char bytes[12 * sizeof(T)];
  for (unsigned i = 0; i < sizeof bytes; ++i)
    bytes[i] = i * 37 % 101;
  T *cells;
  cudaMalloc(&cells, sizeof bytes);
  cudaMemcpy(cells, bytes, sizeof bytes, cudaMemcpyHostToDevice);
  copy<<<1, 1>>>(cells);
  cudaMemcpy(bytes, cells, sizeof bytes, cudaMemcpyDeviceToHost);
  cudaFree(cells);
  unsigned hash = 0;
  for (const unsigned char byte : bytes)
    hash = hash * 31 + byte;
  printf("hints %s %08x\n", name, hash);
}

int main() {
  Totals *device, t;
  cudaMalloc(&device, sizeof t);
  cudaMemset(device, 0, sizeof t);
  accumulate<<<1, 100>>>(device);
  locate<<<1, 1>>>(device);
  if (cudaMemcpy(&t, device, sizeof t, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  for (const unsigned value : t.scoped)
    printf("scoped %u\n", value);
  printf("half %g %g %g %g\n", __half2float(t.halves[0]), __half2float(t.halves[1]), __low2float(t.half_pair),
         __high2float(t.half_pair));
  printf("bfloat16 %g %g %g %g\n", __bfloat162float(t.bfloats[0]), __bfloat162float(t.bfloats[1]),
         __low2float(t.bfloat_pair), __high2float(t.bfloat_pair));
  printf("short %d %d\nlong long %llx %llx %llx\n", t.swapped[0], t.swapped[1], t.bits[0], t.bits[1],
         t.bits[2]);
  printf("vectors %g %g %g %g %g %g\n", t.two.x, t.two.y, t.four.x, t.four.y, t.four.z, t.four.w);
  for (const unsigned value : t.spaces)
    printf("spaces %u\n", value);
  try_hints<char>("char");
  try_hints<short>("short");
  try_hints<int>("int");
  try_hints<long>("long");
  try_hints<float>("float");
  try_hints<double>("double");
  try_hints<char2>("char2");
  try_hints<uchar4>("uchar4");
  try_hints<short4>("short4");
  try_hints<int2>("int2");
  try_hints<float4>("float4");
  try_hints<double2>("double2");
  try_hints<__half>("half");
  try_hints<__half2>("half2");
  try_hints<__nv_bfloat16>("bfloat16");
  try_hints<__nv_bfloat162>("bfloat162");
  printf("host %u %lld %d %d\n", umin(3u, -1), llmax(-1, 2), __vimax3_s32(1, 5, 2),
         __half2int_rz(__float2half_rd(2.9999f)));
  return 0;
}
