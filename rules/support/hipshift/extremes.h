/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's minima and maxima that carry their type in their name, for host and device.
 */
#ifndef HIPSHIFT_EXTREMES_H
#define HIPSHIFT_EXTREMES_H

#include "intrinsics.h"

namespace hipshift {

HIPSHIFT_INTRINSIC unsigned umin(unsigned a, unsigned b) { return intrinsics::least(a, b); }
HIPSHIFT_INTRINSIC unsigned umax(unsigned a, unsigned b) { return intrinsics::greatest(a, b); }
HIPSHIFT_INTRINSIC long long llmin(long long a, long long b) { return intrinsics::least(a, b); }
HIPSHIFT_INTRINSIC long long llmax(long long a, long long b) { return intrinsics::greatest(a, b); }
HIPSHIFT_INTRINSIC unsigned long long ullmin(unsigned long long a, unsigned long long b) {
  return intrinsics::least(a, b);
}
HIPSHIFT_INTRINSIC unsigned long long ullmax(unsigned long long a, unsigned long long b) {
  return intrinsics::greatest(a, b);
}

} // namespace hipshift

#endif
