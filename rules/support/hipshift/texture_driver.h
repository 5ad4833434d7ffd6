/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The driver API's forms of the functions of textures.h.
 */
#ifndef HIPSHIFT_TEXTURE_DRIVER_H
#define HIPSHIFT_TEXTURE_DRIVER_H

#include "array_copies.h"
#include "texture_objects.h"

#ifdef __HIP_PLATFORM_NVIDIA__

#define hipshiftArrayCreate hipArrayCreate
#define hipshiftArray3DCreate hipArray3DCreate
#define hipshiftArrayDestroy hipArrayDestroy
#define hipshiftArrayGetDescriptor hipArrayGetDescriptor
#define hipshiftArray3DGetDescriptor hipArray3DGetDescriptor
#define hipshiftMipmappedArrayCreate hipMipmappedArrayCreate
#define hipshiftMipmappedArrayDestroy hipMipmappedArrayDestroy
#define hipshiftMipmappedArrayGetLevel hipMipmappedArrayGetLevel
#define hipshiftResolveDriverArrays2D(...) __VA_ARGS__
#define hipshiftResolveDriverArrays3D(...) __VA_ARGS__
#define hipshiftMemcpyHtoA hipMemcpyHtoA
#define hipshiftMemcpyHtoAAsync hipMemcpyHtoAAsync
#define hipshiftMemcpyAtoH hipMemcpyAtoH
#define hipshiftMemcpyAtoHAsync hipMemcpyAtoHAsync
#define hipshiftMemcpyDtoA hipMemcpyDtoA
#define hipshiftMemcpyAtoD hipMemcpyAtoD
#define hipshiftMemcpyAtoA hipMemcpyAtoA
#define hipshiftTexObjectCreate hipTexObjectCreate
#define hipshiftTexObjectDestroy hipTexObjectDestroy
#define hipshiftSurfObjectCreate(...) hipCUResultTohipError(cuSurfObjectCreate(__VA_ARGS__))
#define hipshiftSurfObjectDestroy(...) hipCUResultTohipError(cuSurfObjectDestroy(__VA_ARGS__))

#else

#define hipshiftArrayDestroy hipshiftFreeArray
#define hipshiftMipmappedArrayDestroy hipshiftFreeMipmappedArray
#define hipshiftMipmappedArrayGetLevel hipshiftGetMipmappedArrayLevel
#define hipshiftTexObjectDestroy hipshiftDestroyTextureObject
#define hipshiftSurfObjectDestroy hipshiftDestroySurfaceObject

typedef struct hipshiftDriverFormat {
  enum hipArray_Format name;
  hipChannelFormatKind kind;
  int bits;
} hipshiftDriverFormat;

static const hipshiftDriverFormat hipshiftDriverFormats[8] = {
    {HIP_AD_FORMAT_UNSIGNED_INT8, hipChannelFormatKindUnsigned, 8},
    {HIP_AD_FORMAT_UNSIGNED_INT16, hipChannelFormatKindUnsigned, 16},
    {HIP_AD_FORMAT_UNSIGNED_INT32, hipChannelFormatKindUnsigned, 32},
    {HIP_AD_FORMAT_SIGNED_INT8, hipChannelFormatKindSigned, 8},
    {HIP_AD_FORMAT_SIGNED_INT16, hipChannelFormatKindSigned, 16},
    {HIP_AD_FORMAT_SIGNED_INT32, hipChannelFormatKindSigned, 32},
    {HIP_AD_FORMAT_HALF, hipChannelFormatKindFloat, 16},
    {HIP_AD_FORMAT_FLOAT, hipChannelFormatKindFloat, 32}};

static inline hipChannelFormatDesc hipshiftRuntimeFormat(enum hipArray_Format name, unsigned channels) {
  hipChannelFormatDesc format = {0, 0, 0, 0, hipChannelFormatKindNone};
  for (int index = 0; index < 8; ++index)
    if (hipshiftDriverFormats[index].name == name) {
      format.f = hipshiftDriverFormats[index].kind;
      format.x = channels > 0 ? hipshiftDriverFormats[index].bits : 0;
    }
  format.y = channels > 1 ? format.x : 0;
  format.z = channels > 2 ? format.x : 0;
  format.w = channels > 3 ? format.x : 0;
  return format;
}

static inline hipError_t hipshiftArrayCreate(hipArray_t *array, const HIP_ARRAY_DESCRIPTOR *shape) {
  const hipChannelFormatDesc format = hipshiftRuntimeFormat(shape->Format, shape->NumChannels);
  return hipshiftMallocArray(array, &format, shape->Width, shape->Height, 0);
}

static inline hipError_t hipshiftArray3DCreate(hipArray_t *array, const HIP_ARRAY3D_DESCRIPTOR *shape) {
  const hipChannelFormatDesc format = hipshiftRuntimeFormat(shape->Format, shape->NumChannels);
  return hipshiftMalloc3DArray(array, &format, make_hipExtent(shape->Width, shape->Height, shape->Depth),
                               shape->Flags);
}

