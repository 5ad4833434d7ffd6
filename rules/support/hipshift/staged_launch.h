/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The driver's first way to launch, in which a kernel keeps its block shape and arguments between calls.
 */
#ifndef HIPSHIFT_STAGED_LAUNCH_H
#define HIPSHIFT_STAGED_LAUNCH_H

#include <hip/hip_runtime_api.h>
#include <stdlib.h>
#include <string.h>

typedef struct hipshiftStagedLaunch {
  struct hipshiftStagedLaunch *next;
  hipFunction_t kernel;
  unsigned block[3], sharedBytes;
  size_t argumentBytes;
  char arguments[4096];
} hipshiftStagedLaunch;

/* Weak, so that all the units of a program share it, in C too. */
__attribute__((weak)) hipshiftStagedLaunch *hipshift_staged_launches;

static inline hipshiftStagedLaunch *hipshiftStagedLaunchOf(hipFunction_t kernel) {
  hipshiftStagedLaunch *launch = __atomic_load_n(&hipshift_staged_launches, __ATOMIC_ACQUIRE);
  while (launch && launch->kernel != kernel)
    launch = launch->next;
  if (launch)
    return launch;
  launch = (hipshiftStagedLaunch *)calloc(1, sizeof *launch);
  if (!launch)
    abort();
  launch->kernel = kernel;
  launch->block[0] = launch->block[1] = launch->block[2] = 1;
  while (!__atomic_compare_exchange_n(&hipshift_staged_launches, &launch->next, launch, 0, __ATOMIC_RELEASE,
                                      __ATOMIC_RELAXED)) {
  }
  return launch;
}

static inline hipError_t hipshiftFuncSetBlockShape(hipFunction_t kernel, int x, int y, int z) {
  unsigned *block = hipshiftStagedLaunchOf(kernel)->block;
  block[0] = x, block[1] = y, block[2] = z;
  return hipSuccess;
}

static inline hipError_t hipshiftFuncSetSharedSize(hipFunction_t kernel, unsigned bytes) {
  hipshiftStagedLaunchOf(kernel)->sharedBytes = bytes;
  return hipSuccess;
}

static inline hipError_t hipshiftParamSetSize(hipFunction_t kernel, unsigned bytes) {
  hipshiftStagedLaunch *launch = hipshiftStagedLaunchOf(kernel);
  if (bytes > sizeof launch->arguments)
    return hipErrorInvalidValue;
  launch->argumentBytes = bytes;
  return hipSuccess;
}

static inline hipError_t hipshiftParamSetv(hipFunction_t kernel, int offset, const void *value,
                                           unsigned bytes) {
  hipshiftStagedLaunch *launch = hipshiftStagedLaunchOf(kernel);
  if (offset < 0 || (size_t)offset + bytes > sizeof launch->arguments)
    return hipErrorInvalidValue;
  memcpy(launch->arguments + offset, value, bytes);
  return hipSuccess;
}

static inline hipError_t hipshiftParamSeti(hipFunction_t kernel, int offset, unsigned value) {
  return hipshiftParamSetv(kernel, offset, &value, sizeof value);
}

static inline hipError_t hipshiftParamSetf(hipFunction_t kernel, int offset, float value) {
  return hipshiftParamSetv(kernel, offset, &value, sizeof value);
}

static inline hipError_t hipshiftLaunchGridAsync(hipFunction_t kernel, int width, int height,
                                                 hipStream_t stream) {
  hipshiftStagedLaunch *launch = hipshiftStagedLaunchOf(kernel);
  void *packed[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, launch->arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                    &launch->argumentBytes, HIP_LAUNCH_PARAM_END};
  return hipModuleLaunchKernel(kernel, width, height, 1, launch->block[0], launch->block[1], launch->block[2],
                               launch->sharedBytes, stream, 0, packed);
}

static inline hipError_t hipshiftLaunchGrid(hipFunction_t kernel, int width, int height) {
  return hipshiftLaunchGridAsync(kernel, width, height, 0);
}

static inline hipError_t hipshiftLaunch(hipFunction_t kernel) { return hipshiftLaunchGrid(kernel, 1, 1); }

#endif
