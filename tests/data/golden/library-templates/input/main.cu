#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/system/cuda/execution_policy.h>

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
  return sum[0] != 4950;
}
