#include <cooperative_groups.h>
#include <cub/warp/warp_reduce.cuh>
#include <cstdio>

using namespace cooperative_groups;
struct Layout { int warpSize; };

__global__ void sums(int *out, Layout layout) {
  using Whole = cub::WarpReduce<int>;
  using Eighth = cub::WarpReduce<int, 8>;
  __shared__ Whole::TempStorage whole[2];
  __shared__ Eighth::TempStorage eighths[8];
  const int total = Whole(whole[threadIdx.x / warpSize]).Sum(threadIdx.x);
  const int part = Eighth(eighths[threadIdx.x / 8]).Sum(threadIdx.x);
  const unsigned odd = __ballot_sync(__activemask(), threadIdx.x & 1);
  if (tiled_partition<32>(this_thread_block()).meta_group_rank() == 1 && cub::LaneId() == 0)
    *out = total + part + __popc(odd) + layout.warpSize;
}

int main() {
  int *out, units = 0, version = 0;
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0);
  cudaRuntimeGetVersion(&version);
  cudaMallocManaged(&out, sizeof *out);
  sums<<<1, 2 * device.warpSize>>>(out, {1000});
  cudaDeviceSynchronize();
  std::printf("%d %d.%d %d\n", *out, device.major, device.minor, version / 1000);
}
