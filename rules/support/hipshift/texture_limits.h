/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The limits of textures and surfaces that the host reads. ROCm reports those of the image hardware, or
 * zeros. The sizes here are an NVIDIA H100's, all of which textures.h can hold.
 */
#ifndef HIPSHIFT_TEXTURE_LIMITS_H
#define HIPSHIFT_TEXTURE_LIMITS_H

#include "device.h"

/* clang-format off */
#define HIPSHIFT_EACH_TEXTURE_LIMIT(X) \
  X(MaxTexture1DWidth, maxTexture1D, 131072) \
  X(MaxTexture1DLinearWidth, maxTexture1DLinear, 268435456) \
  X(MaxTexture1DMipmappedWidth, maxTexture1DMipmap, 32768) \
  X(MaxTexture1DLayeredWidth, maxTexture1DLayered[0], 32768) \
  X(MaxTexture1DLayeredLayers, maxTexture1DLayered[1], 2048) \
  X(MaxTexture2DWidth, maxTexture2D[0], 131072) \
  X(MaxTexture2DHeight, maxTexture2D[1], 65536) \
  X(MaxTexture2DLayeredWidth, maxTexture2DLayered[0], 32768) \
  X(MaxTexture2DLayeredHeight, maxTexture2DLayered[1], 32768) \
  X(MaxTexture2DLayeredLayers, maxTexture2DLayered[2], 2048) \
  X(MaxTexture2DLinearWidth, maxTexture2DLinear[0], 131072) \
  X(MaxTexture2DLinearHeight, maxTexture2DLinear[1], 65000) \
  X(MaxTexture2DLinearPitch, maxTexture2DLinear[2], 2097120) \
  X(MaxTexture2DMipmappedWidth, maxTexture2DMipmap[0], 32768) \
  X(MaxTexture2DMipmappedHeight, maxTexture2DMipmap[1], 32768) \
  X(MaxTexture2DGatherWidth, maxTexture2DGather[0], 32768) \
  X(MaxTexture2DGatherHeight, maxTexture2DGather[1], 32768) \
  X(MaxTexture3DWidthAlt, maxTexture3DAlt[0], 8192) \
  X(MaxTexture3DHeightAlt, maxTexture3DAlt[1], 8192) \
  X(MaxTexture3DDepthAlt, maxTexture3DAlt[2], 32768) \
  X(MaxTexture3DWidth, maxTexture3D[0], 16384) \
  X(MaxTexture3DHeight, maxTexture3D[1], 16384) \
  X(MaxTexture3DDepth, maxTexture3D[2], 16384) \
  X(MaxTextureCubemapWidth, maxTextureCubemap, 32768) \
  X(MaxTextureCubemapLayeredWidth, maxTextureCubemapLayered[0], 32768) \
  X(MaxTextureCubemapLayeredLayers, maxTextureCubemapLayered[1], 2046) \
  X(MaxSurface1DWidth, maxSurface1D, 32768) \
  X(MaxSurface1DLayeredWidth, maxSurface1DLayered[0], 32768) \
  X(MaxSurface1DLayeredLayers, maxSurface1DLayered[1], 2048) \
  X(MaxSurface2DWidth, maxSurface2D[0], 131072) \
  X(MaxSurface2DHeight, maxSurface2D[1], 65536) \
  X(MaxSurface2DLayeredWidth, maxSurface2DLayered[0], 32768) \
  X(MaxSurface2DLayeredHeight, maxSurface2DLayered[1], 32768) \
  X(MaxSurface2DLayeredLayers, maxSurface2DLayered[2], 2048) \
  X(MaxSurface3DWidth, maxSurface3D[0], 16384) \
  X(MaxSurface3DHeight, maxSurface3D[1], 16384) \
  X(MaxSurface3DDepth, maxSurface3D[2], 16384) \
  X(MaxSurfaceCubemapWidth, maxSurfaceCubemap, 32768) \
  X(MaxSurfaceCubemapLayeredWidth, maxSurfaceCubemapLayered[0], 32768) \
  X(MaxSurfaceCubemapLayeredLayers, maxSurfaceCubemapLayered[1], 2046) \
  X(TextureAlignment, textureAlignment, 256) \
  X(TexturePitchAlignment, texturePitchAlignment, 256) \
  X(SurfaceAlignment, surfaceAlignment, 256)
/* clang-format on */

/* Each limit is an attribute, in a range that HIP does not use. */
#define HIPSHIFT_LIMIT_NUMBER(name, ...) hipshiftNumberOf##name,
enum { hipshiftBeforeLimits = 30000, HIPSHIFT_EACH_TEXTURE_LIMIT(HIPSHIFT_LIMIT_NUMBER) };

#define HIPSHIFT_LIMIT_ATTRIBUTE(name, ...)                                                                  \
  static const hipDeviceAttribute_t hipshift##name = (hipDeviceAttribute_t)hipshiftNumberOf##name;
HIPSHIFT_EACH_TEXTURE_LIMIT(HIPSHIFT_LIMIT_ATTRIBUTE)

#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPSHIFT_LIMIT_SET(...)
#define HIPSHIFT_LIMIT_GET(name, ...)                                                                        \
  if (attribute == hipshift##name)                                                                           \
    return hipCUDAErrorTohipError(cudaDeviceGetAttribute(value, cudaDevAttr##name, device));
#else
#define HIPSHIFT_LIMIT_SET(name, member, limit) properties->member = limit;
#define HIPSHIFT_LIMIT_GET(name, member, limit)                                                              \
  if (attribute == hipshift##name) {                                                                         \
    *value = limit;                                                                                          \
    return hipSuccess;                                                                                       \
  }
#endif

static inline hipError_t hipshiftGetDevicePropertiesWithTextures(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipshiftGetDeviceProperties(properties, device);
  if (status == hipSuccess) {
    HIPSHIFT_EACH_TEXTURE_LIMIT(HIPSHIFT_LIMIT_SET)
  }
  return status;
}

static inline hipError_t hipshiftDeviceGetAttributeWithTextures(int *value, hipDeviceAttribute_t attribute,
                                                                int device) {
  HIPSHIFT_EACH_TEXTURE_LIMIT(HIPSHIFT_LIMIT_GET)
  return hipshiftDeviceGetAttribute(value, attribute, device);
}

#endif
