/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Making texture and surface objects. Define HIPSHIFT_SOFTWARE_TEXTURES to leave image hardware unused, so
 * that every AMD GPU filters as NVIDIA's do.
 */
#ifndef HIPSHIFT_TEXTURE_OBJECTS_H
#define HIPSHIFT_TEXTURE_OBJECTS_H

#include "arrays.h"

#ifdef __HIP_PLATFORM_NVIDIA__

#define hipshiftCreateTextureObject hipCreateTextureObject
#define hipshiftDestroyTextureObject hipDestroyTextureObject
#define hipshiftGetTextureObjectResourceDesc hipGetTextureObjectResourceDesc
#define hipshiftGetTextureObjectTextureDesc(...)                                                             \
  hipCUDAErrorTohipError(cudaGetTextureObjectTextureDesc(__VA_ARGS__))
#define hipshiftCreateSurfaceObject hipCreateSurfaceObject
#define hipshiftDestroySurfaceObject hipDestroySurfaceObject
#define hipshiftGetSurfaceObjectResourceDesc(...)                                                            \
  hipCUDAErrorTohipError(cudaGetSurfaceObjectResourceDesc(__VA_ARGS__))

#else

#include <limits.h>

/* How a stored channel becomes the value that is read. */
enum hipshiftEncoding {
  hipshiftEncodingFloat,
  hipshiftEncodingHalf,
  hipshiftEncodingUnsigned,
  hipshiftEncodingSigned,
  hipshiftEncodingUnsignedNormalized,
  hipshiftEncodingSignedNormalized,
  hipshiftEncodingSrgb
};

typedef struct hipshiftSampler {
  /* ROCm's object over the same memory, or null. */
  hipTextureObject_t hardware;
  int encoding, channels, channelBytes;
  int addressMode[3], normalizedCoords;
  int blendsTexels, blendsLevels;
  /* In 256ths of a mipmap level. */
  int levelBias, lowestLevel, highestLevel;
  /* Encoded as the texels are. */
  unsigned border[4];
} hipshiftSampler;

/* What a texture or surface object points to, in device memory. */
typedef struct hipshiftTexture {
  hipshiftSampler sampler;
  hipshiftImage levels[HIPSHIFT_MAX_MIPMAP_LEVELS];
  hipResourceDesc resource;
  hipTextureDesc description;
} hipshiftTexture;

/* Rounds towards zero. */
static inline unsigned hipshiftHalfBits(unsigned floatBits) {
  const unsigned sign = floatBits >> 16 & 0x8000, fraction = floatBits & 0x7fffff;
  const int exponent = (int)(floatBits >> 23 & 0xff) - 112;
  if (exponent > 30)
    return sign | (exponent < 143 ? 0x7bff : fraction ? 0x7fff : 0x7c00);
  if (exponent > 0)
    return sign | exponent << 10 | fraction >> 13;
  return sign | (exponent < -10 ? 0 : (fraction | 0x800000) >> (14 - exponent));
}

/* NVIDIA's hardware keeps four bits more than the format has, and rounds from those. */
static inline unsigned hipshiftNormalizedBits(float value, int bits) {
  const long long one = 1LL << (bits + 4);
  const long long fixed = value >= 1 ? one : value > 0 ? (long long)(value * (float)one) : 0;
  return (unsigned)((fixed * ((1 << bits) - 1) + one / 2 - 1) / one);
}

/* The nearest code. The curve's power of 2.4 is compared as a twelfth against a fifth, which needs no libm.
 */
static inline unsigned hipshiftSrgbBits(double light) {
  for (unsigned code = 0; code < 255; ++code) {
    const double next = (code + 0.5) / 255, base = (next + 0.055) / 1.055, cube = base * base * base;
    if (code < 10 ? light < next / 12.92 : light * light * light * light * light < cube * cube * cube * cube)
      return code;
  }
  return 255;
}

