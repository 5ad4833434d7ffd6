/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * In CUDA the context on top of a thread's stack is the current one. ROCm leaves the current device as it was
 * when a context is created, popped or destroyed, so these make the new top current.
 */
#ifndef HIPSHIFT_CONTEXTS_H
#define HIPSHIFT_CONTEXTS_H

#include <hip/hip_runtime_api.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static inline hipError_t hipshiftActivateTopContext(hipError_t status) {
  hipCtx_t top;
  if (status != hipSuccess)
    return status;
  if (hipCtxPopCurrent(&top) == hipSuccess)
    return hipCtxPushCurrent(top);
  /* The stack is empty, which is not the caller's error. */
  (void)hipGetLastError();
  return hipSuccess;
}

static inline hipError_t hipshiftCtxCreateCurrent(hipCtx_t *context, unsigned flags, hipDevice_t device) {
  return hipshiftActivateTopContext(hipCtxCreate(context, flags, device));
}

static inline hipError_t hipshiftCtxPopCurrent(hipCtx_t *context) {
  return hipshiftActivateTopContext(hipCtxPopCurrent(context));
}

static inline hipError_t hipshiftCtxDestroy(hipCtx_t context) {
  return hipshiftActivateTopContext(hipCtxDestroy(context));
}

/* ROCm has one context for each device. */
static inline hipError_t hipshiftStreamGetCtx(hipStream_t stream, hipCtx_t *context) {
  hipDevice_t device;
  const hipError_t status = hipStreamGetDevice(stream, &device);
  return status == hipSuccess ? hipDevicePrimaryCtxRetain(context, device) : status;
}

#pragma GCC diagnostic pop

#endif
