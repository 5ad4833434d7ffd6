// Floating-point arrays, with pitched, three-dimensional and symbol copies.
#include "../planted.h"

#include <cuda_fp16.h>

constexpr int count = 1000, block = 256, blocks = 4, width = 37, height = 12, depth = 5;

__device__ double energy[blocks];

__global__ void wave(float *signal) {
  const int index = blockIdx.x * block + threadIdx.x;
  if (index < count - fault(1))
    signal[index] = (fault(2) ? 3.1416f * 1.001f : 3.1416f) * sinf(0.01f * index) - 0.3f * cosf(0.2f * index);
}

__global__ void smooth(const float *before, float *after) {
  __shared__ float tile[block];
  const int index = blockIdx.x * block + threadIdx.x;
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = index < count ? before[index] : 0;
  if (!fault(3))
    __syncthreads();
  if (index < count)
    after[index] = 0.7f * tile[threadIdx.x] + 0.3f * tile[(threadIdx.x + 128 + fault(4)) % block];
}

template <class Real> __global__ void harmonic(Real *terms) {
  const int index = blockIdx.x * block + threadIdx.x;
  if (index < count)
    terms[index] = fault(5) ? Real(1.0f / (index + 3)) : fault(6) && index == 700 ? sqrt(Real(-1)) : Real(1) / (index + 3);
}

__global__ void total(const double *terms) {
  double sum = 0;
  for (int index = blockIdx.x; index < count - (fault(7) ? 1 : 0); index += blocks)
    sum += terms[index] * terms[index];
  energy[blockIdx.x] = sum;
}

extern "C" __global__ void plane(float *image, size_t pitch) {
  float *row = (float *)((char *)image + blockIdx.x * pitch);
  row[threadIdx.x] = fault(8) && blockIdx.x == 7 && threadIdx.x == 36 ? 0 : 1.5f * blockIdx.x + threadIdx.x;
}

__global__ void solid(float *volume, size_t pitch) {
  float *row = (float *)((char *)volume + (blockIdx.y * height + blockIdx.x) * pitch);
  row[threadIdx.x] = threadIdx.x + 100 * blockIdx.x + 1e4f * (fault(9) && blockIdx.y == 3 ? 2 : blockIdx.y);
}

__global__ void narrow(const float *values, __half *halves, float4 *quads) {
  const float value = values[threadIdx.x];
  halves[threadIdx.x] = __float2half(fault(10) ? value * 1.01f : value);
  quads[threadIdx.x] = make_float4(value, 2 * value, fault(11) ? -value : value + 1, 1);
}

int main() {
  plant();
  float *signal = onDevice<float>(count + 24), *smoothed = onDevice<float>(count);
  wave<<<blocks, block>>>(signal);
  smooth<<<hostFault(12) ? count / block : blocks, block>>>(signal, smoothed);
  // The end of `signal` is never written.
  fetched(signal, count + 24);
  fetched(smoothed, count);

  double *terms = onDevice<double>(count), sums[blocks];
  harmonic<<<blocks, block>>>(terms);
  fetched(terms, count);
  total<<<blocks, 1>>>(terms);
  check(cudaMemcpyFromSymbol(sums, energy, sizeof sums));

  float *image = nullptr;
  size_t pitch = 0;
  std::vector<float> rows(width * height * depth);
  check(cudaMallocPitch(&image, &pitch, width * sizeof(float), height));
  plane<<<height, width>>>(image, pitch);
  check(cudaMemcpy2D(rows.data(), width * sizeof(float), image, pitch, width * sizeof(float), height, cudaMemcpyDeviceToHost));
  fetched((char *)image, pitch * height);

  cudaMemcpy3DParms copy = {};
  check(cudaMalloc3D(&copy.srcPtr, make_cudaExtent(width * sizeof(float), height, depth)));
  solid<<<dim3(height, depth), width>>>((float *)copy.srcPtr.ptr, copy.srcPtr.pitch);
  copy.srcPos = make_cudaPos(4 * sizeof(float), 2, 1);
  copy.dstPtr = make_cudaPitchedPtr(rows.data(), width * sizeof(float), width, height);
  copy.extent = make_cudaExtent(20 * sizeof(float), 6, 3);
  copy.kind = cudaMemcpyDeviceToHost;
  check(cudaMemcpy3D(&copy));

  __half *halves = onDevice<__half>(block);
  float4 *quads = onDevice<float4>(block);
  narrow<<<1, block>>>(smoothed, halves, quads);
  fetched(halves, block);
  fetched(quads, block);
  std::puts("done");
}
