/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The forms that CUDA 13 gave to some calls of the runtime and the driver.
 */
#ifndef HIPSHIFT_NEWER_CALLS_H
#define HIPSHIFT_NEWER_CALLS_H

#include "contexts.h"

/* ROCm 6.4 has no name for the host as a location; here it is any location that is not a device. */
#if HIP_VERSION >= 70200000 && !defined(__HIP_PLATFORM_NVIDIA__)
#define HIPSHIFT_MEM_LOCATION_HOST hipMemLocationTypeHost
#else
#define HIPSHIFT_MEM_LOCATION_HOST hipMemLocationTypeInvalid
#endif

static inline int hipshiftDeviceAt(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

static inline hipError_t hipshiftMemAdvise(const void *memory, size_t bytes, hipMemoryAdvise advice,
                                           hipMemLocation location) {
  return hipMemAdvise(memory, bytes, advice, hipshiftDeviceAt(location));
}

static inline hipError_t hipshiftMemPrefetchAsync(const void *memory, size_t bytes, hipMemLocation location,
                                                  unsigned flags, hipStream_t stream) {
  return flags != 0 ? hipErrorInvalidValue
                    : hipMemPrefetchAsync(memory, bytes, hipshiftDeviceAt(location), stream);
}

#ifdef __cplusplus
/* These have as many arguments as the older forms, so only their types tell them apart. */
static inline hipError_t hipMemAdvise(const void *memory, size_t bytes, hipMemoryAdvise advice,
                                      hipMemLocation location) {
  return hipshiftMemAdvise(memory, bytes, advice, location);
}

static inline hipError_t hipMemPrefetchAsync(const void *memory, size_t bytes, hipMemLocation location,
                                             unsigned flags) {
  return hipshiftMemPrefetchAsync(memory, bytes, location, flags, 0);
}
#endif

/* HIP has none of the settings that this carries. */
typedef struct {
  char unused;
} hipshiftCtxCreateParams;

static inline hipError_t hipshiftCtxCreate(hipCtx_t *context, const hipshiftCtxCreateParams *settings,
                                           unsigned flags, hipDevice_t device) {
  (void)settings;
  return hipshiftCtxCreateCurrent(context, flags, device);
}

/* The edges of HIP's graphs carry no data, so `data` must be null. */
#define HIPSHIFT_WITHOUT_EDGE_DATA(data, call) ((const void *)(data) ? hipErrorNotSupported : (call))
#define hipshiftGraphAddDependencies(graph, from, to, data, count)                                           \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipGraphAddDependencies(graph, from, to, count))
#define hipshiftGraphRemoveDependencies(graph, from, to, data, count)                                        \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipGraphRemoveDependencies(graph, from, to, count))
#define hipshiftGraphGetEdges(graph, from, to, data, count)                                                  \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipGraphGetEdges(graph, from, to, count))
#define hipshiftGraphNodeGetDependencies(node, nodes, data, count)                                           \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipGraphNodeGetDependencies(node, nodes, count))
#define hipshiftGraphNodeGetDependentNodes(node, nodes, data, count)                                         \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipGraphNodeGetDependentNodes(node, nodes, count))
#define hipshiftGraphAddNode(node, graph, after, data, count, settings)                                      \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipGraphAddNode(node, graph, after, count, settings))
#define hipshiftStreamGetCaptureInfo(stream, status, id, graph, nodes, data, count)                          \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipStreamGetCaptureInfo_v2(stream, status, id, graph, nodes, count))
#define hipshiftStreamUpdateCaptureDependencies(stream, nodes, data, count, flags)                           \
  HIPSHIFT_WITHOUT_EDGE_DATA(data, hipStreamUpdateCaptureDependencies(stream, nodes, count, flags))

#endif
