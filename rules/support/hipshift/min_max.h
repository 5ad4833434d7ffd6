/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's min and max, which take any two arithmetic types, on the host and on the device.
 */
#ifndef HIPSHIFT_MIN_MAX_H
#define HIPSHIFT_MIN_MAX_H

#include <hip/hip_runtime.h>

namespace hipshift {

/* As with fmin and fmax, a NaN loses to a number. */
template <class A, class B> __host__ __device__ inline auto min(A a, B b) -> decltype(a + b) {
  const decltype(a + b) x = a, y = b;
  return y < x || x != x ? y : x;
}

template <class A, class B> __host__ __device__ inline auto max(A a, B b) -> decltype(a + b) {
  const decltype(a + b) x = a, y = b;
  return y > x || x != x ? y : x;
}

} // namespace hipshift

#endif
