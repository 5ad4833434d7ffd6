/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX's instructions for warps of 32 lanes.
 */
#ifndef HIPSHIFT_PTX_WARPS_H
#define HIPSHIFT_PTX_WARPS_H

#include "ptx_integers.h"

namespace hipshift {
namespace ptx {

HIPSHIFT_PTX uint32_t warpid() { return thread_in_block() / warp_size; }
HIPSHIFT_PTX uint32_t lanemask_eq() { return 1u << lane_id(); }
HIPSHIFT_PTX uint32_t lanemask_lt() { return lanemask_eq() - 1; }
HIPSHIFT_PTX uint32_t lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPSHIFT_PTX uint32_t lanemask_gt() { return ~lanemask_le(); }
HIPSHIFT_PTX uint32_t lanemask_ge() { return ~lanemask_lt(); }

/* The lane that a shuffle reads, or -1 if it is out of range. `control` has the lane bits that select a
 * segment in its second byte, and the segment's last lane (for "up", its first) in its lowest. */
HIPSHIFT_PTX int in_segment(uint32_t lane, uint32_t control) {
  return ((lane_id() & control >> 8) | (lane & ~(control >> 8))) & 31;
}
HIPSHIFT_PTX int up_to_limit(int lane, uint32_t control) {
  return lane <= in_segment(control, control) ? lane : -1;
}
HIPSHIFT_PTX int lane_up(uint32_t step, uint32_t control) {
  const int lane = int(lane_id()) - int(step & 31);
  return lane >= in_segment(control, control) ? lane : -1;
}
HIPSHIFT_PTX int lane_down(uint32_t step, uint32_t control) {
  return up_to_limit(lane_id() + (step & 31), control);
}
HIPSHIFT_PTX int lane_bfly(uint32_t flip, uint32_t control) {
  return up_to_limit(lane_id() ^ (flip & 31), control);
}
HIPSHIFT_PTX int lane_idx(uint32_t lane, uint32_t control) {
  return up_to_limit(in_segment(lane, control), control);
}
HIPSHIFT_PTX uint32_t shfl(uint32_t a, int lane, uint32_t mask) {
  return shfl_sync(mask, a, lane < 0 ? lane_id() : lane);
}

template <class T> HIPSHIFT_PTX uint32_t match_any(T a, uint32_t mask) { return match_any_sync(mask, a); }
template <class T> HIPSHIFT_PTX uint32_t match_all(T a, uint32_t mask) {
  int all;
  return match_all_sync(mask, a, &all);
}
template <class T> HIPSHIFT_PTX T redux_add(T a, uint32_t mask) { return reduce_add_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_min(T a, uint32_t mask) { return reduce_min_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_max(T a, uint32_t mask) { return reduce_max_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_and(T a, uint32_t mask) { return reduce_and_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_or(T a, uint32_t mask) { return reduce_or_sync(mask, a); }
template <class T> HIPSHIFT_PTX T redux_xor(T a, uint32_t mask) { return reduce_xor_sync(mask, a); }

/* In nanoseconds, taking the wall clock to tick at 100 MHz. */
HIPSHIFT_PTX uint64_t globaltimer() { return 10 * uint64_t(wall_clock64()); }
/* PTX allows any sleep from none to twice the request. */
HIPSHIFT_PTX void nanosleep(uint32_t) { __builtin_amdgcn_s_sleep(1); }

} // namespace ptx
} // namespace hipshift

#endif
