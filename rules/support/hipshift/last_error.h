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

#endif
