/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's texture functions. tex1Dfetch, tex1D and tex2D use image hardware where the object has it.
 */
#ifndef HIPSHIFT_TEXTURE_FUNCTIONS_H
#define HIPSHIFT_TEXTURE_FUNCTIONS_H

#include "texture_objects.h"

#if defined(__HIP__) || defined(__CUDACC__)

#include <hip/hip_runtime.h>

/* clang-format off */
#define HIPSHIFT_EACH_TEXTURE_FUNCTION(X) \
  X(tex1Dfetch) X(tex1D) X(tex2D) X(tex3D) X(tex1DLayered) X(tex2DLayered) X(texCubemap) \
  X(texCubemapLayered) X(tex2Dgather) X(tex1DLod) X(tex2DLod) X(tex3DLod) X(tex1DLayeredLod) \
  X(tex2DLayeredLod) X(texCubemapLod) X(texCubemapLayeredLod) X(tex1DGrad) X(tex2DGrad) X(tex3DGrad) \
  X(tex1DLayeredGrad) X(tex2DLayeredGrad)
/* clang-format on */

#ifdef __HIP_PLATFORM_NVIDIA__

#define HIPSHIFT_TEXTURE_FUNCTION(name) using ::name;

#else

#include "texture_sampling.h"

#include <type_traits>

#if defined(__HIP_DEVICE_COMPILE__) && !__HIP_NO_IMAGE_SUPPORT && !defined(HIPSHIFT_SOFTWARE_TEXTURES)
/* AMD's hardware gives 1 for an alpha channel that is not stored, and NVIDIA's 0. */
#define HIPSHIFT_TRY_HARDWARE(function, ...)                                                                 \
  const hipshiftSampler described = sampling::constant(&sampling::texture_of(object)->sampler);              \
  if (described.hardware && sampling::result<T>::channels <= described.channels)                             \
  return ::function<T>(described.hardware, __VA_ARGS__)
#else
#define HIPSHIFT_TRY_HARDWARE(...)
#endif

