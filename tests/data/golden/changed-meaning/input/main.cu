#include <cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

static void fail(cudaError_t) {}
static void fail(CUresult) {}
template <class Status> void check(Status status) { fail(status); }

template <class T> __device__ T operator*(T a, T b) { return {a.x * b.y, a.y * b.x}; }

struct Cell { __device__ Cell() { __threadfence(); } };

__global__ void wait(int *lock, volatile int *serving, float2 *z) {
  __shared__ Cell first, second;
  const int ticket = atomicAdd(lock + 1, 1);
  while (*serving != ticket);
  while (atomicCAS(lock, 0, 1) != 0);
  if (ticket > 3)
    return;
  z[0] = z[1] * z[2];
  atomicExch(lock, 0);
}

void launch(CUdeviceptr memory, int bytes) {
  CUmodule module;
  check(cuModuleLoad(&module, "kernels.ptx"));
  check(cuMemsetD8(memory + 4, 0, 4));
  check(cudaFuncSetAttribute(wait, cudaFuncAttributeMaxDynamicSharedMemorySize, 96 * 1024));
  check(cudaFuncSetAttribute(wait, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  check(cudaFuncSetAttribute(wait, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024));
}

__device__ bool ordered(__half a, __half b, __nv_bfloat162 c) { return a < b && a <= b && c > c; }
__device__ float sample(cudaTextureObject_t image) { return tex2D<float>(image, 0, 0); }