/* The last of two or four channels is alpha, which sRGB leaves linear. */
static inline __host__ __device__ int hipshiftChannelEncoding(const hipshiftSampler *sampler, int channel) {
  const int isAlpha = channel > 0 && channel == sampler->channels - 1;
  return sampler->encoding == hipshiftEncodingSrgb && isAlpha ? hipshiftEncodingUnsignedNormalized
                                                              : sampler->encoding;
}

static inline unsigned hipshiftEncodeBorder(const hipshiftSampler *sampler, int channel, float value) {
  const int bits = sampler->channelBytes * 8;
  unsigned stored;
  memcpy(&stored, &value, sizeof stored);
  if (sampler->encoding == hipshiftEncodingHalf)
    stored = hipshiftHalfBits(stored);
  else if (sampler->encoding == hipshiftEncodingSignedNormalized)
    stored =
        value < 0 ? 0U - hipshiftNormalizedBits(-value, bits - 1) : hipshiftNormalizedBits(value, bits - 1);
  else if (hipshiftChannelEncoding(sampler, channel) == hipshiftEncodingSrgb)
    stored = hipshiftSrgbBits(value);
  else if (sampler->encoding >= hipshiftEncodingUnsignedNormalized)
    stored = hipshiftNormalizedBits(value, bits);
  return stored & (UINT_MAX >> (32 - bits));
}

/* Fills in the levels and their format. Returns how many there are, or 0 for a resource that CUDA refuses. */
static inline unsigned hipshiftFindLevels(hipshiftTexture *texture, hipChannelFormatDesc *format) {
  const hipResourceDesc *resource = &texture->resource;
  hipshiftImage *image = &texture->levels[0];
  image->height = image->depth = 1;
  if (resource->resType == hipResourceTypeLinear && hipshiftIsTexelFormat(resource->res.linear.desc)) {
    *format = resource->res.linear.desc;
    const size_t width = resource->res.linear.sizeInBytes / hipshiftTexelBytes(*format);
    image->data = (char *)resource->res.linear.devPtr;
    image->width = (int)width;
    return image->data && width <= INT_MAX;
  }
  if (resource->resType == hipResourceTypePitch2D && hipshiftIsTexelFormat(resource->res.pitch2D.desc)) {
    const hipExtent extent = make_hipExtent(resource->res.pitch2D.width, resource->res.pitch2D.height, 0);
    *format = resource->res.pitch2D.desc;
    image->data = (char *)resource->res.pitch2D.devPtr;
    image->pitch = resource->res.pitch2D.pitchInBytes;
    image->width = (int)extent.width;
    image->height = (int)extent.height;
    return image->data && extent.height > 0 && hipshiftIsArrayShape(extent, 0) &&
           image->pitch >= extent.width * hipshiftTexelBytes(*format);
  }
  const hipArray_t *arrays = &resource->res.array.array;
  unsigned count = resource->resType == hipResourceTypeArray && *arrays;
  if (resource->resType == hipResourceTypeMipmappedArray && resource->res.mipmap.mipmap) {
    arrays = ((const hipshiftMipmap *)resource->res.mipmap.mipmap)->levels;
    count = ((const hipshiftMipmap *)resource->res.mipmap.mipmap)->count;
  }
  for (unsigned level = 0; level < count; ++level) {
    texture->levels[level] = ((const hipshiftArray *)arrays[level])->image;
    *format = ((const hipshiftArray *)arrays[level])->format;
  }
  return count;
}

static inline int hipshiftEncodingOf(hipChannelFormatDesc format, const hipTextureDesc *description) {
  const int isNormalized = description->readMode == hipReadModeNormalizedFloat;
  if (format.f == hipChannelFormatKindFloat)
    return format.x == 16 ? hipshiftEncodingHalf : hipshiftEncodingFloat;
  if (format.f == hipChannelFormatKindSigned)
    return isNormalized ? hipshiftEncodingSignedNormalized : hipshiftEncodingSigned;
  if (isNormalized && description->sRGB && format.x == 8)
    return hipshiftEncodingSrgb;
  return isNormalized ? hipshiftEncodingUnsignedNormalized : hipshiftEncodingUnsigned;
}

static inline int hipshiftFixedLevel(float level, int lowest, int highest) {
  return (int)(256 * (level > highest ? highest : level > lowest ? level : lowest));
}

