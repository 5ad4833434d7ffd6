/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's arrays and mipmapped arrays as pitched device memory. ROCm's own need image hardware, and have no
 * cubemaps.
 */
#ifndef HIPSHIFT_ARRAYS_H
#define HIPSHIFT_ARRAYS_H

#include <hip/hip_runtime_api.h>

#ifdef __HIP_PLATFORM_NVIDIA__

#define hipshiftMallocArray(...) hipCUDAErrorTohipError(cudaMallocArray(__VA_ARGS__))
#define hipshiftMalloc3DArray(...) hipCUDAErrorTohipError(cudaMalloc3DArray(__VA_ARGS__))
#define hipshiftFreeArray hipFreeArray
#define hipshiftArrayGetInfo(...) hipCUDAErrorTohipError(cudaArrayGetInfo(__VA_ARGS__))
#define hipshiftGetChannelDesc(...) hipCUDAErrorTohipError(cudaGetChannelDesc(__VA_ARGS__))
#define hipshiftMallocMipmappedArray(...) hipCUDAErrorTohipError(cudaMallocMipmappedArray(__VA_ARGS__))
#define hipshiftFreeMipmappedArray(...) hipCUDAErrorTohipError(cudaFreeMipmappedArray(__VA_ARGS__))
#define hipshiftGetMipmappedArrayLevel(...) hipCUDAErrorTohipError(cudaGetMipmappedArrayLevel(__VA_ARGS__))

#else

#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
#define HIPSHIFT_DEFAULT(value) = value
#else
#define HIPSHIFT_DEFAULT(value)
#endif

/* The row alignment that AMD's image hardware needs. */
#define HIPSHIFT_PITCH_ALIGNMENT 256
#define HIPSHIFT_MAX_IMAGE_SIDE 131072
#define HIPSHIFT_MAX_MIPMAP_LEVELS 18

/* Texels in device memory. Every size is at least 1; `depth` counts slices, layers or faces. */
typedef struct hipshiftImage {
  char *data;
  size_t pitch;
  int width, height, depth;
} hipshiftImage;

/* What a hipArray_t points to. */
typedef struct hipshiftArray {
  hipshiftImage image;
  hipChannelFormatDesc format;
  hipExtent extent;
  unsigned flags;
} hipshiftArray;

static inline int hipshiftChannels(hipChannelFormatDesc format) {
  return (format.x != 0) + (format.y != 0) + (format.z != 0) + (format.w != 0);
}

static inline size_t hipshiftTexelBytes(hipChannelFormatDesc format) {
  return (size_t)(format.x + format.y + format.z + format.w) / 8;
}

/* One, two or four channels of one size. */
static inline int hipshiftIsTexelFormat(hipChannelFormatDesc format) {
  const int sizeFits =
      format.x == 32 || format.x == 16 || (format.x == 8 && format.f != hipChannelFormatKindFloat);
  return sizeFits && format.f < hipChannelFormatKindNone && (format.y == 0 || format.y == format.x) &&
         (format.z == 0 || format.z == format.y) && format.w == format.z;
}

static inline int hipshiftIsArrayShape(hipExtent extent, unsigned flags) {
  const int isLayered = (flags & hipArrayLayered) != 0;
  if (extent.width == 0 || extent.width > HIPSHIFT_MAX_IMAGE_SIDE ||
      extent.height > HIPSHIFT_MAX_IMAGE_SIDE || extent.depth > HIPSHIFT_MAX_IMAGE_SIDE ||
      (isLayered && extent.depth == 0))
    return 0;
  if (flags & hipArrayCubemap)
    return extent.width == extent.height && (isLayered ? extent.depth % 6 == 0 : extent.depth == 6);
  return isLayered || extent.height > 0 || extent.depth == 0;
}

static inline hipError_t hipshiftMalloc3DArray(hipArray_t *handle, const hipChannelFormatDesc *format,
                                               hipExtent extent, unsigned flags HIPSHIFT_DEFAULT(0)) {
  if (!handle || !format || !hipshiftIsArrayShape(extent, flags))
    return hipErrorInvalidValue;
  if (!hipshiftIsTexelFormat(*format))
    return hipErrorInvalidChannelDescriptor;
  hipshiftArray *array = (hipshiftArray *)calloc(1, sizeof *array);
  if (!array)
    return hipErrorOutOfMemory;
  array->format = *format;
  array->extent = extent;
  array->flags = flags;
  hipshiftImage *image = &array->image;
  image->width = (int)extent.width;
  image->height = extent.height ? (int)extent.height : 1;
  image->depth = extent.depth ? (int)extent.depth : 1;
  image->pitch = (extent.width * hipshiftTexelBytes(*format) + HIPSHIFT_PITCH_ALIGNMENT - 1) /
                 HIPSHIFT_PITCH_ALIGNMENT * HIPSHIFT_PITCH_ALIGNMENT;
  const hipError_t status = hipMalloc((void **)&image->data, image->pitch * image->height * image->depth);
  if (status == hipSuccess)
    *handle = (hipArray_t)array;
  else
    free(array);
  return status;
}

