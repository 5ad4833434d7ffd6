// Arrays, textures and surfaces.

#include "lib/emulator/api/cuda/arrays.h"
#include "lib/emulator/api/cuda/driver.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {
namespace {

struct Format {
  CUarray_format name;
  cudaChannelFormatKind kind;
  int bits;
};

constexpr std::array<Format, 8> formats = {{{CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
                                            {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
                                            {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
                                            {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
                                            {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
                                            {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
                                            {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
                                            {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32}}};

cudaChannelFormatDesc formatOf(CUarray_format name, unsigned channels) {
  const auto *format = std::ranges::find(formats, name, &Format::name);
  if (format == formats.end())
    stopAtUnsupported("packed and compressed texture formats");
  const auto bits = [&](unsigned channel) { return channel < channels ? format->bits : 0; };
  return {bits(0), bits(1), bits(2), bits(3), format->kind};
}

cudaArray_t arrayOf(CUarray array) { return reinterpret_cast<cudaArray_t>(array); }
cudaMipmappedArray_t mipmapOf(CUmipmappedArray mipmap) {
  return reinterpret_cast<cudaMipmappedArray_t>(mipmap);
}

/// Also gives the format of its texels.
std::pair<cudaResourceDesc, cudaChannelFormatDesc> resourceOf(const CUDA_RESOURCE_DESC *given) {
  require(given != nullptr);
  cudaResourceDesc resource{};
  resource.resType = static_cast<cudaResourceType>(given->resType);
  if (given->resType == CU_RESOURCE_TYPE_LINEAR) {
    const auto &linear = given->res.linear;
    resource.res.linear = {pointerOf(linear.devPtr), formatOf(linear.format, linear.numChannels),
                           linear.sizeInBytes};
    return {resource, resource.res.linear.desc};
  }
  if (given->resType == CU_RESOURCE_TYPE_PITCH2D) {
    const auto &plane = given->res.pitch2D;
    resource.res.pitch2D = {pointerOf(plane.devPtr), formatOf(plane.format, plane.numChannels), plane.width,
                            plane.height, plane.pitchInBytes};
    return {resource, resource.res.pitch2D.desc};
  }
  if (given->resType == CU_RESOURCE_TYPE_ARRAY) {
    resource.res.array.array = arrayOf(given->res.array.hArray);
    return {resource, Arrays::get(resource.res.array.array)->format};
  }
  resource.res.mipmap.mipmap = mipmapOf(given->res.mipmap.hMipmappedArray);
  return {resource, Arrays::get(Mipmaps::get(resource.res.mipmap.mipmap)->levels.front())->format};
}

/// The driver normalises small integers unless it is told not to.
cudaTextureDesc descriptionOf(const CUDA_TEXTURE_DESC &given, const cudaChannelFormatDesc &format) {
  const auto has = [&](unsigned flag) { return int{(given.flags & flag) != 0}; };
  cudaTextureDesc description{};
  std::ranges::transform(given.addressMode, description.addressMode,
                         [](CUaddress_mode mode) { return static_cast<cudaTextureAddressMode>(mode); });
  std::ranges::copy(given.borderColor, description.borderColor);
  description.filterMode = static_cast<cudaTextureFilterMode>(given.filterMode);
  description.mipmapFilterMode = static_cast<cudaTextureFilterMode>(given.mipmapFilterMode);
  description.mipmapLevelBias = given.mipmapLevelBias;
  description.minMipmapLevelClamp = given.minMipmapLevelClamp;
  description.maxMipmapLevelClamp = given.maxMipmapLevelClamp;
  description.normalizedCoords = has(CU_TRSF_NORMALIZED_COORDINATES);
  description.sRGB = has(CU_TRSF_SRGB);
  description.seamlessCubemap = has(CU_TRSF_SEAMLESS_CUBEMAP);
  if (has(CU_TRSF_READ_AS_INTEGER) == 0 && format.f != cudaChannelFormatKindFloat && format.x < 32)
    description.readMode = cudaReadModeNormalizedFloat;
  return description;
}

template <class Descriptor> CUresult describeArray(Descriptor *descriptor, CUarray handle) {
  return driver([&] {
    require(descriptor != nullptr);
    const std::shared_ptr<Array> array = Arrays::get(arrayOf(handle));
    descriptor->Width = array->extent.width;
    descriptor->Height = array->extent.height;
    descriptor->NumChannels = channelsOf(array->format);
    descriptor->Format = std::ranges::find_if(formats, [&](const Format &format) {
                           return format.kind == array->format.f && format.bits == array->format.x;
                         })->name;
    if constexpr (std::is_same_v<Descriptor, CUDA_ARRAY3D_DESCRIPTOR>) {
      descriptor->Depth = array->extent.depth;
      descriptor->Flags = array->flags;
    }
  });
}

} // namespace

extern "C" {

CUresult cuArray3DCreate(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
  return driver([&] {
    require(shape != nullptr);
    const cudaChannelFormatDesc format = formatOf(shape->Format, shape->NumChannels);
    check(cudaMalloc3DArray(reinterpret_cast<cudaArray_t *>(array), &format,
                            {shape->Width, shape->Height, shape->Depth}, shape->Flags));
  });
}
CUresult cuArrayCreate(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
  if (shape == nullptr)
    return CUDA_ERROR_INVALID_VALUE;
  const CUDA_ARRAY3D_DESCRIPTOR flat{shape->Width, shape->Height, 0, shape->Format, shape->NumChannels, 0};
  return cuArray3DCreate(array, &flat);
}
CUresult cuArrayDestroy(CUarray array) { return fromRuntime(cudaFreeArray(arrayOf(array))); }
CUresult cuArrayGetDescriptor(CUDA_ARRAY_DESCRIPTOR *descriptor, CUarray array) {
  return describeArray(descriptor, array);
}
CUresult cuArray3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR *descriptor, CUarray array) {
  return describeArray(descriptor, array);
}

CUresult cuMipmappedArrayCreate(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *shape,
                                unsigned levels) {
  return driver([&] {
    require(shape != nullptr);
    const cudaChannelFormatDesc format = formatOf(shape->Format, shape->NumChannels);
    check(cudaMallocMipmappedArray(reinterpret_cast<cudaMipmappedArray_t *>(mipmap), &format,
                                   {shape->Width, shape->Height, shape->Depth}, levels, shape->Flags));
  });
}
CUresult cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned level) {
  return fromRuntime(
      cudaGetMipmappedArrayLevel(reinterpret_cast<cudaArray_t *>(array), mipmapOf(mipmap), level));
}
CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap) {
  return fromRuntime(cudaFreeMipmappedArray(mipmapOf(mipmap)));
}

CUresult cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *from,
                           const CUDA_TEXTURE_DESC *given, const CUDA_RESOURCE_VIEW_DESC *view) {
  return driver([&] {
    require(given != nullptr);
    const auto [resource, format] = resourceOf(from);
    const cudaTextureDesc description = descriptionOf(*given, format);
    check(cudaCreateTextureObject(object, &resource, &description,
                                  reinterpret_cast<const cudaResourceViewDesc *>(view)));
  });
}
CUresult cuSurfObjectCreate(CUsurfObject *object, const CUDA_RESOURCE_DESC *from) {
  return driver([&] {
    const cudaResourceDesc resource = resourceOf(from).first;
    check(cudaCreateSurfaceObject(object, &resource));
  });
}
CUresult cuTexObjectDestroy(CUtexObject object) { return fromRuntime(cudaDestroyTextureObject(object)); }
CUresult cuSurfObjectDestroy(CUsurfObject object) { return fromRuntime(cudaDestroySurfaceObject(object)); }
}

} // namespace hipshift::emulator
