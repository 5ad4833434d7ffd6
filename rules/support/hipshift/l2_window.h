/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Requests to keep data in the L2 cache. They change no result, so on AMD they succeed and do nothing.
 */
#ifndef HIPSHIFT_L2_WINDOW_H
#define HIPSHIFT_L2_WINDOW_H

#include <hip/hip_runtime_api.h>

#ifdef __HIP_PLATFORM_NVIDIA__

#define hipshiftStreamAttrID cudaStreamAttrID
#define hipshiftStreamAttrValue cudaStreamAttrValue
#define hipshiftStreamAttributeAccessPolicyWindow cudaStreamAttributeAccessPolicyWindow
#define hipshiftLimitPersistingL2CacheSize cudaLimitPersistingL2CacheSize
#define hipshiftStreamSetAttribute(...) hipCUDAErrorTohipError(cudaStreamSetAttribute(__VA_ARGS__))
#define hipshiftCtxResetPersistingL2Cache() hipCUDAErrorTohipError(cudaCtxResetPersistingL2Cache())
#define hipshiftSetL2Limit(...) hipCUDAErrorTohipError(cudaDeviceSetLimit(__VA_ARGS__))
#define hipshiftGetL2Limit(...) hipCUDAErrorTohipError(cudaDeviceGetLimit(__VA_ARGS__))

#else

typedef enum { hipshiftLimitPersistingL2CacheSize = 6 } hipshiftL2Limit;

#ifdef hipStreamAttrID

#define hipshiftStreamAttrID hipStreamAttrID
#define hipshiftStreamAttrValue hipStreamAttrValue
#define hipshiftStreamAttributeAccessPolicyWindow hipStreamAttributeAccessPolicyWindow

/* ROCm refuses every attribute but this one. The others change only speed. */
static inline hipError_t hipshiftStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute,
                                                    const hipStreamAttrValue *value) {
  return attribute == hipStreamAttributeSynchronizationPolicy || !value
             ? hipStreamSetAttribute(stream, attribute, value)
             : hipSuccess;
}

#else

typedef enum { hipshiftStreamAttributeAccessPolicyWindow = 1 } hipshiftStreamAttrID;
typedef union hipshiftStreamAttrValue {
  hipAccessPolicyWindow accessPolicyWindow;
} hipshiftStreamAttrValue;

static inline hipError_t hipshiftStreamSetAttribute(hipStream_t stream, hipshiftStreamAttrID attribute,
                                                    const hipshiftStreamAttrValue *value) {
  (void)stream;
  return attribute == hipshiftStreamAttributeAccessPolicyWindow && value ? hipSuccess : hipErrorInvalidValue;
}

#endif

static inline hipError_t hipshiftCtxResetPersistingL2Cache(void) { return hipSuccess; }

static inline hipError_t hipshiftSetL2Limit(hipshiftL2Limit limit, size_t bytes) {
  (void)limit;
  (void)bytes;
  return hipSuccess;
}

static inline hipError_t hipshiftGetL2Limit(size_t *bytes, hipshiftL2Limit limit) {
  (void)limit;
  *bytes = 0;
  return hipSuccess;
}

#endif

#endif
