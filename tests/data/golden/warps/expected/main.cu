#include "hipshift/device.h"
#include "hipshift/groups.h"
#include "hipshift/integers.h"
#include "hipshift/warp.h"
#include <hip/hip_runtime.h>
#include <hipcub/hipcub.hpp>
#include <cstdio>

using namespace hipshift::cooperative_groups;
struct Layout { int warpSize; };

__global__ void sums(int *out, Layout layout) {
  using Whole = hipcub::WarpReduce<int, 32>;
  using Eighth = hipcub::WarpReduce<int, 8>;
  __shared__ Whole::TempStorage whole[2];
  __shared__ Eighth::TempStorage eighths[8];
  const int total = Whole(whole[threadIdx.x / hipshift::warp_size]).Sum(threadIdx.x);
  const int part = Eighth(eighths[threadIdx.x / 8]).Sum(threadIdx.x);
  const unsigned odd = hipshift::ballot_sync(hipshift::activemask(), threadIdx.x & 1);
  if (tiled_partition<32>(this_thread_block()).meta_group_rank() == 1 && hipshift::lane_id() == 0)
    *out = total + part + hipshift::popc(odd) + layout.warpSize;
}

int main() {
  int *out, units = 0, version = 0;
  hipDeviceProp_t device;
  hipshiftGetDeviceProperties(&device, 0);
  hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, 0);
  hipshiftRuntimeGetVersion(&version);
  hipMallocManaged(&out, sizeof *out);
  sums<<<1, 2 * device.warpSize>>>(out, {1000});
  hipDeviceSynchronize();
  std::printf("%d %d.%d %d\n", *out, device.major, device.minor, version / 1000);
}