static inline hipError_t hipshiftDescribeSampler(hipshiftTexture *texture, hipChannelFormatDesc format,
                                                 int levels) {
  const hipTextureDesc *given = &texture->description;
  const int isMipmap = texture->resource.resType == hipResourceTypeMipmappedArray;
  hipshiftSampler *sampler = &texture->sampler;
  sampler->encoding = hipshiftEncodingOf(format, given);
  sampler->channels = hipshiftChannels(format);
  sampler->channelBytes = format.x / 8;
  sampler->normalizedCoords = given->normalizedCoords || isMipmap;
  sampler->blendsTexels =
      given->filterMode == hipFilterModeLinear && texture->resource.resType != hipResourceTypeLinear;
  sampler->blendsLevels = given->mipmapFilterMode == hipFilterModeLinear && isMipmap;
  sampler->levelBias = hipshiftFixedLevel(given->mipmapLevelBias, -16, 16);
  sampler->lowestLevel = hipshiftFixedLevel(given->minMipmapLevelClamp, 0, levels - 1);
  sampler->highestLevel = hipshiftFixedLevel(given->maxMipmapLevelClamp, 0, levels - 1);
  /* A mipmap's coordinates are always normalised, but it wraps and mirrors only if the description says so.
   */
  for (int axis = 0; axis < 3; ++axis)
    sampler->addressMode[axis] =
        isMipmap && !given->normalizedCoords && given->addressMode[axis] != hipAddressModeBorder
            ? hipAddressModeClamp
            : given->addressMode[axis];
  for (int channel = 0; channel < 4; ++channel)
    sampler->border[channel] = hipshiftEncodeBorder(sampler, channel, given->borderColor[channel]);

  const int isInteger =
      sampler->encoding == hipshiftEncodingUnsigned || sampler->encoding == hipshiftEncodingSigned;
  const int cannotNormalize = format.f == hipChannelFormatKindFloat || format.x == 32;
  return (isInteger && (sampler->blendsTexels || sampler->blendsLevels)) ||
                 (given->readMode == hipReadModeNormalizedFloat && cannotNormalize)
             ? hipErrorInvalidValue
             : hipSuccess;
}

/* ROCm samples plain memory in one and two dimensions, with one address mode for both and no border colour.
 */
static inline int hipshiftSuitsHardware(const hipshiftTexture *texture) {
  const hipshiftSampler *sampler = &texture->sampler;
  const hipshiftImage *image = &texture->levels[0];
  const int across = sampler->addressMode[0], down = sampler->addressMode[1];
  const int hasBorder = across == hipAddressModeBorder || down == hipAddressModeBorder;
  const int modesAgree = across == down || (!hasBorder && (image->height == 1 || !sampler->normalizedCoords));
  const unsigned *border = sampler->border;
  return texture->resource.resType != hipResourceTypeMipmappedArray && image->depth == 1 && modesAgree &&
         !(hasBorder && (border[0] | border[1] | border[2] | border[3])) &&
         sampler->encoding != hipshiftEncodingSrgb &&
         ((size_t)image->data | image->pitch) % HIPSHIFT_PITCH_ALIGNMENT == 0;
}

static inline int hipshiftUsesImageHardware(void) {
#ifdef HIPSHIFT_SOFTWARE_TEXTURES
  return 0;
#else
  int device = 0, hasImages = 0;
  return hipGetDevice(&device) == hipSuccess &&
         hipDeviceGetAttribute(&hasImages, hipDeviceAttributeImageSupport, device) == hipSuccess && hasImages;
#endif
}

