/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The names of errors in device code, where HIP has no such function. No call fails there.
 */
#ifndef HIPSHIFT_DEVICE_ERRORS_H
#define HIPSHIFT_DEVICE_ERRORS_H

#include <hip/hip_runtime.h>

#ifdef __HIP__
static inline __device__ const char *hipGetErrorString(hipError_t error) {
  return error == hipSuccess ? "no error" : "an error of the HIP runtime";
}

static inline __device__ const char *hipGetErrorName(hipError_t error) {
  return error == hipSuccess ? "hipSuccess" : "hipErrorUnknown";
}
#endif

#endif
