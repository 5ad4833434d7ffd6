// Texture and surface objects.

#include "lib/emulator/api/cuda/arrays.h"
#include "lib/emulator/isa/ptx/textures/channels.h"
#include "lib/emulator/stop.h"

#include <cmath>

namespace hipshift::emulator {
namespace {

using nvidia::Addressing;
using nvidia::Encoding;

/// What each object was made from.
struct ObjectDescriptions {
  std::mutex mutex;
  std::map<std::uint64_t, std::pair<cudaResourceDesc, cudaTextureDesc>> byHandle;
};

std::pair<cudaResourceDesc, cudaTextureDesc> descriptionsOf(std::uint64_t handle) {
  auto &all = immortal<ObjectDescriptions>();
  const std::scoped_lock lock(all.mutex);
  require(all.byHandle.contains(handle));
  return all.byHandle.at(handle);
}

nvidia::Image imageIn(void *start, std::size_t pitch, std::size_t width, std::size_t height) {
  require(start != nullptr && reinterpret_cast<std::uintptr_t>(start) % vendor::textureAlignment == 0);
  require(width <= INT32_MAX && height <= INT32_MAX);
  return {static_cast<std::byte *>(start), pitch, {static_cast<int>(width), static_cast<int>(height), 1}};
}

/// Returns their format.
cudaChannelFormatDesc findLevels(const cudaResourceDesc &resource, std::vector<nvidia::Image> &levels) {
  if (resource.resType == cudaResourceTypeLinear) {
    const auto &linear = resource.res.linear;
    levels = {imageIn(linear.devPtr, 0, linear.sizeInBytes / texelBytesOf(linear.desc), 1)};
    return linear.desc;
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto &plane = resource.res.pitch2D;
    require(plane.width > 0 && plane.height > 0 &&
            plane.pitchInBytes >= plane.width * texelBytesOf(plane.desc) &&
            plane.pitchInBytes % vendor::texturePitchAlignment == 0);
    levels = {imageIn(plane.devPtr, plane.pitchInBytes, plane.width, plane.height)};
    return plane.desc;
  }
  const std::vector<cudaArray_t> arrays = resource.resType == cudaResourceTypeArray
                                              ? std::vector{resource.res.array.array}
                                              : Mipmaps::get(resource.res.mipmap.mipmap)->levels;
  for (cudaArray_t array : arrays)
    levels.push_back(Arrays::get(array)->image);
  return Arrays::get(arrays.front())->format;
}

Encoding encodingOf(const cudaChannelFormatDesc &format, const cudaTextureDesc &description) {
  const bool isSigned = format.f == cudaChannelFormatKindSigned;
  if (description.readMode == cudaReadModeElementType) {
    if (format.f == cudaChannelFormatKindFloat)
      return format.x == 16 ? Encoding::Half : Encoding::Float;
    return isSigned ? Encoding::Signed : Encoding::Unsigned;
  }
  require(format.f != cudaChannelFormatKindFloat && format.x < 32, cudaErrorInvalidNormSetting);
  if (isSigned)
    return Encoding::SignedNormalised;
  return description.sRGB != 0 && format.x == 8 ? Encoding::Srgb : Encoding::UnsignedNormalised;
}

nvidia::Texture textureOf(const cudaResourceDesc &resource, const cudaTextureDesc &description) {
  nvidia::Texture texture;
  const cudaChannelFormatDesc format = findLevels(resource, texture.levels);
  const bool isMipmap = resource.resType == cudaResourceTypeMipmappedArray;
  texture.encoding = encodingOf(format, description);
  texture.channels = channelsOf(format);
  texture.channelBytes = format.x / 8;
  texture.isNormalised = description.normalizedCoords != 0 || isMipmap;
  texture.blendsTexels =
      description.filterMode == cudaFilterModeLinear && resource.resType != cudaResourceTypeLinear;
  texture.blendsLevels = description.mipmapFilterMode == cudaFilterModeLinear && isMipmap;
  if (texture.encoding == Encoding::Signed || texture.encoding == Encoding::Unsigned)
    require(!texture.blendsTexels && !texture.blendsLevels, cudaErrorInvalidFilterSetting);

  const auto fixed = [](float level, float lowest, float highest) {
    return static_cast<int>(256 * std::fmin(std::fmax(level, lowest), highest));
  };
  const auto last = static_cast<float>(texture.levels.size() - 1);
  texture.levelBias = fixed(description.mipmapLevelBias, -16, 16);
  texture.lowestLevel = fixed(description.minMipmapLevelClamp, 0, last);
  texture.highestLevel = fixed(description.maxMipmapLevelClamp, 0, last);

  // Wrapping and mirroring need coordinates that the program has asked to be normalised, or a cube's.
  const bool mayRepeat = description.normalizedCoords != 0 ||
                         (resource.resType == cudaResourceTypeArray &&
                          (Arrays::get(resource.res.array.array)->flags & cudaArrayCubemap) != 0);
  for (std::size_t axis = 0; axis < texture.addressing.size(); ++axis) {
    const auto mode = static_cast<Addressing>(description.addressMode[axis]);
    texture.addressing[axis] = mayRepeat || mode == Addressing::Border ? mode : Addressing::Clamp;
  }
  for (int channel = 0; channel < texture.channels; ++channel)
    texture.border[channel] = nvidia::encodeBorder(texture, channel, description.borderColor[channel]);
  return texture;
}

cudaError_t create(unsigned long long *object, const cudaResourceDesc *resource,
                   const cudaTextureDesc *description) {
  return api([&] {
    require(object != nullptr && resource != nullptr && description != nullptr);
    *object = nvidia::addTexture(textureOf(*resource, *description));
    require(*object != 0, cudaErrorMemoryAllocation);
    auto &all = immortal<ObjectDescriptions>();
    const std::scoped_lock lock(all.mutex);
    all.byHandle[*object] = {*resource, *description};
  });
}

/// On a GPU, kernels that have been launched still find the object. Here they must finish first.
cudaError_t destroy(std::uint64_t object) {
  return object == 0 ? cudaSuccess : api([&] {
    Stream::synchronize(currentDevice());
    auto &all = immortal<ObjectDescriptions>();
    const std::scoped_lock lock(all.mutex);
    require(all.byHandle.erase(object) > 0);
    nvidia::removeTexture(object);
  });
}

} // namespace

extern "C" {

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *description, const cudaResourceViewDesc *view) {
  if (view != nullptr)
    stopAtUnsupported("resource views");
  if (description != nullptr && description->seamlessCubemap != 0)
    stopAtUnsupported("seamless cubemaps");
  return create(object, resource, description);
}
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource) {
  const cudaTextureDesc plain{};
  return create(
      object, resource != nullptr && resource->resType == cudaResourceTypeArray ? resource : nullptr, &plain);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) { return destroy(object); }
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) { return destroy(object); }

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource, cudaTextureObject_t object) {
  return api([&] { give(resource, descriptionsOf(object).first); });
}
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *description, cudaTextureObject_t object) {
  return api([&] { give(description, descriptionsOf(object).second); });
}
cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource, cudaSurfaceObject_t object) {
  return cudaGetTextureObjectResourceDesc(resource, object);
}
}

} // namespace hipshift::emulator
