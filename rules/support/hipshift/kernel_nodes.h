/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The driver's kernel nodes. ROCm has only the runtime's struct, which takes a module's kernel too.
 */
#ifndef HIPSHIFT_KERNEL_NODES_H
#define HIPSHIFT_KERNEL_NODES_H

#include <hip/hip_runtime_api.h>

typedef struct hipshiftKernelNodeParams {
  hipFunction_t func;
  unsigned int gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  void **kernelParams;
  void **extra;
} hipshiftKernelNodeParams;

static inline const hipKernelNodeParams *hipshiftKernelForRuntime(const hipshiftKernelNodeParams *given,
                                                                  hipKernelNodeParams *converted) {
  if (!given)
    return 0;
  converted->func = (void *)given->func;
  converted->gridDim.x = given->gridDimX, converted->blockDim.x = given->blockDimX;
  converted->gridDim.y = given->gridDimY, converted->blockDim.y = given->blockDimY;
  converted->gridDim.z = given->gridDimZ, converted->blockDim.z = given->blockDimZ;
  converted->sharedMemBytes = given->sharedMemBytes;
  converted->kernelParams = given->kernelParams;
  converted->extra = given->extra;
  return converted;
}

static inline hipError_t hipshiftGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph,
                                                    const hipGraphNode_t *after, size_t count,
                                                    const hipshiftKernelNodeParams *settings) {
  hipKernelNodeParams converted;
  return hipGraphAddKernelNode(node, graph, after, count, hipshiftKernelForRuntime(settings, &converted));
}

static inline hipError_t hipshiftGraphExecKernelNodeSetParams(hipGraphExec_t graph, hipGraphNode_t node,
                                                              const hipshiftKernelNodeParams *settings) {
  hipKernelNodeParams converted;
  return hipGraphExecKernelNodeSetParams(graph, node, hipshiftKernelForRuntime(settings, &converted));
}

static inline hipError_t hipshiftGraphKernelNodeSetParams(hipGraphNode_t node,
                                                          const hipshiftKernelNodeParams *settings) {
  hipKernelNodeParams converted;
  return hipGraphKernelNodeSetParams(node, hipshiftKernelForRuntime(settings, &converted));
}

static inline hipError_t hipshiftGraphKernelNodeGetParams(hipGraphNode_t node,
                                                          hipshiftKernelNodeParams *settings) {
  hipKernelNodeParams held;
  const hipError_t status = settings ? hipGraphKernelNodeGetParams(node, &held) : hipErrorInvalidValue;
  if (status == hipSuccess) {
    const hipshiftKernelNodeParams found = {
        (hipFunction_t)held.func, held.gridDim.x,  held.gridDim.y,      held.gridDim.z,    held.blockDim.x,
        held.blockDim.y,          held.blockDim.z, held.sharedMemBytes, held.kernelParams, held.extra};
    *settings = found;
  }
  return status;
}

#endif
