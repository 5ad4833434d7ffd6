/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA 11's texture references. Each is a device variable that holds a texture object. The host sets the
 * fields of its own copy, and binding makes the object from them.
 */
#ifndef HIPSHIFT_TEXTURE_REFERENCES_H
#define HIPSHIFT_TEXTURE_REFERENCES_H

#include "texture_functions.h"

#if defined(__HIP__) || defined(__CUDACC__)
namespace hipshift {

template <class T, int dimensions = 1, int mode = hipReadModeElementType> struct texture {
  hipTextureObject_t object;
  int normalized, sRGB;
  hipTextureFilterMode filterMode;
  hipTextureAddressMode addressMode[3];
  hipChannelFormatDesc channelDesc;

  constexpr texture()
      : object(), normalized(), sRGB(), filterMode(hipFilterModePoint),
        addressMode{hipAddressModeClamp, hipAddressModeClamp, hipAddressModeClamp}, channelDesc() {}
};

namespace references {

template <class T, class Channel = decltype(T::x)>
__host__ __device__ char (&channels(T *))[sizeof(T) / sizeof(Channel)];
__host__ __device__ char (&channels(...))[1];

/* What a fetch gives. */
template <class T, int mode, int = sizeof(channels((T *)0))> struct Texel {
  typedef T type;
};
template <class T> struct Texel<T, hipReadModeNormalizedFloat, 1> {
  typedef float type;
};
template <class T> struct Texel<T, hipReadModeNormalizedFloat, 2> {
  typedef float2 type;
};
template <class T> struct Texel<T, hipReadModeNormalizedFloat, 4> {
  typedef float4 type;
};

/* The program may name a reference or its address, and likewise a format. */
template <class T> inline T &named(const T &value) { return const_cast<T &>(value); }
template <class T> inline T &named(T *const &address) { return *address; }

/* With no resource, this only unbinds. Freeing the old object waits for the kernels that may use it. */
template <class T, int dimensions, int mode>
inline hipError_t bind(texture<T, dimensions, mode> &reference, const hipResourceDesc *resource) {
  hipError_t status = reference.object ? hipshiftDestroyTextureObject(reference.object) : hipSuccess;
  reference.object = 0;
  if (status != hipSuccess || !resource)
    return status;
  hipTextureDesc sampling = {};
  for (int axis = 0; axis < 3; ++axis)
    sampling.addressMode[axis] = reference.addressMode[axis];
  sampling.filterMode =
      resource->resType == hipResourceTypeLinear ? hipFilterModePoint : reference.filterMode;
  sampling.readMode = static_cast<hipTextureReadMode>(mode);
  sampling.normalizedCoords = reference.normalized;
  sampling.sRGB = reference.sRGB;
  status = hipshiftCreateTextureObject(&reference.object, resource, &sampling, nullptr);
  return status != hipSuccess ? status
                              : hipMemcpyToSymbol((const void *)&reference, &reference, sizeof reference, 0,
                                                  hipMemcpyHostToDevice);
}

template <class T, int dimensions, int mode>
inline hipChannelFormatDesc format_of(const texture<T, dimensions, mode> &reference) {
  return reference.channelDesc.x != 0 ? reference.channelDesc : hipCreateChannelDesc<T>();
}

} // namespace references

template <class Reference>
inline hipError_t bind_texture(size_t *offset, const Reference &reference, const void *start,
                               const hipChannelFormatDesc &format, size_t bytes = ~0u) {
  hipDeviceptr_t base = 0;
  size_t allocated = 0;
  if (bytes == ~0u && hipMemGetAddressRange(&base, &allocated, (hipDeviceptr_t)start) == hipSuccess)
    bytes = (const char *)base + allocated - (const char *)start;
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear.devPtr = const_cast<void *>(start);
  resource.res.linear.desc = format;
  resource.res.linear.sizeInBytes = bytes;
  if (offset)
    *offset = 0;
  return references::bind(references::named(reference), &resource);
}
template <class Reference>
inline hipError_t bind_texture(size_t *offset, Reference *reference, const void *start,
                               const hipChannelFormatDesc *format, size_t bytes = ~0u) {
  return bind_texture(offset, *reference, start, *format, bytes);
}
template <class Reference>
inline hipError_t bind_texture(size_t *offset, const Reference &reference, const void *start,
                               size_t bytes = ~0u) {
  return bind_texture(offset, reference, start, references::format_of(reference), bytes);
}

template <class Reference, class Format>
inline hipError_t bind_texture_2d(size_t *offset, const Reference &reference, const void *start,
                                  const Format &format, size_t width, size_t height, size_t pitch) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypePitch2D;
  resource.res.pitch2D.devPtr = const_cast<void *>(start);
  resource.res.pitch2D.desc = references::named(format);
  resource.res.pitch2D.width = width;
  resource.res.pitch2D.height = height;
  resource.res.pitch2D.pitchInBytes = pitch;
  if (offset)
    *offset = 0;
  return references::bind(references::named(reference), &resource);
}
template <class Reference>
inline hipError_t bind_texture_2d(size_t *offset, const Reference &reference, const void *start, size_t width,
                                  size_t height, size_t pitch) {
  return bind_texture_2d(offset, reference, start, references::format_of(reference), width, height, pitch);
}

/* An array knows its own format. */
template <class Reference, class... Format>
inline hipError_t bind_texture_to_array(const Reference &reference, hipArray_const_t array,
                                        const Format &...) {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = const_cast<hipArray_t>(array);
  return references::bind(references::named(reference), &resource);
}

template <class Reference> inline hipError_t unbind_texture(const Reference &reference) {
  return references::bind(references::named(reference), nullptr);
}

#define HIPSHIFT_FETCH_BY_REFERENCE(name)                                                                    \
  template <class T, int dimensions, int mode, class... Place>                                               \
  __device__ inline typename references::Texel<T, mode>::type name(                                          \
      const texture<T, dimensions, mode> &reference, Place... place) {                                       \
    return hipshift::name<typename references::Texel<T, mode>::type>(reference.object, place...);            \
  }
HIPSHIFT_FETCH_BY_REFERENCE(tex1Dfetch)
HIPSHIFT_FETCH_BY_REFERENCE(tex1D)
HIPSHIFT_FETCH_BY_REFERENCE(tex2D)
HIPSHIFT_FETCH_BY_REFERENCE(tex3D)
HIPSHIFT_FETCH_BY_REFERENCE(tex1DLayered)
HIPSHIFT_FETCH_BY_REFERENCE(tex2DLayered)
HIPSHIFT_FETCH_BY_REFERENCE(texCubemap)
#undef HIPSHIFT_FETCH_BY_REFERENCE

} // namespace hipshift
#endif

#endif
