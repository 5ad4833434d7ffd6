/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipRAND's host interface, which in C lacks the half type that its prototypes name.
 */
#ifndef HIPSHIFT_RANDOM_H
#define HIPSHIFT_RANDOM_H

#if defined(__cplusplus) || defined(__HIP_PLATFORM_NVIDIA__)
#include <hiprand/hiprand.h>
#else
#include <hip/hip_runtime.h>
#define __half unsigned short
#include <hiprand/hiprand.h>
#undef __half
#endif

#endif
