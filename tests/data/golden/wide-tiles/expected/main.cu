#include "hipshift/groups.h"
#include <hip/hip_runtime.h>
#include <hip/hip_runtime.h>
#include <hip/hip_runtime.h>
#include <cstdio>
namespace cg = hipshift::cooperative_groups;

template <unsigned Size> __global__ void check(int *wrong) {
  __shared__ cg::block_tile_memory<256> scratch;
  __shared__ int slots[256];
  auto tile = cg::tiled_partition<Size>(cg::this_thread_block(scratch));
  const int rank = tile.thread_rank(), first = threadIdx.x - rank, size = Size;
  // The tiles go round different numbers of times, so a barrier of the whole block would not do.
  for (int round = 0; round <= (int)tile.meta_group_rank(); ++round) {
    const int value = threadIdx.x + round, base = first + round;
    slots[threadIdx.x] = value;
    tile.sync();
    int bad = slots[first + size - 1 - rank] != base + size - 1 - rank;
    bad += cg::reduce(tile, value, cg::plus<int>()) != base * size + size * (size - 1) / 2;
    bad += cg::inclusive_scan(tile, value) != base * (rank + 1) + rank * (rank + 1) / 2;
    bad += cg::exclusive_scan(tile, value) != base * rank + rank * (rank - 1) / 2;
    bad += tile.shfl(value, 37) != base + 37;
    bad += !tile.any(rank == 40) || tile.all(rank != 40) || !tile.all(1);
    atomicAdd(wrong, bad);
    atomicAdd(wrong + 1, 1);
  }
}

int main() {
  int *wrong;
  hipMallocManaged(&wrong, 2 * sizeof(int));
  wrong[0] = wrong[1] = 0;
  check<64><<<1, 256>>>(wrong);
  check<128><<<1, 256>>>(wrong);
  hipDeviceSynchronize();
  printf("%d wrong of %d\n", wrong[0], wrong[1]);
}
