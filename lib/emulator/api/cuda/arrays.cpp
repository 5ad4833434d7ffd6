#include "lib/emulator/api/cuda/arrays.h"

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/stop.h"

#include <bit>

namespace hipshift::emulator {
namespace {

constexpr std::size_t longestSide = std::size_t{1} << 17;

void checkShape(cudaExtent extent, unsigned flags) {
  if ((flags & (cudaArraySparse | cudaArrayDeferredMapping)) != 0)
    stopAtUnsupported("sparse arrays");
  const bool isLayered = (flags & cudaArrayLayered) != 0;
  require(extent.width > 0 && std::max({extent.width, extent.height, extent.depth}) <= longestSide);
  require(isLayered ? extent.depth > 0 : extent.height > 0 || extent.depth == 0);
  if ((flags & cudaArrayCubemap) != 0)
    require(extent.width == extent.height && (isLayered ? extent.depth % 6 == 0 : extent.depth == 6));
}

cudaArray_t createArray(const cudaChannelFormatDesc *format, cudaExtent extent, unsigned flags) {
  require(format != nullptr);
  checkShape(extent, flags);
  const auto side = [](std::size_t size) { return std::max(static_cast<int>(size), 1); };
  nvidia::Image image{.pitch = extent.width * texelBytesOf(*format),
                      .size = {side(extent.width), side(extent.height), side(extent.depth)}};
  image.start = static_cast<std::byte *>(
      allocateOnDevice(image.pitch * image.size[1] * image.size[2], currentDevice()));
  return const_cast<cudaArray_t>(Arrays::add(std::make_shared<Array>(image, *format, extent, flags)));
}

void destroyArray(cudaArray_t array) {
  Stream::synchronize(currentDevice());
  Memory::instance().release(Arrays::get(array)->image.start);
  Arrays::remove(array);
}

} // namespace

std::size_t texelBytesOf(const cudaChannelFormatDesc &format) {
  if (format.f > cudaChannelFormatKindNone)
    stopAtUnsupported("packed and compressed texture formats");
  const int channels = channelsOf(format);
  const std::array sizes = {format.x, format.y, format.z, format.w};
  const int smallest = format.f == cudaChannelFormatKindFloat ? 16 : 8;
  require(format.f != cudaChannelFormatKindNone && channels != 3 && format.x >= smallest && format.x <= 32 &&
              std::has_single_bit(static_cast<unsigned>(format.x)) &&
              std::count(sizes.begin(), sizes.begin() + channels, format.x) == channels,
          cudaErrorInvalidChannelDescriptor);
  return static_cast<std::size_t>(channels) * format.x / 8;
}

extern "C" {

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format, cudaExtent extent,
                              unsigned flags) {
  return api([&] { give(array, createArray(format, extent, flags)); });
}
cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}
cudaError_t cudaFreeArray(cudaArray_t array) {
  return array == nullptr ? cudaSuccess : api([&] { destroyArray(array); });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t handle) {
  return api([&] {
    const std::shared_ptr<Array> array = Arrays::get(handle);
    giveIfAsked(format, array->format);
    giveIfAsked(extent, array->extent);
    giveIfAsked(flags, array->flags);
  });
}
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
  return api([&] { give(format, Arrays::get(array)->format); });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *handle, const cudaChannelFormatDesc *format,
                                     cudaExtent extent, unsigned levels, unsigned flags) {
  return api([&] {
    const bool isVolume = (flags & (cudaArrayLayered | cudaArrayCubemap)) == 0;
    const std::size_t most =
        std::bit_width(std::max({extent.width, extent.height, isVolume ? extent.depth : 0, std::size_t{1}}));
    const auto mipmap = std::make_shared<Mipmap>();
    for (std::size_t level = 0; level < std::clamp<std::size_t>(levels, 1, most); ++level) {
      const auto shrunk = [level](std::size_t side) {
        return side == 0 ? 0 : std::max<std::size_t>(side >> level, 1);
      };
      mipmap->levels.push_back(createArray(
          format,
          {shrunk(extent.width), shrunk(extent.height), isVolume ? shrunk(extent.depth) : extent.depth},
          flags));
    }
    give(handle, const_cast<cudaMipmappedArray_t>(Mipmaps::add(mipmap)));
  });
}
cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
  return api([&] {
    require(level < Mipmaps::get(mipmap)->levels.size());
    give(array, Mipmaps::get(mipmap)->levels[level]);
  });
}
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  return mipmap == nullptr ? cudaSuccess : api([&] {
    std::ranges::for_each(Mipmaps::get(mipmap)->levels, destroyArray);
    Mipmaps::remove(mipmap);
  });
}
}

} // namespace hipshift::emulator
