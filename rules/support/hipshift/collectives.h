/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * NCCL on NVIDIA, and RCCL, which has the same names, on AMD.
 */
#ifndef HIPSHIFT_COLLECTIVES_H
#define HIPSHIFT_COLLECTIVES_H

#include <hip/hip_runtime.h>

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nccl.h>
#else
#include <rccl/rccl.h>
#endif

#endif