/* Null where ROCm refuses, as it does for a size past the hardware's limit. */
static inline hipTextureObject_t hipshiftCreateHardwareTexture(const hipshiftTexture *texture,
                                                               hipChannelFormatDesc format) {
  hipResourceDesc resource = texture->resource;
  if (resource.resType == hipResourceTypeArray) {
    resource.resType = hipResourceTypePitch2D;
    resource.res.pitch2D.devPtr = texture->levels[0].data;
    resource.res.pitch2D.desc = format;
    resource.res.pitch2D.width = texture->levels[0].width;
    resource.res.pitch2D.height = texture->levels[0].height;
    resource.res.pitch2D.pitchInBytes = texture->levels[0].pitch;
  }
  hipTextureDesc description = texture->description;
  if (!description.normalizedCoords && description.addressMode[0] != hipAddressModeBorder)
    description.addressMode[0] = hipAddressModeClamp;
  description.addressMode[1] = description.addressMode[2] = description.addressMode[0];
  hipTextureObject_t object = NULL;
  if (hipCreateTextureObject(&object, &resource, &description, NULL) == hipSuccess)
    return object;
  (void)hipGetLastError();
  return NULL;
}

/* A surface has no description. */
static inline hipError_t hipshiftCreateObject(void **object, const hipResourceDesc *resource,
                                              const hipTextureDesc *description) {
  hipshiftTexture texture;
  hipChannelFormatDesc format;
  memset(&texture, 0, sizeof texture);
  texture.resource = *resource;
  if (description)
    texture.description = *description;
  const unsigned levels = hipshiftFindLevels(&texture, &format);
  hipError_t status = levels ? hipshiftDescribeSampler(&texture, format, (int)levels) : hipErrorInvalidValue;
  if (status == hipSuccess)
    status = hipMalloc(object, sizeof texture);
  if (status != hipSuccess)
    return status;
  if (description && hipshiftSuitsHardware(&texture) && hipshiftUsesImageHardware())
    texture.sampler.hardware = hipshiftCreateHardwareTexture(&texture, format);
  return hipMemcpy(*object, &texture, sizeof texture, hipMemcpyHostToDevice);
}

static inline hipError_t hipshiftCreateTextureObject(hipTextureObject_t *object,
                                                     const hipResourceDesc *resource,
                                                     const hipTextureDesc *description,
                                                     const struct hipResourceViewDesc *view) {
  if (!object || !resource || !description)
    return hipErrorInvalidValue;
  return view ? hipErrorNotSupported : hipshiftCreateObject((void **)object, resource, description);
}

static inline hipError_t hipshiftDestroyTextureObject(hipTextureObject_t object) {
  hipTextureObject_t hardware = NULL;
  hipError_t status = hipSuccess;
  if (object && hipshiftUsesImageHardware())
    status = hipMemcpy(&hardware, &((hipshiftTexture *)object)->sampler.hardware, sizeof hardware,
                       hipMemcpyDeviceToHost);
  /* Freeing waits for the kernels that may still sample. */
  if (status == hipSuccess)
    status = hipFree(object);
  return status == hipSuccess && hardware ? hipDestroyTextureObject(hardware) : status;
}

static inline hipError_t hipshiftGetTextureObjectResourceDesc(hipResourceDesc *resource,
                                                              hipTextureObject_t object) {
  return object ? hipMemcpy(resource, &((hipshiftTexture *)object)->resource, sizeof *resource,
                            hipMemcpyDeviceToHost)
                : hipErrorInvalidValue;
}

static inline hipError_t hipshiftGetTextureObjectTextureDesc(hipTextureDesc *description,
                                                             hipTextureObject_t object) {
  return object ? hipMemcpy(description, &((hipshiftTexture *)object)->description, sizeof *description,
                            hipMemcpyDeviceToHost)
                : hipErrorInvalidValue;
}

static inline hipError_t hipshiftCreateSurfaceObject(hipSurfaceObject_t *object,
                                                     const hipResourceDesc *resource) {
  return object && resource && resource->resType == hipResourceTypeArray
             ? hipshiftCreateObject((void **)object, resource, NULL)
             : hipErrorInvalidValue;
}

static inline hipError_t hipshiftDestroySurfaceObject(hipSurfaceObject_t object) { return hipFree(object); }

static inline hipError_t hipshiftGetSurfaceObjectResourceDesc(hipResourceDesc *resource,
                                                              hipSurfaceObject_t object) {
  return hipshiftGetTextureObjectResourceDesc(resource, (hipTextureObject_t)object);
}

#endif

#endif
