/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's cooperative groups, with warps of 32 lanes on every GPU. On NVIDIA they are the real ones.
 * Clusters and multi-device grids are not here.
 */
#ifndef HIPSHIFT_GROUPS_H
#define HIPSHIFT_GROUPS_H

#include "warp.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__HIPCC__)

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace hipshift {
namespace cooperative_groups = ::cooperative_groups;
}

#elif defined(__HIPCC__)

#include <type_traits>

namespace hipshift {
namespace cooperative_groups {

#define HIPSHIFT_GROUP __device__ __forceinline__

/* The hardware has a barrier only for a whole block, so the warps of a tile meet at a counter. */
HIPSHIFT_GROUP void meet_at(unsigned *counter, unsigned warps) {
  __threadfence_block();
  const unsigned arrived = shfl_sync(~0u, lane_id() == 0 ? atomicAdd(counter, 1u) : 0u, 0);
  const unsigned complete = (arrived / warps + 1) * warps;
  while (static_cast<int>(__hip_atomic_load(counter, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP) -
                          complete) < 0)
    __builtin_amdgcn_s_sleep(1);
}

/* Any group. The others convert to it. */
class thread_group {
public:
  enum class scope { lanes, block, grid, warps };

  HIPSHIFT_GROUP thread_group(scope within, unsigned long long count, unsigned long long rank,
                              unsigned mask = 0, unsigned *counter = nullptr)
      : within_(within), count_(count), rank_(rank), mask_(mask), counter_(counter) {}

  HIPSHIFT_GROUP unsigned long long size() const { return count_; }
  HIPSHIFT_GROUP unsigned long long num_threads() const { return count_; }
  HIPSHIFT_GROUP unsigned long long thread_rank() const { return rank_; }
  HIPSHIFT_GROUP void sync() const {
    if (within_ == scope::lanes)
      syncwarp();
    else if (within_ == scope::block)
      __syncthreads();
    else if (within_ == scope::warps)
      meet_at(counter_, count_ / warp_size);
    else
      __ockl_grid_sync();
  }
  /* The group's lanes; for a larger group, those of the caller's warp. */
  HIPSHIFT_GROUP unsigned lanes() const { return within_ == scope::lanes ? mask_ : ~0u; }

private:
  scope within_;
  unsigned long long count_, rank_;
  unsigned mask_;
  unsigned *counter_;
};

class thread_block : public thread_group {
public:
  HIPSHIFT_GROUP thread_block() : thread_group(scope::block, size(), thread_rank()) {}
  static HIPSHIFT_GROUP void sync() { __syncthreads(); }
  static HIPSHIFT_GROUP unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static HIPSHIFT_GROUP unsigned num_threads() { return size(); }
  static HIPSHIFT_GROUP unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  static HIPSHIFT_GROUP dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static HIPSHIFT_GROUP dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static HIPSHIFT_GROUP dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static HIPSHIFT_GROUP dim3 group_dim() { return dim_threads(); }
};

class grid_group : public thread_group {
public:
  HIPSHIFT_GROUP grid_group()
      : thread_group(scope::grid, num_blocks() * thread_block::size(),
                     block_rank() * thread_block::size() + thread_block::thread_rank()) {}
  static HIPSHIFT_GROUP bool is_valid() { return __ockl_grid_is_valid(); }
  static HIPSHIFT_GROUP void sync() { __ockl_grid_sync(); }
  static HIPSHIFT_GROUP unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static HIPSHIFT_GROUP unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static HIPSHIFT_GROUP dim3 block_index() { return thread_block::group_index(); }
  static HIPSHIFT_GROUP dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static HIPSHIFT_GROUP dim3 group_dim() { return dim_blocks(); }
};

/* Some lanes of one warp, ranked in the order of their lane numbers. */
class coalesced_group : public thread_group {
public:
  HIPSHIFT_GROUP explicit coalesced_group(unsigned mask, unsigned meta_rank = 0, unsigned meta_size = 1)
      : thread_group(scope::lanes, __popc(mask), __popc(mask & ((1u << lane_id()) - 1)), mask),
        meta_rank_(meta_rank), meta_size_(meta_size) {}

  HIPSHIFT_GROUP unsigned size() const { return thread_group::size(); }
  HIPSHIFT_GROUP unsigned num_threads() const { return size(); }
  HIPSHIFT_GROUP unsigned thread_rank() const { return thread_group::thread_rank(); }
  HIPSHIFT_GROUP unsigned meta_group_rank() const { return meta_rank_; }
  HIPSHIFT_GROUP unsigned meta_group_size() const { return meta_size_; }
  HIPSHIFT_GROUP void sync() const { syncwarp(); }

