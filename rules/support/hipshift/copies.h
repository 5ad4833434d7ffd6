/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Copies and frees that CUDA takes, and that ROCm refuses or finishes later.
 */
#ifndef HIPSHIFT_COPIES_H
#define HIPSHIFT_COPIES_H

#include <hip/hip_runtime_api.h>

#ifdef __cplusplus
#define HIPSHIFT_DEFAULT_STREAM = nullptr
#else
#define HIPSHIFT_DEFAULT_STREAM
#endif

static inline hipError_t hipshiftFreeAsync(void *start, hipStream_t stream) {
  return start ? hipFreeAsync(start, stream) : hipSuccess;
}

/* CUDA has read pageable memory when an asynchronous copy returns. ROCm's 2D and 3D copies may read it later.
 */
static inline hipError_t hipshiftFinishReading(hipError_t status, const void *from, hipStream_t stream) {
#ifndef __HIP_PLATFORM_NVIDIA__
  hipPointerAttribute_t facts;
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  if (status == hipSuccess && from && hipPointerGetAttributes(&facts, from) == hipSuccess &&
      facts.type == hipMemoryTypeUnregistered && hipStreamIsCapturing(stream, &capture) == hipSuccess &&
      capture == hipStreamCaptureStatusNone)
    return hipStreamSynchronize(stream);
#endif
  (void)from;
  (void)stream;
  return status;
}

static inline hipError_t hipshiftMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch,
                                          size_t width, size_t height, hipMemcpyKind kind) {
  return width == 0 || height == 0 ? hipSuccess
                                   : hipMemcpy2D(to, toPitch, from, fromPitch, width, height, kind);
}

static inline hipError_t hipshiftMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch,
                                               size_t width, size_t height, hipMemcpyKind kind,
                                               hipStream_t stream HIPSHIFT_DEFAULT_STREAM) {
  return width == 0 || height == 0
             ? hipSuccess
             : hipshiftFinishReading(
                   hipMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, stream), from, stream);
}

static inline hipError_t hipshiftMemcpy3DAsync(const hipMemcpy3DParms *copy,
                                               hipStream_t stream HIPSHIFT_DEFAULT_STREAM) {
  return hipshiftFinishReading(hipMemcpy3DAsync(copy, stream), copy ? copy->srcPtr.ptr : NULL, stream);
}

#endif
