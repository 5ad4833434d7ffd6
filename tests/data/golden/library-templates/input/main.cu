#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/system/cuda/execution_policy.h>

// The program's own function, which has a name of CUB's.
template <class T> __device__ T WarpReduce(T value) {
  __shared__ typename ::cub::WarpReduce<T>::TempStorage storage;
  return ::cub::WarpReduce<T>(storage).Sum(value);
}

// For a block of 32 threads, which is half a wavefront.
__global__ void sumTile(const int *in, int *out) {
  using Load = cub::BlockLoad<int, 32, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  __shared__ Load::TempStorage storage;
  int pair[2];
  Load(storage).Load(in, pair);
  const int sum = WarpReduce<int>(pair[0] + pair[1]);
  if (threadIdx.x == 0)
    *out = sum;
}

__global__ void clearTile(int *out) {
  using namespace cub;
  using Store = BlockStore<int, 32, 2, BLOCK_STORE_WARP_TRANSPOSE>;
  __shared__ Store::TempStorage storage;
  int pair[2] = {};
  Store(storage).Store(out, pair);
}

int main() {
  cudaStream_t stream;
  CubDebugExit(cudaStreamCreate(&stream));
  thrust::device_vector<int> values(CUB_MAX(CUB_PTX_WARP_THREADS, 100)), sum(1);
  thrust::sequence(thrust::cuda::par.on(stream), values.begin(), values.end());

  size_t bytes = 0;
  const int *in = thrust::raw_pointer_cast(values.data());
  int *out = thrust::raw_pointer_cast(sum.data());
#if CUB_VERSION >= 200000
  cub::DeviceReduce::Sum(nullptr, bytes, in, out, 100, stream);
#endif
  thrust::device_vector<char> scratch(bytes);
  cub::DeviceReduce::Sum(thrust::raw_pointer_cast(scratch.data()), bytes, in, out, 100, stream);
  cudaStreamSynchronize(stream);
  std::printf("all %d\n", int(sum[0]));
  sumTile<<<1, 32>>>(in, out);
  std::printf("tile %d\n", int(sum[0]));
  clearTile<<<1, 32>>>(thrust::raw_pointer_cast(values.data()));
  std::printf("cleared up to %d %d\n", int(values[63]), int(values[64]));
}
