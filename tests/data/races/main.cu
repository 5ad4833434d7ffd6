// Pairs of kernels that are right, and that race for want of one thing. The argument names the case, and a second
// one leaves that thing out.
#include <cooperative_groups.h>
#include <cstdio>
#include <cstring>

__device__ int lock, arrivals;

__global__ void barrier(int *out, bool wrong) {
  __shared__ int tile[256];
  tile[threadIdx.x] = threadIdx.x; // barrier
  if (!wrong) __syncthreads();
  out[threadIdx.x] = tile[255 - threadIdx.x];
}

__global__ void bytes(int *out, bool wrong) {
  reinterpret_cast<char *>(out)[wrong ? threadIdx.x / 2 : threadIdx.x] = threadIdx.x; // bytes
}

__global__ void blocks(int *out, bool wrong) {
  if (threadIdx.x != 0) return;
  if (wrong) out[0] += 1; // blocks
  else atomicAdd(out + 1, 1);
}

__global__ void warp(int *out, bool wrong) {
  __shared__ int tile[32];
  tile[threadIdx.x] = threadIdx.x; // warp
  if (!wrong) __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 1];
}

__global__ void lastBlock(volatile int *out, bool wrong) {
  __shared__ bool isLast;
  out[blockIdx.x * 64 + threadIdx.x] = 1; // lastBlock
  if (!wrong) __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) isLast = atomicAdd(&arrivals, 1) == gridDim.x - 1;
  __syncthreads();
  if (isLast) out[512 + threadIdx.x] = out[63 - threadIdx.x];
}

// Only the first block lacks its fence, so this shows only when that block comes second.
__global__ void locked(volatile int *out, bool wrong) {
  while (atomicCAS(&lock, 0, 1) != 0) {}
  if (!wrong || blockIdx.x != 0) __threadfence();
  out[0] = out[0] + 1; // locked
  __threadfence();
  atomicExch(&lock, 0);
}

__global__ void grid(int *out, bool wrong) {
  out[blockIdx.x * 64 + threadIdx.x] = 1; // grid
  if (!wrong) cooperative_groups::this_grid().sync();
  out[512 + blockIdx.x * 64 + threadIdx.x] = out[(blockIdx.x ^ 1) * 64 + threadIdx.x];
}

__global__ void sameValue(int *out, bool wrong) {
  if (wrong || threadIdx.x == 0) out[0] = 7; // sameValue
}

__global__ void fresh(int *out, bool wrong) {
  __shared__ int tile[64];
  if (!wrong || threadIdx.x < 32) tile[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x]; // fresh
}

__global__ void streams(int *out, int first) {
  out[2 * threadIdx.x + first] += 1; // streams
}

__global__ void host(int *out) {
  out[threadIdx.x] = 1; // host
}

int main(int count, char **words) {
  bool wrong = count > 2;
  const auto is = [&](const char *name) { return std::strcmp(words[1], name) == 0; };
  int *out, results[1024];
  cudaMalloc(&out, sizeof results);
  cudaMemset(out, 0, sizeof results);
  if (is("barrier")) barrier<<<1, 256>>>(out, wrong);
  if (is("bytes")) bytes<<<1, 128>>>(out, wrong);
  if (is("blocks")) blocks<<<4, 64>>>(out, wrong);
  if (is("warp")) warp<<<1, 32>>>(out, wrong);
  if (is("lastBlock")) lastBlock<<<4, 64>>>(out, wrong);
  if (is("locked")) locked<<<2, 1>>>(out, wrong);
  void *arguments[] = {&out, &wrong};
  if (is("grid")) cudaLaunchCooperativeKernel((void *)grid, 4, 64, arguments);
  if (is("sameValue")) sameValue<<<1, 128>>>(out, wrong);
  if (is("fresh")) fresh<<<1, 64>>>(out, wrong);
  if (is("streams")) {
    cudaStream_t one, other;
    cudaStreamCreate(&one), cudaStreamCreate(&other);
    streams<<<1, 64, 0, one>>>(out, 0);
    streams<<<1, 64, 0, other>>>(out, wrong ? 0 : 1);
    cudaStreamDestroy(one);
  }
  if (is("host")) {
    int *managed;
    cudaMallocManaged(&managed, 64 * sizeof(int));
    host<<<1, 64>>>(managed);
    if (!wrong) cudaDeviceSynchronize();
    std::printf("%d\n", managed[5]);
  }
  return cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
}
