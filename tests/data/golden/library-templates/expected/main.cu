#include <hip/hip_runtime.h>
#include "hipshift/cub.h"
#include "hipshift/library_levels.h"
#include <hipcub/hipcub.hpp>
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#include <thrust/system/hip/execution_policy.h>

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
  return sum[0] != 4950;
}
