/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The macros of CUB that hipCUB lacks.
 */
#ifndef HIPSHIFT_CUB_H
#define HIPSHIFT_CUB_H

#include <hip/hip_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define HIPSHIFT_CUB_DEBUG_EXIT(call)                                                                        \
  do {                                                                                                       \
    const hipError_t hipshift_status = (hipError_t)(call);                                                   \
    if (hipshift_status != hipSuccess) {                                                                     \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, hipGetErrorString(hipshift_status));                \
      exit(1);                                                                                               \
    }                                                                                                        \
  } while (0)

#define HIPSHIFT_CUB_MAX(a, b) ((a) < (b) ? (b) : (a))
#define HIPSHIFT_CUB_MIN(a, b) ((a) > (b) ? (b) : (a))
#define HIPSHIFT_CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define HIPSHIFT_CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define HIPSHIFT_CUB_ROUND_DOWN_NEAREST(x, y) (HIPSHIFT_CUB_QUOTIENT_FLOOR(x, y) * (y))
#define HIPSHIFT_CUB_ROUND_UP_NEAREST(x, y) (HIPSHIFT_CUB_QUOTIENT_CEILING(x, y) * (y))

#endif
