#include "hipshift/bfloat16.h"
#include "hipshift/driver.h"
#include "hipshift/half.h"
#include "hipshift/texture_functions.h"
#include "hipshift/warp.h"
#include <hip/hip_runtime.h>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

static void fail(hipError_t) {}
static void failDriver(hipError_t) {}
template <class Status> void check(Status status) { fail(status); }

template <class T> __device__ T operator*(T a, T b) { return {a.x * b.y, a.y * b.x}; }

struct Cell { __device__ Cell() { __threadfence(); } };

__global__ void wait(int *lock, volatile int *serving, float2 *z) {
  __shared__ Cell first, second;
  const int ticket = atomicAdd(lock + 1, 1);
  while (*serving != ticket);
  return hipshift::one_lane_at_a_time([&]() -> void { while (atomicCAS(lock, 0, 1) != 0);
  if (ticket > 3)
    return;
  z[0] = z[1] * z[2];
  atomicExch(lock, 0); });
}

void launch(hipDeviceptr_t memory, int bytes) {
  hipModule_t module;
  check(hipModuleLoad(&module, "kernels.ptx"));
  check(hipMemsetD8(HIPSHIFT_BYTES(memory) + 4, 0, 4));
  check(hipFuncSetAttribute((const void *)wait, hipFuncAttributeMaxDynamicSharedMemorySize, 96 * 1024));
  check(hipFuncSetAttribute((const void *)wait, hipFuncAttributeMaxDynamicSharedMemorySize, bytes));
  check(hipFuncSetAttribute((const void *)wait, hipFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024));
}

__device__ bool ordered(__half a, __half b, __hip_bfloat162 c) { return a < b && a <= b && c > c; }
__device__ float sample(hipTextureObject_t image) { return hipshift::tex2D<float>(image, 0, 0); }
