/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What PyTorch offers kernels for working with warps, for warps of 32 lanes. On ROCm its own versions work on
 * whole wavefronts.
 */
#ifndef HIPSHIFT_PYTORCH_H
#define HIPSHIFT_PYTORCH_H

#include "warp.h"

#include <limits>

#define HIPSHIFT_WARP_SIZE 32

#ifdef __HIPCC__
namespace hipshift {
namespace aten {

HIPSHIFT_WARP_FUNCTION unsigned ACTIVE_MASK() { return activemask(); }
HIPSHIFT_WARP_FUNCTION void WARP_SYNC(unsigned mask = ~0u) { syncwarp(mask); }
HIPSHIFT_WARP_FUNCTION unsigned WARP_BALLOT(int vote, unsigned mask = ~0u) { return ballot_sync(mask, vote); }

#define HIPSHIFT_ATEN_SHUFFLE(name, shuffle)                                                                 \
  template <class T>                                                                                         \
  HIPSHIFT_WARP_FUNCTION T name(T value, int selector, int width = warp_size, unsigned mask = ~0u) {         \
    return shuffle(mask, value, selector, width);                                                            \
  }
HIPSHIFT_ATEN_SHUFFLE(WARP_SHFL, shfl_sync)
HIPSHIFT_ATEN_SHUFFLE(WARP_SHFL_UP, shfl_up_sync)
HIPSHIFT_ATEN_SHUFFLE(WARP_SHFL_DOWN, shfl_down_sync)
HIPSHIFT_ATEN_SHUFFLE(WARP_SHFL_XOR, shfl_xor_sync)
#undef HIPSHIFT_ATEN_SHUFFLE

/* Which of a block's dimensions count its threads. */
template <int dimensions> struct block_shape {
  static HIPSHIFT_WARP_FUNCTION int Tid() {
    return threadIdx.x + (dimensions > 1 ? threadIdx.y * blockDim.x : 0);
  }
  static HIPSHIFT_WARP_FUNCTION int Warps() {
    return blockDim.x * (dimensions > 1 ? blockDim.y : 1) / warp_size;
  }
};
typedef block_shape<1> Block1D;
typedef block_shape<2> Block2D;

struct shuffling {
  template <class T> HIPSHIFT_WARP_FUNCTION T warp_shfl_down(T value, int step) const {
    return aten::WARP_SHFL_DOWN(value, step);
  }
};
struct summing : shuffling {
  template <class T> HIPSHIFT_WARP_FUNCTION T combine(T a, T b) const { return a += b; }
};
/* A NaN wins. */
struct maximising : shuffling {
  template <class T> HIPSHIFT_WARP_FUNCTION T combine(T a, T b) const { return b != b || a < b ? b : a; }
};

/* The first lane, or the block's first thread, gets the result. */
template <class T, class Reduction> HIPSHIFT_WARP_FUNCTION T WarpReduce(T value, const Reduction &reduction) {
#pragma unroll
  for (int step = warp_size / 2; step != 0; step /= 2)
    value = reduction.combine(value, reduction.warp_shfl_down(value, step));
  return value;
}
template <class T> HIPSHIFT_WARP_FUNCTION T WarpReduceSum(T value) {
  return aten::WarpReduce(value, summing());
}
template <class T> HIPSHIFT_WARP_FUNCTION T WarpReduceMax(T value) {
  return aten::WarpReduce(value, maximising());
}

template <class T, class Reduction, class Block = Block1D>
HIPSHIFT_WARP_FUNCTION T BlockReduce(T value, const Reduction &reduction, const T &neutral, T *by_warp) {
  const int thread = Block::Tid();
  const T of_warp = aten::WarpReduce(value, reduction);
  /* An earlier call may still be reading. */
  __syncthreads();
  if (thread % warp_size == 0)
    by_warp[thread / warp_size] = of_warp;
  __syncthreads();
  if (thread >= warp_size)
    return neutral;
  return aten::WarpReduce(thread < Block::Warps() ? by_warp[thread] : neutral, reduction);
}
template <class T, class Block = Block1D> HIPSHIFT_WARP_FUNCTION T BlockReduceSum(T value, T *by_warp) {
  return aten::BlockReduce<T, summing, Block>(value, summing(), T(0), by_warp);
}
template <class T, class Block = Block1D> HIPSHIFT_WARP_FUNCTION T BlockReduceMax(T value, T *by_warp) {
  return aten::BlockReduce<T, maximising, Block>(value, maximising(), std::numeric_limits<T>::lowest(),
                                                 by_warp);
}

} // namespace aten
} // namespace hipshift
#endif

#endif