static inline hipError_t hipshiftMipmappedArrayCreate(hipMipmappedArray_t *mipmap,
                                                      const HIP_ARRAY3D_DESCRIPTOR *shape, unsigned levels) {
  const hipChannelFormatDesc format = hipshiftRuntimeFormat(shape->Format, shape->NumChannels);
  return hipshiftMallocMipmappedArray(
      mipmap, &format, make_hipExtent(shape->Width, shape->Height, shape->Depth), levels, shape->Flags);
}

static inline hipError_t hipshiftArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *shape, hipArray_t handle) {
  const hipshiftArray *array = (const hipshiftArray *)handle;
  if (!array)
    return hipErrorInvalidHandle;
  shape->Width = array->extent.width;
  shape->Height = array->extent.height;
  shape->Depth = array->extent.depth;
  shape->NumChannels = hipshiftChannels(array->format);
  shape->Flags = array->flags;
  for (int index = 0; index < 8; ++index)
    if (hipshiftDriverFormats[index].kind == array->format.f &&
        hipshiftDriverFormats[index].bits == array->format.x)
      shape->Format = hipshiftDriverFormats[index].name;
  return hipSuccess;
}

static inline hipError_t hipshiftArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *shape, hipArray_t array) {
  HIP_ARRAY3D_DESCRIPTOR whole = {0, 0, 0, HIP_AD_FORMAT_FLOAT, 0, 0};
  const hipError_t status = hipshiftArray3DGetDescriptor(&whole, array);
  shape->Width = whole.Width;
  shape->Height = whole.Height;
  shape->Format = whole.Format;
  shape->NumChannels = whole.NumChannels;
  return status;
}

/* If one side of a copy is an array, makes it device memory. Returns 0 if the copy does not fit there. */
static inline int hipshiftResolveSide(hipMemoryType *type, hipArray_t array, hipPos start, hipExtent size,
                                      hipDeviceptr_t *memory, size_t *pitch, size_t *height) {
  if (*type != hipMemoryTypeArray)
    return 1;
  const hipPitchedPtr part = hipshiftArrayPart(array, start, size);
  *type = hipMemoryTypeDevice;
  *memory = part.ptr;
  *pitch = part.pitch;
  *height = part.ysize;
  return part.ptr != NULL;
}

/* These two are like hipshiftResolveArrays. */
static inline const hip_Memcpy2D *hipshiftResolveDriverArrays2D(const hip_Memcpy2D *given) {
  static __thread hip_Memcpy2D copy;
  const hipExtent size = make_hipExtent(given->WidthInBytes, given->Height, 1);
  size_t height;
  copy = *given;
  return hipshiftResolveSide(&copy.srcMemoryType, copy.srcArray, make_hipPos(copy.srcXInBytes, copy.srcY, 0),
                             size, &copy.srcDevice, &copy.srcPitch, &height) &&
                 hipshiftResolveSide(&copy.dstMemoryType, copy.dstArray,
                                     make_hipPos(copy.dstXInBytes, copy.dstY, 0), size, &copy.dstDevice,
                                     &copy.dstPitch, &height)
             ? &copy
             : NULL;
}

static inline const HIP_MEMCPY3D *hipshiftResolveDriverArrays3D(const HIP_MEMCPY3D *given) {
  static __thread HIP_MEMCPY3D copy;
  const hipExtent size = make_hipExtent(given->WidthInBytes, given->Height, given->Depth);
  copy = *given;
  return hipshiftResolveSide(&copy.srcMemoryType, copy.srcArray,
                             make_hipPos(copy.srcXInBytes, copy.srcY, copy.srcZ), size, &copy.srcDevice,
                             &copy.srcPitch, &copy.srcHeight) &&
                 hipshiftResolveSide(&copy.dstMemoryType, copy.dstArray,
                                     make_hipPos(copy.dstXInBytes, copy.dstY, copy.dstZ), size,
                                     &copy.dstDevice, &copy.dstPitch, &copy.dstHeight)
             ? &copy
             : NULL;
}

static inline hipError_t hipshiftMemcpyHtoA(hipArray_t to, size_t offset, const void *from, size_t bytes) {
  return hipshiftMemcpyToArray(to, offset, 0, from, bytes, hipMemcpyHostToDevice);
}

static inline hipError_t hipshiftMemcpyHtoAAsync(hipArray_t to, size_t offset, const void *from, size_t bytes,
                                                 hipStream_t stream) {
  return hipshiftMemcpyToArrayAsync(to, offset, 0, from, bytes, hipMemcpyHostToDevice, stream);
}

static inline hipError_t hipshiftMemcpyDtoA(hipArray_t to, size_t offset, hipDeviceptr_t from, size_t bytes) {
  return hipshiftMemcpyToArray(to, offset, 0, from, bytes, hipMemcpyDeviceToDevice);
}

static inline hipError_t hipshiftMemcpyAtoH(void *to, hipArray_t from, size_t offset, size_t bytes) {
  return hipshiftMemcpyFromArray(to, from, offset, 0, bytes, hipMemcpyDeviceToHost);
}