  template <class T> HIPSHIFT_GROUP T shfl(T value, unsigned rank) const {
    return read_wave_lane(value, (wave_lane() & 32) + lane_of(rank % size()));
  }
  template <class T> HIPSHIFT_GROUP T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T> HIPSHIFT_GROUP T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }
  HIPSHIFT_GROUP int any(int vote) const { return any_sync(lanes(), vote); }
  HIPSHIFT_GROUP int all(int vote) const { return all_sync(lanes(), vote); }
  HIPSHIFT_GROUP unsigned ballot(int vote) const { return by_rank(ballot_sync(lanes(), vote)); }
  template <class T> HIPSHIFT_GROUP unsigned match_any(T value) const {
    return by_rank(match_any_sync(lanes(), value));
  }
  template <class T> HIPSHIFT_GROUP unsigned match_all(T value, int &same) const {
    return by_rank(match_all_sync(lanes(), value, &same));
  }

  /* The group's lanes from a rank on. */
  HIPSHIFT_GROUP unsigned lanes_from(unsigned rank) const {
    unsigned left = lanes();
    for (; rank > 0 && left != 0; --rank)
      left &= left - 1;
    return left;
  }

private:
  HIPSHIFT_GROUP unsigned lane_of(unsigned rank) const { return __builtin_ctz(lanes_from(rank)); }
  HIPSHIFT_GROUP unsigned by_rank(unsigned by_lane) const {
    unsigned packed = 0;
    for (unsigned left = lanes(), rank = 0; left != 0; left &= left - 1, ++rank)
      packed |= (by_lane >> __builtin_ctz(left) & 1) << rank;
    return packed;
  }

  unsigned meta_rank_, meta_size_;
};

/* A tile's lanes are adjacent, so it needs none of the searching above. */
template <unsigned Size> class warp_tile : public coalesced_group {
  static HIPSHIFT_GROUP unsigned first_lane() { return lane_id() & ~(Size - 1); }

public:
  HIPSHIFT_GROUP warp_tile(unsigned meta_rank, unsigned meta_size)
      : coalesced_group(~0u >> (warp_size - Size) << first_lane(), meta_rank, meta_size) {}

  static HIPSHIFT_GROUP constexpr unsigned size() { return Size; }
  static HIPSHIFT_GROUP constexpr unsigned num_threads() { return Size; }
  static HIPSHIFT_GROUP unsigned thread_rank() { return lane_id() % Size; }
  template <class T> HIPSHIFT_GROUP T shfl(T value, int rank) const {
    return shfl_sync(lanes(), value, rank, Size);
  }
  template <class T> HIPSHIFT_GROUP T shfl_up(T value, unsigned delta) const {
    return shfl_up_sync(lanes(), value, delta, Size);
  }
  template <class T> HIPSHIFT_GROUP T shfl_down(T value, unsigned delta) const {
    return shfl_down_sync(lanes(), value, delta, Size);
  }
  template <class T> HIPSHIFT_GROUP T shfl_xor(T value, unsigned bits) const {
    return shfl_xor_sync(lanes(), value, bits, Size);
  }
  HIPSHIFT_GROUP unsigned ballot(int vote) const { return ballot_sync(lanes(), vote) >> first_lane(); }
};

/* Shared memory for tiles of several warps. Only the kernels that use such tiles pay for it. */
struct tile_memory {
  /* One for each tile of each size, numbered like the nodes of a heap. */
  unsigned counters[32];
  /* One value for each warp. */
  alignas(8) unsigned char values[32][8];

