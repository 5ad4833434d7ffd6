// Cooperative groups over seeded values: tiles, partitions, reductions, scans and a grid barrier.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;
constexpr int threads = 96, blocks = 8, kinds = 48;

__device__ unsigned mix(unsigned x) {
  x = (x ^ x >> 16) * 0x45d9f3bu;
  return x ^ x >> 16;
}

struct Notes {
  unsigned *next, id;
  __device__ void operator()(unsigned result) { atomicAdd(next++, mix(result + id * 77)); }
};

template <class Group> __device__ void exerciseLanes(const Group &group, unsigned value, Notes &note) {
  note(group.size() * 100 + group.thread_rank());
  note(group.shfl(value, group.size() - 1) + group.shfl_up(value, 1) + 3 * group.shfl_down(value, 2));
  note(group.ballot(value & 64) + group.any(value % 7 == 0) + 2 * group.all(value % 7 != 0));
  note(group.match_any(value >> 30));
  note(cg::reduce(group, value, cg::plus<unsigned>()) + cg::reduce(group, value, cg::less<unsigned>()));
  note(cg::inclusive_scan(group, value, cg::bit_xor<unsigned>()) + 5 * cg::exclusive_scan(group, value));
}

__device__ unsigned rankIn(cg::thread_group group) {
  group.sync();
  return group.thread_rank() * 1000 + group.size();
}

__global__ void exercise(unsigned *sums, unsigned *board) {
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  const unsigned id = grid.thread_rank(), value = mix(mix(id + 1));
  Notes note{sums, id};
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto quad = cg::tiled_partition<4>(warp);
  exerciseLanes(warp, value, note);
  exerciseLanes(quad, value, note);
  exerciseLanes(cg::binary_partition(warp, value % 3 == 0), value, note);
  exerciseLanes(cg::labeled_partition(warp, value % 5), value, note);
  note(warp.meta_group_rank() + 10 * warp.meta_group_size() + 100 * quad.meta_group_rank() + 1000 * quad.meta_group_size());
  note(quad.shfl_xor(value, 3));
  note(rankIn(block) + rankIn(cg::tiled_partition(block, 8)));
  board[id] = value;
  grid.sync();
  note(board[(id + 500) % grid.size()]);
  warp.sync();
  if (value % 4 != 0)
    exerciseLanes(cg::coalesced_threads(), value, note);
}

int main() {
  unsigned *sums, *board;
  cudaMallocManaged(&sums, kinds * sizeof *sums);
  cudaMalloc(&board, threads * blocks * sizeof *board);
  cudaMemset(sums, 0, kinds * sizeof *sums);
  void *arguments[] = {&sums, &board};
  cudaLaunchCooperativeKernel(exercise, blocks, threads, arguments);
  if (cudaDeviceSynchronize() != cudaSuccess)
    return 1;
  for (int kind = 0; kind < 34; ++kind)
    std::printf("%d %08x\n", kind, sums[kind]);
}
