/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX's mbarrier, and its barriers for part of a block.
 */
#ifndef HIPSHIFT_PTX_BARRIERS_H
#define HIPSHIFT_PTX_BARRIERS_H

#include "phases.h"
#include "ptx_memory.h"

namespace hipshift {
namespace ptx {

HIPSHIFT_PTX block_phases &mbarrier(char *address) { return *reinterpret_cast<block_phases *>(address); }
HIPSHIFT_PTX void mbarrier_init(char *address, uint32_t count) {
  mbarrier(address).word = block_phases::expecting(count);
}

/* The lower half of each counts the warps that have arrived, and the upper one the rounds. */
HIPSHIFT_PTX uint32_t *named_barriers() {
  __shared__ uint32_t words[16];
  return words;
}

HIPSHIFT_PTX void start_named_barriers() {
  if (thread_in_block() == 0)
    for (int id = 0; id < 16; ++id)
      named_barriers()[id] = 0;
  __syncthreads();
}

/* Gives the round. */
HIPSHIFT_PTX uint32_t named_barrier_arrive(uint32_t id, uint32_t threads) {
  uint32_t *const word = named_barriers() + id % 16, before = 0;
  const uint32_t warps = threads / warp_size, first = __builtin_ctz(activemask());
  syncwarp();
  if (lane_id() == first) {
    before = __hip_atomic_fetch_add(word, 1u, acq_rel, cta);
    if ((before & 0xffff) + 1 == warps)
      __hip_atomic_fetch_add(word, 0x10000 - warps, acq_rel, cta);
  }
  return shfl_sync(~0u, before, first) >> 16;
}

HIPSHIFT_PTX void named_barrier_sync(uint32_t id, uint32_t threads) {
  const uint32_t round = named_barrier_arrive(id, threads);
  while (__hip_atomic_load(named_barriers() + id % 16, acquire, cta) >> 16 == round)
    __builtin_amdgcn_s_sleep(1);
  syncwarp();
}

} // namespace ptx
} // namespace hipshift

#endif
