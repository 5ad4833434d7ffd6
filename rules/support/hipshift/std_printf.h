/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * std::printf in device code. HIP declares the device's printf after <cstdio> has brought the host's into
 * std.
 */
#ifndef HIPSHIFT_STD_PRINTF_H
#define HIPSHIFT_STD_PRINTF_H

#include <hip/hip_runtime.h>

#ifdef __HIP__
namespace std {
using ::printf;
}
#endif

#endif