static inline hipError_t hipshiftMallocArray(hipArray_t *handle, const hipChannelFormatDesc *format,
                                             size_t width, size_t height HIPSHIFT_DEFAULT(0),
                                             unsigned flags HIPSHIFT_DEFAULT(0)) {
  return hipshiftMalloc3DArray(handle, format, make_hipExtent(width, height, 0), flags);
}

static inline hipError_t hipshiftFreeArray(hipArray_t handle) {
  const hipError_t status = handle ? hipFree(((hipshiftArray *)handle)->image.data) : hipSuccess;
  free(handle);
  return status;
}

static inline hipError_t hipshiftArrayGetInfo(hipChannelFormatDesc *format, hipExtent *extent,
                                              unsigned *flags, hipArray_const_t handle) {
  const hipshiftArray *array = (const hipshiftArray *)handle;
  if (!array)
    return hipErrorInvalidHandle;
  if (format)
    *format = array->format;
  if (extent)
    *extent = array->extent;
  if (flags)
    *flags = array->flags;
  return hipSuccess;
}

static inline hipError_t hipshiftGetChannelDesc(hipChannelFormatDesc *format, hipArray_const_t handle) {
  return hipshiftArrayGetInfo(format, NULL, NULL, handle);
}

/* What a hipMipmappedArray_t points to. */
typedef struct hipshiftMipmap {
  unsigned count;
  hipArray_t levels[HIPSHIFT_MAX_MIPMAP_LEVELS];
} hipshiftMipmap;

static inline hipError_t hipshiftFreeMipmappedArray(hipMipmappedArray_t handle) {
  hipshiftMipmap *mipmap = (hipshiftMipmap *)handle;
  hipError_t status = hipSuccess;
  for (unsigned level = 0; mipmap && level < mipmap->count && status == hipSuccess; ++level)
    status = hipshiftFreeArray(mipmap->levels[level]);
  free(mipmap);
  return status;
}

/* A side of 0, which the array does not have, stays 0. */
static inline size_t hipshiftHalved(size_t side) { return side > 1 ? side / 2 : side; }

static inline hipError_t hipshiftMallocMipmappedArray(hipMipmappedArray_t *handle,
                                                      const hipChannelFormatDesc *format, hipExtent extent,
                                                      unsigned levels, unsigned flags HIPSHIFT_DEFAULT(0)) {
  const int isVolume = !(flags & (hipArrayLayered | hipArrayCubemap));
  if (!handle)
    return hipErrorInvalidValue;
  hipshiftMipmap *mipmap = (hipshiftMipmap *)calloc(1, sizeof *mipmap);
  if (!mipmap)
    return hipErrorOutOfMemory;
  for (;;) {
    const hipError_t status = hipshiftMalloc3DArray(&mipmap->levels[mipmap->count], format, extent, flags);
    if (status != hipSuccess) {
      (void)hipshiftFreeMipmappedArray((hipMipmappedArray_t)mipmap);
      return status;
    }
    if (++mipmap->count >= levels ||
        (extent.width <= 1 && extent.height <= 1 && (extent.depth <= 1 || !isVolume)))
      break;
    extent = make_hipExtent(hipshiftHalved(extent.width), hipshiftHalved(extent.height),
                            isVolume ? hipshiftHalved(extent.depth) : extent.depth);
  }
  *handle = (hipMipmappedArray_t)mipmap;
  return hipSuccess;
}

static inline hipError_t hipshiftGetMipmappedArrayLevel(hipArray_t *array, hipMipmappedArray_const_t handle,
                                                        unsigned level) {
  const hipshiftMipmap *mipmap = (const hipshiftMipmap *)handle;
  if (!array || !mipmap || level >= mipmap->count)
    return hipErrorInvalidValue;
  *array = mipmap->levels[level];
  return hipSuccess;
}

#endif

#endif
