/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's last error, which stays until it is read. Up to ROCm 6.4, HIP's is cleared by any call that
 * succeeds.
 */
#ifndef HIPSHIFT_LAST_ERROR_H
#define HIPSHIFT_LAST_ERROR_H

#include <hip/hip_runtime_api.h>

/* Weak, so that all the units of a program share it, in C too. */
__attribute__((weak)) __thread int hipshift_kept_error;

static inline hipError_t hipshiftKeepError(hipError_t status) {
  if (status != hipSuccess && status != hipErrorNotReady)
    hipshift_kept_error = status;
  return status;
}

static inline void hipshiftKeepLaunchError(void) { (void)hipshiftKeepError(hipPeekAtLastError()); }

static inline hipError_t hipshiftPeekAtLastError(void) {
  hipshiftKeepLaunchError();
  return (hipError_t)hipshift_kept_error;
}

static inline hipError_t hipshiftGetLastError(void) {
  const hipError_t status = hipshiftPeekAtLastError();
  (void)hipGetLastError();
  hipshift_kept_error = hipSuccess;
  return status;
}

/* Around a call: it would clear the error of a launch before it, and the next call would clear its own. */
#define HIPSHIFT_KEEPING_ERRORS(call) hipshiftKeepError((hipshiftKeepLaunchError(), call))

#ifdef __HIP__
#include <hip/hip_runtime.h>

/* Clang starts each launch with the function of this name that was declared last. */
static inline hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t bytes = 0,
                                                    hipStream_t stream = 0, int = 0) {
  hipError_t (*const push)(dim3, dim3, size_t, hipStream_t) = __hipPushCallConfiguration;
  hipshiftKeepLaunchError();
  return push(grid, block, bytes, stream);
}
#elif defined(__cplusplus)
#include <hip/hip_runtime.h>
#endif

#endif