namespace hipshift {
namespace sampling {

template <class T> struct result {
  typedef T channel;
  static constexpr int channels = 1;
};

template <class Channel, unsigned Channels> struct result<HIP_vector_type<Channel, Channels>> {
  typedef Channel channel;
  static constexpr int channels = Channels;
};

template <class T> HIPSHIFT_SAMPLING T typed(texel<result<T>::channels> bits) {
  typedef typename result<T>::channel channel;
  channel values[result<T>::channels];
  for (int index = 0; index < result<T>::channels; ++index)
    values[index] = std::is_floating_point<channel>::value ? (channel)__uint_as_float(bits.channel[index])
                                                           : (channel)bits.channel[index];
  T value;
  __builtin_memcpy((void *)&value, values, sizeof value);
  return value;
}

HIPSHIFT_SAMPLING const hipshiftTexture *texture_of(hipTextureObject_t object) {
  return (const hipshiftTexture *)object;
}

template <class T, shape Shape>
HIPSHIFT_SAMPLING T fetch(hipTextureObject_t object, place at, int level = 0) {
  constexpr bool may_blend = std::is_floating_point<typename result<T>::channel>::value;
  return typed<T>(sample<result<T>::channels, Shape, may_blend>(texture_of(object), at, level));
}

template <class T, shape Shape>
HIPSHIFT_SAMPLING T fetch_level(hipTextureObject_t object, place at, float level) {
  return fetch<T, Shape>(object, at, biased_level(texture_of(object), level));
}

template <class T, shape Shape>
HIPSHIFT_SAMPLING T fetch_by_gradients(hipTextureObject_t object, place at, float3 along_x, float3 along_y) {
  return fetch_level<T, Shape>(object, at, level_of_gradients(texture_of(object), along_x, along_y));
}

} // namespace sampling

/* Past either end it gives zeros, whatever the address mode. */
template <class T> HIPSHIFT_SAMPLING T tex1Dfetch(hipTextureObject_t object, int x) {
  HIPSHIFT_TRY_HARDWARE(tex1Dfetch, x);
  const hipshiftSampler sampler = sampling::constant(&sampling::texture_of(object)->sampler);
  const hipshiftImage image = sampling::constant(&sampling::texture_of(object)->levels[0]);
  sampling::texel<sampling::result<T>::channels> texels[1] = {};
  if ((unsigned)x < (unsigned)image.width) {
    const char *const addresses[1] = {image.data + (size_t)x * (sampler.channels * sampler.channelBytes)};
    sampling::load(sampler, texels, addresses);
  }
  for (int channel = 0; channel < sampling::result<T>::channels; ++channel)
    texels[0].channel[channel] = sampling::decode(sampler, channel, texels[0].channel[channel]);
  return sampling::typed<T>(texels[0]);
}

template <class T> HIPSHIFT_SAMPLING T tex2D(hipTextureObject_t object, float x, float y) {
  HIPSHIFT_TRY_HARDWARE(tex2D, x, y);
  return sampling::fetch<T, sampling::flat>(object, {x, y, 0, 0});
}

/* As on NVIDIA, this samples one row at y = 0, so a border on the second axis takes half of the weight. */
template <class T> HIPSHIFT_SAMPLING T tex1D(hipTextureObject_t object, float x) {
  return hipshift::tex2D<T>(object, x, 0);
}

template <class T> HIPSHIFT_SAMPLING T tex3D(hipTextureObject_t object, float x, float y, float z) {
  return sampling::fetch<T, sampling::volume>(object, {x, y, z, 0});
}

template <class T> HIPSHIFT_SAMPLING T tex2DLayered(hipTextureObject_t object, float x, float y, int layer) {
  return sampling::fetch<T, sampling::flat>(object, {x, y, 0, (unsigned)layer});
}

template <class T> HIPSHIFT_SAMPLING T tex1DLayered(hipTextureObject_t object, float x, int layer) {
  return hipshift::tex2DLayered<T>(object, x, 0.5f, layer);
}

template <class T>
HIPSHIFT_SAMPLING T texCubemapLayered(hipTextureObject_t object, float x, float y, float z, int layer) {
  return sampling::fetch<T, sampling::cube>(object,
                                            sampling::on_cube(sampling::texture_of(object), x, y, z, layer));
}

template <class T> HIPSHIFT_SAMPLING T texCubemap(hipTextureObject_t object, float x, float y, float z) {
  return hipshift::texCubemapLayered<T>(object, x, y, z, 0);
}

/* One channel of the four texels that linear filtering would blend, anticlockwise from the lower left. */
template <class T>
HIPSHIFT_SAMPLING T tex2Dgather(hipTextureObject_t object, float x, float y, int channel = 0) {
  const hipshiftTexture *texture = sampling::texture_of(object);
  const hipshiftSampler sampler = sampling::constant(&texture->sampler);
  sampling::texel<4> texels[4], gathered;
  sampling::read(sampler, sampling::footprint_at<sampling::flat>(texture, sampler, 0, {x, y, 0, 0}, true), 0,
                 texels);
  const int order[4] = {2, 3, 1, 0};
  for (int tap = 0; tap < 4; ++tap)
    gathered.channel[tap] = sampling::decode(sampler, channel, texels[order[tap]].channel[channel & 3]);
  return sampling::typed<T>(gathered);
}

template <class T>
HIPSHIFT_SAMPLING T tex2DLayeredLod(hipTextureObject_t object, float x, float y, int layer, float level) {
  return sampling::fetch_level<T, sampling::flat>(object, {x, y, 0, (unsigned)layer}, level);
}

template <class T> HIPSHIFT_SAMPLING T tex1DLod(hipTextureObject_t object, float x, float level) {
  return hipshift::tex2DLayeredLod<T>(object, x, 0, 0, level);
}

template <class T> HIPSHIFT_SAMPLING T tex2DLod(hipTextureObject_t object, float x, float y, float level) {
  return hipshift::tex2DLayeredLod<T>(object, x, y, 0, level);
}

template <class T>
HIPSHIFT_SAMPLING T tex1DLayeredLod(hipTextureObject_t object, float x, int layer, float level) {
  return hipshift::tex2DLayeredLod<T>(object, x, 0.5f, layer, level);
}

template <class T>
HIPSHIFT_SAMPLING T tex3DLod(hipTextureObject_t object, float x, float y, float z, float level) {
  return sampling::fetch_level<T, sampling::volume>(object, {x, y, z, 0}, level);
}

template <class T>
HIPSHIFT_SAMPLING T texCubemapLayeredLod(hipTextureObject_t object, float x, float y, float z, int layer,
                                         float level) {
  return sampling::fetch_level<T, sampling::cube>(
      object, sampling::on_cube(sampling::texture_of(object), x, y, z, layer), level);
}

template <class T>
HIPSHIFT_SAMPLING T texCubemapLod(hipTextureObject_t object, float x, float y, float z, float level) {
  return hipshift::texCubemapLayeredLod<T>(object, x, y, z, 0, level);
}

template <class T>
HIPSHIFT_SAMPLING T tex2DLayeredGrad(hipTextureObject_t object, float x, float y, int layer, float2 dx,
                                     float2 dy) {
  return sampling::fetch_by_gradients<T, sampling::flat>(
      object, {x, y, 0, (unsigned)layer}, make_float3(dx.x, dx.y, 0), make_float3(dy.x, dy.y, 0));
}

template <class T>
HIPSHIFT_SAMPLING T tex2DGrad(hipTextureObject_t object, float x, float y, float2 dx, float2 dy) {
  return hipshift::tex2DLayeredGrad<T>(object, x, y, 0, dx, dy);
}

template <class T>
HIPSHIFT_SAMPLING T tex1DLayeredGrad(hipTextureObject_t object, float x, int layer, float dx, float dy) {
  return hipshift::tex2DLayeredGrad<T>(object, x, 0.5f, layer, make_float2(dx, 0), make_float2(dy, 0));
}

template <class T> HIPSHIFT_SAMPLING T tex1DGrad(hipTextureObject_t object, float x, float dx, float dy) {
  return hipshift::tex2DGrad<T>(object, x, 0, make_float2(dx, 0), make_float2(dy, 0));
}

template <class T>
HIPSHIFT_SAMPLING T tex3DGrad(hipTextureObject_t object, float x, float y, float z, float4 dx, float4 dy) {
  return sampling::fetch_by_gradients<T, sampling::volume>(
      object, {x, y, z, 0}, make_float3(dx.x, dx.y, dx.z), make_float3(dy.x, dy.y, dy.z));
}

} // namespace hipshift

/* The form that returns its value through a pointer. */
#define HIPSHIFT_TEXTURE_FUNCTION(name)                                                                      \
  template <class T, class... Coordinates>                                                                   \
  HIPSHIFT_SAMPLING void name(T *value, hipTextureObject_t object, Coordinates... coordinates) {             \
    *value = hipshift::name<T>(object, coordinates...);                                                      \
  }

#endif

namespace hipshift {
HIPSHIFT_EACH_TEXTURE_FUNCTION(HIPSHIFT_TEXTURE_FUNCTION)
} // namespace hipshift

#endif

#endif
