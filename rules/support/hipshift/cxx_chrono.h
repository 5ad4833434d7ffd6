/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::std::chrono, with a clock that the device can read. As on NVIDIA, it does not agree with the host's.
 */
#ifndef HIPSHIFT_CXX_CHRONO_H
#define HIPSHIFT_CXX_CHRONO_H

#include "cxx.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/chrono>
#else

#include <chrono>

namespace hipshift {
namespace cuda {
namespace std {
namespace chrono {

using namespace ::std::chrono;

struct system_clock {
  typedef nanoseconds duration;
  typedef duration::rep rep;
  typedef duration::period period;
  typedef ::std::chrono::time_point<system_clock> time_point;
  static constexpr bool is_steady = false;

  static HIPSHIFT_ANYWHERE time_point now() {
#ifdef __HIP_DEVICE_COMPILE__
    // The wall clock ticks at 100 MHz.
    return time_point(duration(10 * wall_clock64()));
#else
    return time_point(::std::chrono::system_clock::now().time_since_epoch());
#endif
  }
};
typedef system_clock high_resolution_clock;

} // namespace chrono
} // namespace std
} // namespace cuda
} // namespace hipshift

#endif

#endif
