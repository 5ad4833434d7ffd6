#include <hip/hip_runtime.h>
#include "hipshift/cub.h"
#include "hipshift/library_levels.h"
#include <cstdio>
#include <hipcub/hipcub.hpp>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/system/hip/execution_policy.h>

// The program's own function, which has a name of CUB's.
template <class T> __device__ T WarpReduce(T value) {
  __shared__ typename ::hipcub::WarpReduce<T, 32>::TempStorage storage;
  return ::hipcub::WarpReduce<T, 32>(storage).Sum(value);
}

// For a block of 32 threads, which is half a wavefront.
__global__ void sumTile(const int *in, int *out) {
  using Load = hipcub::BlockLoad<int, 32, 2, hipcub::BLOCK_LOAD_TRANSPOSE>;
  __shared__ Load::TempStorage storage;
  int pair[2];
  Load(storage).Load(in, pair);
  const int sum = WarpReduce<int>(pair[0] + pair[1]);
  if (threadIdx.x == 0)
    *out = sum;
}

__global__ void clearTile(int *out) {
  using namespace hipcub;
  using Store = BlockStore<int, 32, 2, BLOCK_STORE_TRANSPOSE>;
  __shared__ Store::TempStorage storage;
  int pair[2] = {};
  Store(storage).Store(out, pair);
}

int main() {
  hipStream_t stream;
  HIPSHIFT_CUB_DEBUG_EXIT(hipStreamCreate(&stream));
  thrust::device_vector<int> values(HIPSHIFT_CUB_MAX(32, 100)), sum(1);
  thrust::sequence(thrust::hip::par.on(stream), values.begin(), values.end());

  size_t bytes = 0;
  const int *in = thrust::raw_pointer_cast(values.data());
  int *out = thrust::raw_pointer_cast(sum.data());
#if HIPSHIFT_CUB_VERSION >= 200000
  hipcub::DeviceReduce::Sum(nullptr, bytes, in, out, 100, stream);
#endif
  thrust::device_vector<char> scratch(bytes);
  hipcub::DeviceReduce::Sum(thrust::raw_pointer_cast(scratch.data()), bytes, in, out, 100, stream);
  hipStreamSynchronize(stream);
  std::printf("all %d\n", int(sum[0]));
  sumTile<<<1, 32>>>(in, out);
  std::printf("tile %d\n", int(sum[0]));
  clearTile<<<1, 32>>>(thrust::raw_pointer_cast(values.data()));
  std::printf("cleared up to %d %d\n", int(values[63]), int(values[64]));
}
