/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * NVTX's marks and ranges as ROCTx's, which carry a message and nothing else. As with NVTX, no library need
 * be linked: the calls do nothing unless ROCTx is linked or a profiler loads it.
 */
#ifndef HIPSHIFT_NVTX_H
#define HIPSHIFT_NVTX_H

#ifdef __HIP_PLATFORM_NVIDIA__

#include <nvtx3/nvToolsExt.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#else

#include <hip/hip_runtime_api.h>
#include <roctracer/roctx.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#pragma weak roctxMarkA
#pragma weak roctxRangePushA
#pragma weak roctxRangePop
#pragma weak roctxRangeStartA
#pragma weak roctxRangeStop

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef roctx_range_id_t nvtxRangeId_t;
typedef struct hipshiftNvtxDomain *nvtxDomainHandle_t;
typedef const char *nvtxStringHandle_t;

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

static inline const char *hipshiftNvtxMessage(const nvtxEventAttributes_t *event) {
  return event->messageType == NVTX_MESSAGE_TYPE_ASCII        ? event->message.ascii
         : event->messageType == NVTX_MESSAGE_TYPE_REGISTERED ? event->message.registered
                                                              : "";
}

static inline void nvtxMarkA(const char *message) {
  if (roctxMarkA)
    roctxMarkA(message);
}
static inline int nvtxRangePushA(const char *message) {
  return roctxRangePushA ? roctxRangePushA(message) : NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxRangePop(void) { return roctxRangePop ? roctxRangePop() : NVTX_NO_PUSH_POP_TRACKING; }
static inline nvtxRangeId_t nvtxRangeStartA(const char *message) {
  return roctxRangeStartA ? roctxRangeStartA(message) : 0;
}
static inline void nvtxRangeEnd(nvtxRangeId_t range) {
  if (roctxRangeStop)
    roctxRangeStop(range);
}

static inline void nvtxMarkEx(const nvtxEventAttributes_t *event) { nvtxMarkA(hipshiftNvtxMessage(event)); }
static inline int nvtxRangePushEx(const nvtxEventAttributes_t *event) {
  return nvtxRangePushA(hipshiftNvtxMessage(event));
}
static inline nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t *event) {
  return nvtxRangeStartA(hipshiftNvtxMessage(event));
}

/* ROCTx has one domain, and no names for threads, devices and streams. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
static inline void nvtxInitialize(const void *reserved) {}
static inline nvtxDomainHandle_t nvtxDomainCreateA(const char *name) { return NULL; }
static inline void nvtxDomainDestroy(nvtxDomainHandle_t domain) {}
static inline void nvtxDomainMarkEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
  nvtxMarkEx(event);
}
static inline int nvtxDomainRangePushEx(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
  return nvtxRangePushEx(event);
}
static inline int nvtxDomainRangePop(nvtxDomainHandle_t domain) { return nvtxRangePop(); }
static inline nvtxRangeId_t nvtxDomainRangeStartEx(nvtxDomainHandle_t domain,
                                                   const nvtxEventAttributes_t *event) {
  return nvtxRangeStartEx(event);
}
static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t domain, nvtxRangeId_t range) { nvtxRangeEnd(range); }
/* A registered string lasts as long as the program. */
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(nvtxDomainHandle_t domain, const char *text) {
  char *const copy = (char *)malloc(strlen(text) + 1);
  return copy ? strcpy(copy, text) : "";
}
static inline void nvtxDomainNameCategoryA(nvtxDomainHandle_t domain, uint32_t category, const char *name) {}
static inline void nvtxNameCategoryA(uint32_t category, const char *name) {}
static inline void nvtxNameOsThreadA(uint32_t thread, const char *name) {}
static inline void nvtxNameCudaDeviceA(int device, const char *name) {}
static inline void nvtxNameCudaStreamA(hipStream_t stream, const char *name) {}
static inline void nvtxNameCudaEventA(hipEvent_t event, const char *name) {}
#pragma GCC diagnostic pop

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

#endif

#endif
