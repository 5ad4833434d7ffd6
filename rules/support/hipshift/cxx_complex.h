/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuda::std::complex. Clang makes all of <complex> callable on the device.
 */
#ifndef HIPSHIFT_CXX_COMPLEX_H
#define HIPSHIFT_CXX_COMPLEX_H

#include "cxx.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/complex>
#else

#include <complex>

#endif

#endif