  static HIPSHIFT_GROUP tile_memory &get() {
    __shared__ tile_memory memory;
    return memory;
  }
};

template <unsigned Size> class wide_tile : public thread_group {
public:
  HIPSHIFT_GROUP wide_tile(unsigned meta_rank, unsigned meta_size)
      : thread_group(scope::warps, Size, thread_rank(), 0,
                     &tile_memory::get().counters[(1024 + thread_block::thread_rank()) / Size]),
        meta_rank_(meta_rank), meta_size_(meta_size) {}

  static HIPSHIFT_GROUP constexpr unsigned size() { return Size; }
  static HIPSHIFT_GROUP constexpr unsigned num_threads() { return Size; }
  static HIPSHIFT_GROUP unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  HIPSHIFT_GROUP unsigned meta_group_rank() const { return meta_rank_; }
  HIPSHIFT_GROUP unsigned meta_group_size() const { return meta_size_; }

  /* Every thread must name the same rank. */
  template <class T> HIPSHIFT_GROUP T shfl(T value, unsigned rank) const {
    publish(shfl_sync(~0u, value, rank));
    value = published<T>(rank % Size / warp_size);
    sync();
    return value;
  }
  HIPSHIFT_GROUP int any(int vote) const {
    return fold(any_sync(~0u, vote), Size / warp_size, [](int a, int b) { return a | b; });
  }
  HIPSHIFT_GROUP int all(int vote) const { return !any(!vote); }

  /* Combines the values that the tile's first warps bring, or gives the first warp's if `warps` is 0. */
  template <class T, class Combine> HIPSHIFT_GROUP T fold(T of_warp, unsigned warps, Combine combine) const {
    publish(of_warp);
    T result = published<T>(0);
    for (unsigned warp = 1; warp < warps; ++warp)
      result = combine(result, published<T>(warp));
    sync();
    return result;
  }

private:
  template <class T> HIPSHIFT_GROUP void publish(T of_warp) const {
    static_assert(sizeof(T) <= 8, "a tile of several warps exchanges at most 8 bytes");
    if (lane_id() == 0)
      published<T>(thread_rank() / warp_size) = of_warp;
    sync();
  }
  template <class T> static HIPSHIFT_GROUP T &published(unsigned warp) {
    return *reinterpret_cast<T *>(
        tile_memory::get().values[(thread_block::thread_rank() - thread_rank()) / warp_size + warp]);
  }

  unsigned meta_rank_, meta_size_;
};

template <unsigned Size>
using tile_of = typename std::conditional<(Size > warp_size), wide_tile<Size>, warp_tile<Size>>::type;

template <unsigned Size, class Parent = void> class thread_block_tile : public tile_of<Size> {
  static_assert(Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two, up to 1024");

public:
  HIPSHIFT_GROUP thread_block_tile(unsigned meta_rank, unsigned meta_size)
      : tile_of<Size>(meta_rank, meta_size) {}
  template <class Other>
  HIPSHIFT_GROUP thread_block_tile(const thread_block_tile<Size, Other> &other) : tile_of<Size>(other) {}
};

/* The tiles bring their own memory. */
template <unsigned BlockSize = 1024> struct block_tile_memory {};

HIPSHIFT_GROUP thread_block this_thread_block() { return thread_block(); }
template <unsigned BlockSize> HIPSHIFT_GROUP thread_block this_thread_block(block_tile_memory<BlockSize> &) {
  return thread_block();
}
HIPSHIFT_GROUP grid_group this_grid() { return grid_group(); }
HIPSHIFT_GROUP coalesced_group coalesced_threads() { return coalesced_group(activemask()); }
HIPSHIFT_GROUP thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(thread_block::thread_rank(), thread_block::size());
}
template <class Group> HIPSHIFT_GROUP void sync(const Group &group) { group.sync(); }
template <class Group> HIPSHIFT_GROUP void synchronize(const Group &group) { group.sync(); }
template <class Group> HIPSHIFT_GROUP auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group> HIPSHIFT_GROUP auto group_size(const Group &group) -> decltype(group.size()) {
  return group.size();
}

template <unsigned Size, class Parent>
HIPSHIFT_GROUP thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  if (Size > warp_size && std::is_same<Parent, thread_block>::value) {
    __syncthreads();
    if (thread_block::thread_rank() < 32)
      tile_memory::get().counters[thread_block::thread_rank()] = 0;
    __syncthreads();
  }
  return thread_block_tile<Size, Parent>(parent.thread_rank() / Size, (parent.size() + Size - 1) / Size);
}

HIPSHIFT_GROUP coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
  const coalesced_group in_warp(parent.lanes());
  const unsigned first = in_warp.thread_rank() / size * size;
  return coalesced_group(in_warp.lanes_from(first) & ~in_warp.lanes_from(first + size),
                         parent.thread_rank() / size, (parent.size() + size - 1) / size);
}

template <class Label>
HIPSHIFT_GROUP coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
  const unsigned members = match_any_sync(parent.lanes(), label);
  const unsigned first = __builtin_ctz(members);
  const unsigned leaders = ballot_sync(parent.lanes(), lane_id() == first);
  return coalesced_group(members, __popc(leaders & ((1u << first) - 1)), __popc(leaders));
}

HIPSHIFT_GROUP coalesced_group binary_partition(const coalesced_group &parent, bool side) {
  const unsigned ones = ballot_sync(parent.lanes(), side);
  const bool is_split = ones != 0 && ones != parent.lanes();
  return coalesced_group(side ? ones : parent.lanes() & ~ones, is_split && side, is_split ? 2 : 1);
}

} // namespace cooperative_groups
} // namespace hipshift

#include "group_algorithms.h"

#undef HIPSHIFT_GROUP

#endif

#endif