static inline hipError_t hipshiftMemcpyAtoHAsync(void *to, hipArray_t from, size_t offset, size_t bytes,
                                                 hipStream_t stream) {
  return hipshiftMemcpyFromArrayAsync(to, from, offset, 0, bytes, hipMemcpyDeviceToHost, stream);
}

static inline hipError_t hipshiftMemcpyAtoD(hipDeviceptr_t to, hipArray_t from, size_t offset, size_t bytes) {
  return hipshiftMemcpyFromArray(to, from, offset, 0, bytes, hipMemcpyDeviceToDevice);
}

static inline hipError_t hipshiftMemcpyAtoA(hipArray_t to, size_t toOffset, hipArray_t from,
                                            size_t fromOffset, size_t bytes) {
  return hipshiftMemcpyArrayToArray(to, toOffset, 0, from, fromOffset, 0, bytes, hipMemcpyDeviceToDevice);
}

/* Also gives the format of the resource's texels. */
static inline hipResourceDesc hipshiftRuntimeResource(const HIP_RESOURCE_DESC *given,
                                                      hipChannelFormatDesc *format) {
  hipResourceDesc resource;
  memset(&resource, 0, sizeof resource);
  resource.resType = (hipResourceType)given->resType;
  *format = hipshiftRuntimeFormat(HIP_AD_FORMAT_FLOAT, 0);
  if (given->resType == HIP_RESOURCE_TYPE_LINEAR) {
    *format = hipshiftRuntimeFormat(given->res.linear.format, given->res.linear.numChannels);
    resource.res.linear.devPtr = given->res.linear.devPtr;
    resource.res.linear.desc = *format;
    resource.res.linear.sizeInBytes = given->res.linear.sizeInBytes;
  } else if (given->resType == HIP_RESOURCE_TYPE_PITCH2D) {
    *format = hipshiftRuntimeFormat(given->res.pitch2D.format, given->res.pitch2D.numChannels);
    resource.res.pitch2D.devPtr = given->res.pitch2D.devPtr;
    resource.res.pitch2D.desc = *format;
    resource.res.pitch2D.width = given->res.pitch2D.width;
    resource.res.pitch2D.height = given->res.pitch2D.height;
    resource.res.pitch2D.pitchInBytes = given->res.pitch2D.pitchInBytes;
  } else if (given->resType == HIP_RESOURCE_TYPE_ARRAY) {
    resource.res.array.array = given->res.array.hArray;
    (void)hipshiftGetChannelDesc(format, resource.res.array.array);
  } else {
    hipArray_t first = NULL;
    resource.res.mipmap.mipmap = given->res.mipmap.hMipmappedArray;
    (void)hipshiftGetMipmappedArrayLevel(&first, resource.res.mipmap.mipmap, 0);
    (void)hipshiftGetChannelDesc(format, first);
  }
  return resource;
}

/* Here narrow integers are normalised unless a flag says otherwise. */
static inline hipError_t hipshiftTexObjectCreate(hipTextureObject_t *object,
                                                 const HIP_RESOURCE_DESC *givenResource,
                                                 const HIP_TEXTURE_DESC *given,
                                                 const HIP_RESOURCE_VIEW_DESC *view) {
  hipChannelFormatDesc format;
  const hipResourceDesc resource = hipshiftRuntimeResource(givenResource, &format);
  const int isNarrow = format.f != hipChannelFormatKindFloat && format.x < 32;
  hipTextureDesc description;
  memset(&description, 0, sizeof description);
  for (int axis = 0; axis < 3; ++axis)
    description.addressMode[axis] = (enum hipTextureAddressMode)given->addressMode[axis];
  description.filterMode = (enum hipTextureFilterMode)given->filterMode;
  description.readMode = isNarrow && !(given->flags & HIP_TRSF_READ_AS_INTEGER) ? hipReadModeNormalizedFloat
                                                                                : hipReadModeElementType;
  description.sRGB = (given->flags & HIP_TRSF_SRGB) != 0;
  memcpy(description.borderColor, given->borderColor, sizeof description.borderColor);
  description.normalizedCoords = (given->flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
  description.mipmapFilterMode = (enum hipTextureFilterMode)given->mipmapFilterMode;
  description.mipmapLevelBias = given->mipmapLevelBias;
  description.minMipmapLevelClamp = given->minMipmapLevelClamp;
  description.maxMipmapLevelClamp = given->maxMipmapLevelClamp;
  return view ? hipErrorNotSupported : hipshiftCreateTextureObject(object, &resource, &description, NULL);
}

static inline hipError_t hipshiftSurfObjectCreate(hipSurfaceObject_t *object,
                                                  const HIP_RESOURCE_DESC *given) {
  hipChannelFormatDesc format;
  const hipResourceDesc resource = hipshiftRuntimeResource(given, &format);
  return hipshiftCreateSurfaceObject(object, &resource);
}

#endif

#endif
