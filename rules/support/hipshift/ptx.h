/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX instructions as C++ functions, for inline assembly that was ported to HIP. Each is named after its
 * instruction and takes the instruction's type as a template argument. NVIDIA builds keep the assembly, and
 * get no functions from this file.
 */
#ifndef HIPSHIFT_PTX_H
#define HIPSHIFT_PTX_H

#if defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)

#include "ptx_barriers.h"
#include "ptx_floats.h"
#include "ptx_integers.h"
#include "ptx_memory.h"
#include "ptx_warps.h"

#define HIPSHIFT_START_NAMED_BARRIERS hipshift::ptx::start_named_barriers()
#else
#define HIPSHIFT_START_NAMED_BARRIERS
#endif

#endif
