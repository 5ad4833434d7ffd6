#include "../check.h"
#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

#include <climits>
#include <cmath>
#include <numeric>

struct Entry { char tag; double weight; const int *target; };
__device__ int counter = 40;
__constant__ Entry entries[2] = {{'a', 1.5, &counter}, {'b', 2.5, nullptr}};
__managed__ int sharedWithHost = 5;

__device__ int twice(int x) { return 2 * x; }
__device__ int negate(int x) { return -x; }
__device__ int (*operations[2])(int) = {twice, negate};
__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__global__ void reverseAndSum(int *values) {
  __shared__ int reversed[200];
  extern __shared__ int sums[];
  const int t = threadIdx.y * blockDim.x + threadIdx.x;
  reversed[199 - t] = t;
  __syncthreads();
  sums[t] = reversed[t];
  for (int gap = 128; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap && t + gap < 200)
      sums[t] += sums[t + gap];
  }
  values[t] = t == 0 ? sums[0] : reversed[t];
}

__global__ void update(int *integers, float *single, double *wide, __half2 *halves) {
  atomicAdd(&integers[0], 1);
  atomicMax(&integers[1], (int)(blockIdx.x * blockDim.x + threadIdx.x));
  atomicInc((unsigned *)&integers[2], 6);
  atomicAdd(single, 0.5f);
  atomicMin(wide, -(double)threadIdx.x);
  if (threadIdx.x == 0)
    unsafeAtomicAdd(halves, __floats2half2_rn(1, 2));
}

__global__ void rotateThroughGrid(int *values, int rounds) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (int round = 0; round < rounds; ++round) {
    const int next = values[(grid.thread_rank() + blockDim.x) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = next;
    grid.sync();
  }
}

/// One thread of each wavefront takes a lock, which is safe.
__global__ void takeTurns(int *lock, volatile int *total) {
  if (threadIdx.x % warpSize != 0)
    return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *total = *total + 1;
  __threadfence();
  atomicExch(lock, 0);
}

void checkSharedMemoryAndAtomics() {
  int *values = managed<int>(1024);
  reverseAndSum<<<1, dim3(20, 10), 200 * sizeof(int)>>>(values);
  OK(hipDeviceSynchronize());
  EXPECT(values[0] == 199 * 100 && values[1] == 198 && values[199] == 0);
  EXPECT(each(100, [](int t) { return __syncthreads_count(t % 3 == 0); })[99] == 34);

  int *integers = managed<int>(3);
  float *single = managed<float>(1);
  double *wide = managed<double>(1);
  __half2 *halves = managed<__half2>(1);
  update<<<50, 100>>>(integers, single, wide, halves);
  OK(hipDeviceSynchronize());
  EXPECT(integers[0] == 5000 && integers[1] == 4999 && integers[2] == 5000 % 7);
  EXPECT(*single == 2500 && *wide == -99 && __low2float(*halves) == 50 && __high2float(*halves) == 100);

  int *turns = managed<int>(2);
  hipDeviceProp_t device;
  OK(hipGetDeviceProperties(&device, 0));
  takeTurns<<<40, 256>>>(turns, turns + 1);
  OK(hipDeviceSynchronize());
  EXPECT(turns[1] == 40 * 256 / device.warpSize);

  // A volatile reduction relies on the wavefront's lockstep.
  EXPECT(each(32, [](int t) {
    __shared__ volatile int cells[48];
    cells[t] = t;
    for (int gap = 16; gap > 0; gap /= 2)
      if (t < 16)
        cells[t] = cells[t] + cells[t + gap];
    return (int)cells[0];
  })[0] == 496);

  std::iota(values, values + 1000, 0);
  int rounds = 3;
  void *arguments[] = {&values, &rounds};
  OK(hipLaunchCooperativeKernel((void *)rotateThroughGrid, 10, 100, arguments, 0, 0));
  OK(hipDeviceSynchronize());
  EXPECT(values[0] == 300 && values[999] == 299);
}

void checkVariablesAndCalls() {
  EXPECT(each(2, [](int t) { return entries[t].weight + entries[t].tag + *entries[0].target; })[1] == 2.5 + 'b' + 40);
  sharedWithHost += 1;
  each(1, [](int) { return sharedWithHost *= 2; });
  EXPECT(sharedWithHost == 12);
  EXPECT((each(2, [](int t) { return operations[t](21); }) == std::vector{42, -21}));
  EXPECT(each(16, [](int t) { return fibonacci(t); })[15] == 610);
  EXPECT(each(4, [](int t) {
    int *own = (int *)malloc((t + 1) * sizeof(int));
    own[t] = t * t;
    const int value = *(volatile int *)&own[t];
    free(own);
    return value;
  })[3] == 9);
}

void checkArithmetic() {
  const auto near = [](double got, double wanted, double tolerance) { return std::abs(got - wanted) <= tolerance * std::abs(wanted); };
  const auto singles = each(2, [](int t) { return t == 0 ? sinf(t + 1) + expf(t + 2) + powf(t + 3, 0.5f) : __fdividef(t, 3) + rsqrtf(t + 3); });
  EXPECT(near(singles[0], std::sin(1) + std::exp(2) + std::sqrt(3), 1e-6) && near(singles[1], 1.0 / 3 + 0.5, 1e-6));
  EXPECT(near(each(1, [](int t) { return sin(1e22 + t); })[0], std::sin(1e22), 1e-15));
  EXPECT(near(each(1, [](int t) { return cos(1e300 + t); })[0], std::cos(1e300), 1e-15));
  EXPECT(near(each(1, [](int t) { return erf(0.3 + t) + log(7.0 + t); })[0], std::erf(0.3) + std::log(7), 1e-15));
  // 2049 is no half and 257 no bfloat16; both round to even.
  EXPECT(each(1, [](int t) { return __half2float(__hadd(__float2half(2048 + t), __float2half(1))); })[0] == 2048);
  EXPECT(each(1, [](int t) { return __bfloat162float(__float2bfloat16(257 + t) * __float2bfloat16(3)); })[0] == 768);

  // What C++ leaves undefined and the hardware defines.
  EXPECT(each(34, [](int t) { return 1u << t; })[33] == 2);
  EXPECT((each(3, [](int t) { return (int)(t == 2 ? sqrtf(-t) : 1e20f * (1 - 2 * t)); }) == std::vector{INT_MAX, INT_MIN, 0}));
  EXPECT(each(2, [](int t) { return 7 / t; })[1] == 7);
  EXPECT(each(1, [](int t) { return __byte_perm(0x33221100 + t, 0x77665544, 0x7050) + __mul24(0x1000002 + t, 3); })[0] == 0x77005506);
}

int main() {
  checkSharedMemoryAndAtomics();
  checkVariablesAndCalls();
  checkArithmetic();
  each(2, [](int t) { return t == 1 ? printf("%s %05d %5.2f %c %*llx%%\n", "a string longer than one packet of seven words can hold, to be sure", -t, 3.14159, 'x', 12, 0xABCDEF012345ULL + t) : 0; });
  return finish();
}
