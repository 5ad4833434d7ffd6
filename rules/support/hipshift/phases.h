/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * A barrier in one word of memory, at which threads arrive and later wait. It is behind cuda::barrier, PTX's
 * mbarrier and its named barriers. A lane that waits holds up its whole wavefront; hipshift checks that none
 * of the lanes that it waits for is there.
 */
#ifndef HIPSHIFT_PHASES_H
#define HIPSHIFT_PHASES_H

#include "intrinsics.h"

#ifndef __HIP_PLATFORM_NVIDIA__

#include <stdint.h>

namespace hipshift {

/* The lower half counts the arrivals that are still due, the upper one those of a whole phase, and the
 * highest bit tells one phase from the next. `Scope` is HIP's. */
template <int Scope> struct phases {
  uint64_t word;

  struct nothing {
    HIPSHIFT_INTRINSIC void operator()() const {}
  };

  static constexpr uint64_t expecting(uint32_t count) { return uint64_t(count) << 32 | count; }
  static constexpr uint32_t due_in(uint64_t state) { return uint32_t(state); }

  /* Gives the word as it was. The last to arrive calls `complete` before the others go on. */
  template <class Complete = nothing>
  HIPSHIFT_INTRINSIC uint64_t arrive(uint32_t count = 1, bool leaves = false,
                                     Complete &&complete = Complete()) {
    const uint64_t taken = leaves ? expecting(count) : count, before = add(-taken);
    if (due_in(before) == count) {
      complete();
      add(((before - taken) >> 32 & 0x7fffffff) | 1ull << 63);
    }
#ifdef __HIP_DEVICE_COMPILE__
    // Without this, the other lanes could start to wait before that one has ended the phase.
    __builtin_amdgcn_wave_barrier();
#endif
    return before;
  }

  HIPSHIFT_INTRINSIC bool has_ended(bool parity) const {
#ifdef __HIP_DEVICE_COMPILE__
    return __hip_atomic_load(&word, __ATOMIC_ACQUIRE, Scope) >> 63 != parity;
#else
    return __atomic_load_n(&word, __ATOMIC_ACQUIRE) >> 63 != parity;
#endif
  }

  HIPSHIFT_INTRINSIC void wait(bool parity) const {
    while (!has_ended(parity)) {
#ifdef __HIP_DEVICE_COMPILE__
      __builtin_amdgcn_s_sleep(1);
#endif
    }
  }

  HIPSHIFT_INTRINSIC uint64_t add(uint64_t amount) {
#ifdef __HIP_DEVICE_COMPILE__
    return __hip_atomic_fetch_add(&word, amount, __ATOMIC_ACQ_REL, Scope);
#else
    return __atomic_fetch_add(&word, amount, __ATOMIC_ACQ_REL);
#endif
  }
};

/* HIP's number for a block, which only its own compilers define. */
typedef phases<3> block_phases;

} // namespace hipshift

#endif

#endif
