/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What the host reads about the device. On AMD it sees a warp of 32 lanes and the level that platform.h
 * declares, like the ported device code, so that its tests take the path that they take on NVIDIA.
 */
#ifndef HIPSHIFT_DEVICE_H
#define HIPSHIFT_DEVICE_H

#include "platform.h"

#include <hip/hip_runtime_api.h>

/* The attribute for a feature that HIP has no calls for. Its value is 0. */
#define hipshiftAbsentFeature hipDeviceAttributeCudaCompatibleEnd

static inline hipError_t hipshiftAskDevice(int *value, hipDeviceAttribute_t attribute, int device) {
  const int isAbsent = attribute == hipshiftAbsentFeature;
  const hipError_t status =
      hipDeviceGetAttribute(value, isAbsent ? hipDeviceAttributeWarpSize : attribute, device);
  if (status == hipSuccess && isAbsent)
    *value = 0;
  return status;
}

#ifdef __HIP_PLATFORM_NVIDIA__

#define hipshiftDeviceGetAttribute hipshiftAskDevice
#define hipshiftGetDeviceProperties hipGetDeviceProperties
#define hipshiftDeviceComputeCapability hipDeviceComputeCapability
#define hipshiftFuncGetAttributes hipFuncGetAttributes
#define hipshiftRuntimeGetVersion hipRuntimeGetVersion
#define hipshiftDriverGetVersion hipDriverGetVersion
#define hipshiftProfilerStart hipProfilerStart
#define hipshiftProfilerStop hipProfilerStop

#else

/* A grid has fewer than 2^32 threads in a dimension, so this many blocks fit whatever their size. */
#define HIPSHIFT_MOST_BLOCKS (0xffffffffu / 1024)

static inline hipDeviceProp_t *hipshiftDescribeAsPorted(hipDeviceProp_t *properties) {
  properties->warpSize = 32;
  /* ROCm always has it, and says so only where the GPU shares the host's page tables. */
  properties->unifiedAddressing = 1;
  properties->maxGridSize[0] = HIPSHIFT_MOST_BLOCKS;
  properties->major = HIPSHIFT_COMPUTE_CAPABILITY / 10;
  properties->minor = HIPSHIFT_COMPUTE_CAPABILITY % 10;
  return properties;
}

static inline hipError_t hipshiftGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess)
    hipshiftDescribeAsPorted(properties);
  return status;
}

static inline hipError_t hipshiftDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipshiftAskDevice(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize)
    *value = 32;
  if (status == hipSuccess && attribute == hipDeviceAttributeMaxGridDimX)
    *value = HIPSHIFT_MOST_BLOCKS;
  if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMajor)
    *value = HIPSHIFT_COMPUTE_CAPABILITY / 10;
  if (status == hipSuccess && attribute == hipDeviceAttributeComputeCapabilityMinor)
    *value = HIPSHIFT_COMPUTE_CAPABILITY % 10;
  return status;
}

static inline hipError_t hipshiftDeviceComputeCapability(int *majorPart, int *minorPart, int device) {
  const hipError_t status =
      hipshiftDeviceGetAttribute(majorPart, hipDeviceAttributeComputeCapabilityMajor, device);
  return status != hipSuccess
             ? status
             : hipshiftDeviceGetAttribute(minorPart, hipDeviceAttributeComputeCapabilityMinor, device);
}

static inline hipError_t hipshiftFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel) {
  const hipError_t status = hipFuncGetAttributes(attributes, kernel);
  if (status == hipSuccess)
    attributes->ptxVersion = attributes->binaryVersion = HIPSHIFT_CODE_LEVEL;
  return status;
}

static inline hipError_t hipshiftRuntimeGetVersion(int *version) {
  const hipError_t status = hipRuntimeGetVersion(version);
  if (status == hipSuccess)
    *version = HIPSHIFT_CUDA_LEVEL;
  return status;
}
#define hipshiftDriverGetVersion hipshiftRuntimeGetVersion

/* Without a profiler CUDA's calls succeed and do nothing; ROCm's always fail. */
static inline hipError_t hipshiftProfilerStart(void) { return hipSuccess; }
static inline hipError_t hipshiftProfilerStop(void) { return hipSuccess; }

#endif

#endif
