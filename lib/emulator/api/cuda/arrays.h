#pragma once

#include "lib/emulator/api/common/api.h"
#include "lib/emulator/isa/ptx/textures/texture.h"

namespace hipshift::emulator {

/// Its texels are device memory, row after row.
struct Array {
  nvidia::Image image;
  cudaChannelFormatDesc format;
  /// As the program gave them.
  cudaExtent extent;
  unsigned flags;

  [[nodiscard]] cudaPitchedPtr volume() const {
    return {image.start, image.pitch, image.pitch, static_cast<std::size_t>(image.size[1])};
  }
};
using Arrays = Handles<cudaArray_const_t, Array>;

struct Mipmap {
  std::vector<cudaArray_t> levels;
};
using Mipmaps = Handles<cudaMipmappedArray_const_t, Mipmap>;

inline int channelsOf(const cudaChannelFormatDesc &format) {
  return int{format.x != 0} + int{format.y != 0} + int{format.z != 0} + int{format.w != 0};
}

/// Refuses a format that textures cannot have.
std::size_t texelBytesOf(const cudaChannelFormatDesc &format);

} // namespace hipshift::emulator
