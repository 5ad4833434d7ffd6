/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What cuda::memcpy_async and the __pipeline_ and __mbarrier_ functions do on AMD. A copy is done at once,
 * which leaves nothing to wait for but the other threads.
 */
#ifndef HIPSHIFT_ASYNC_COPIES_H
#define HIPSHIFT_ASYNC_COPIES_H

#include "phases.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__HIPCC__)
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#elif !defined(__HIP_PLATFORM_NVIDIA__)

namespace hipshift {

/* The caller's part of a copy that `threads` make together. */
template <size_t Alignment>
HIPSHIFT_INTRINSIC void copy_share(void *to, const void *from, size_t bytes, size_t rank = 0,
                                   size_t threads = 1) {
  const size_t piece = Alignment < 16 ? Alignment : 16, whole = bytes / piece * piece;
  for (size_t at = rank * piece; at < whole; at += threads * piece)
    __builtin_memcpy(__builtin_assume_aligned(static_cast<char *>(to) + at, piece),
                     __builtin_assume_aligned(static_cast<const char *>(from) + at, piece), piece);
  for (size_t at = whole + rank; at < bytes; at += threads)
    static_cast<char *>(to)[at] = static_cast<const char *>(from)[at];
}

} // namespace hipshift

HIPSHIFT_INTRINSIC void __pipeline_memcpy_async(void *to, const void *from, size_t bytes, size_t zeros = 0) {
  hipshift::copy_share<4>(to, from, bytes - zeros);
  for (size_t at = bytes - zeros; at < bytes; ++at)
    static_cast<char *>(to)[at] = 0;
}
HIPSHIFT_INTRINSIC void __pipeline_commit() {}
HIPSHIFT_INTRINSIC void __pipeline_wait_prior(size_t) {}

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#define HIPSHIFT_PHASES reinterpret_cast<hipshift::block_phases *>(barrier)
HIPSHIFT_INTRINSIC void __pipeline_arrive_on(__mbarrier_t *) {}
HIPSHIFT_INTRINSIC uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }
HIPSHIFT_INTRINSIC void __mbarrier_init(__mbarrier_t *barrier, uint32_t count) {
  *barrier = hipshift::block_phases::expecting(count);
}
HIPSHIFT_INTRINSIC void __mbarrier_inval(__mbarrier_t *) {}
HIPSHIFT_INTRINSIC __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier) {
  return HIPSHIFT_PHASES->arrive();
}
HIPSHIFT_INTRINSIC __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier) {
  return HIPSHIFT_PHASES->arrive(1, true);
}
HIPSHIFT_INTRINSIC bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity) {
  return HIPSHIFT_PHASES->has_ended(parity);
}
HIPSHIFT_INTRINSIC bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token) {
  return HIPSHIFT_PHASES->has_ended(token >> 63);
}
HIPSHIFT_INTRINSIC bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity, uint32_t) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
HIPSHIFT_INTRINSIC bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token, uint32_t) {
  return __mbarrier_test_wait(barrier, token);
}
HIPSHIFT_INTRINSIC uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return hipshift::block_phases::due_in(token);
}
#undef HIPSHIFT_PHASES

#endif

#endif
