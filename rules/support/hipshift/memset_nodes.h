/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The driver's memset nodes. ROCm 7 has only the runtime's struct, whose members are in another order.
 */
#ifndef HIPSHIFT_MEMSET_NODES_H
#define HIPSHIFT_MEMSET_NODES_H

#include <hip/hip_runtime_api.h>

typedef struct hipshiftMemsetNodeParams {
  hipDeviceptr_t dst;
  size_t pitch;
  unsigned int value;
  unsigned int elementSize;
  size_t width;
  size_t height;
} hipshiftMemsetNodeParams;

#define HIPSHIFT_COPY_MEMSET(to, from, Pointer)                                                              \
  ((to)->dst = (Pointer)(from)->dst, (to)->pitch = (from)->pitch, (to)->value = (from)->value,               \
   (to)->elementSize = (from)->elementSize, (to)->width = (from)->width, (to)->height = (from)->height)

static inline const hipMemsetParams *hipshiftForRuntime(const hipshiftMemsetNodeParams *given,
                                                        hipMemsetParams *converted) {
  if (!given)
    return 0;
  HIPSHIFT_COPY_MEMSET(converted, given, void *);
  return converted;
}

/* The pointer says which device is meant, so the context is not needed. */
static inline hipError_t hipshiftGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph,
                                                    const hipGraphNode_t *after, size_t count,
                                                    const hipshiftMemsetNodeParams *settings,
                                                    hipCtx_t context) {
  hipMemsetParams converted;
  (void)context;
  return hipGraphAddMemsetNode(node, graph, after, count, hipshiftForRuntime(settings, &converted));
}

static inline hipError_t hipshiftGraphExecMemsetNodeSetParams(hipGraphExec_t graph, hipGraphNode_t node,
                                                              const hipshiftMemsetNodeParams *settings,
                                                              hipCtx_t context) {
  hipMemsetParams converted;
  (void)context;
  return hipGraphExecMemsetNodeSetParams(graph, node, hipshiftForRuntime(settings, &converted));
}

static inline hipError_t hipshiftGraphMemsetNodeSetParams(hipGraphNode_t node,
                                                          const hipshiftMemsetNodeParams *settings) {
  hipMemsetParams converted;
  return hipGraphMemsetNodeSetParams(node, hipshiftForRuntime(settings, &converted));
}

static inline hipError_t hipshiftGraphMemsetNodeGetParams(hipGraphNode_t node,
                                                          hipshiftMemsetNodeParams *settings) {
  hipMemsetParams held;
  const hipError_t status = settings ? hipGraphMemsetNodeGetParams(node, &held) : hipErrorInvalidValue;
  if (status == hipSuccess)
    HIPSHIFT_COPY_MEMSET(settings, &held, hipDeviceptr_t);
  return status;
}

#endif
