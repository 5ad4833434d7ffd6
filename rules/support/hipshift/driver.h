/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Parts of CUDA's driver interface that HIP has in another form.
 */
#ifndef HIPSHIFT_DRIVER_H
#define HIPSHIFT_DRIVER_H

#include <hip/hip_runtime_api.h>
#include <stdint.h>

/* A device pointer is an integer on NVIDIA and a void pointer on AMD. These are for arithmetic with one. */
#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPSHIFT_BYTES(pointer) (pointer)
#define HIPSHIFT_BYTES_IN(variable) (variable)
#else
#define HIPSHIFT_BYTES(pointer) ((char *)(pointer))
#define HIPSHIFT_BYTES_IN(variable) (*(char **)&(variable))
#endif
#define HIPSHIFT_ADDRESS(pointer) ((uintptr_t)(pointer))

typedef size_t (*hipshiftSharedBytesOfBlock)(int);

static inline hipError_t
hipshiftModuleOccupancyMaxPotentialBlockSize(int *grid, int *block, hipFunction_t kernel,
                                             hipshiftSharedBytesOfBlock sharedBytesOf, size_t sharedBytes,
                                             int largestBlock) {
  int device = 0, units = 0, mostThreads = 0, size;
  hipError_t status = hipModuleOccupancyMaxPotentialBlockSize(grid, block, kernel,
                                                              sharedBytesOf ? 0 : sharedBytes, largestBlock);
  if (status != hipSuccess || !sharedBytesOf)
    return status;
  status = hipGetDevice(&device);
  if (status == hipSuccess)
    status = hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, device);
  for (size = *block, *grid = *block = 0; status == hipSuccess && size > 0; size = (size - 1) / 32 * 32) {
    int blocks = 0;
    status = hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, sharedBytesOf(size));
    if (blocks * size > mostThreads) {
      mostThreads = blocks * size;
      *grid = blocks * units;
      *block = size;
    }
  }
  return status;
}

#endif
