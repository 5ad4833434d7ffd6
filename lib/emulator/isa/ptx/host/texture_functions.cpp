// The texture unit as kernels call it, with the faults that it can meet.

#include "lib/emulator/engine/launch.h"
#include "lib/emulator/isa/ptx/host/host_functions.h"
#include "lib/emulator/isa/ptx/textures/sampler.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace hipshift::emulator::nvidia {
namespace {

const Texture *findOrFault(std::uint64_t handle, const Context *context, std::uint32_t item,
                           const char *location) {
  const Texture *texture = findTexture(handle);
  if (texture == nullptr)
    stopAtFault(fmt::format("{:#x} is not a texture or surface object, or is one that has been destroyed{}",
                            handle, describeWorkItem(*context, item, location)));
  const std::byte *start = texture->levels.front().start;
  if (context->accessLimits[reinterpret_cast<std::uintptr_t>(start) >> Memory::granuleBits] == 0 &&
      Memory::instance().isReserved(start))
    stopAtFault("a texture or surface whose memory has been freed, or is another device's" +
                describeWorkItem(*context, item, location));
  return texture;
}

/// `x` counts bytes. Null for an access that is dropped.
std::byte *findOnSurface(const Texture *surface, int x, int y, int z, std::uint32_t layer, int bytes,
                         Boundary boundary, const Context *context, std::uint32_t item,
                         const char *location) {
  const Image &image = surface->levels.front();
  const std::array<std::int64_t, 3> wanted = {x / bytes, y, std::int64_t{z} + layer};
  const std::array<int, 3> size = {static_cast<int>(image.size[0] * surface->texelBytes() / bytes),
                                   image.size[1], image.size[2]};
  std::array<int, 3> nearest{};
  for (std::size_t axis = 0; axis < size.size(); ++axis)
    nearest[axis] =
        static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(wanted[axis], size[axis] - 1), 0));
  const bool isOutside = size[0] == 0 || !std::ranges::equal(wanted, nearest);
  if (x % bytes != 0 || (isOutside && boundary == Boundary::Trap))
    stopAtFault(fmt::format("{} access of {} bytes to a surface, at byte {} of row {} of slice {}{}",
                            x % bytes != 0 ? "a misaligned" : "an out-of-bounds", bytes, x, y, wanted[2],
                            describeWorkItem(*context, item, location)));
  return isOutside && boundary == Boundary::Zero
             ? nullptr
             : image.row(nearest[1], nearest[2]) + std::ptrdiff_t{nearest[0]} * bytes;
}

Texel readSurface(const std::byte *place, std::uint32_t bytes) {
  Texel bits{};
  if (place != nullptr)
    std::memcpy(bits.data(), place, bytes);
  return bits;
}

void writeSurface(std::byte *place, std::uint32_t bytes, std::uint64_t low, std::uint64_t high) {
  const std::array bits = {low, high};
  if (place != nullptr)
    std::memcpy(place, bits.data(), bytes);
}

} // namespace

HostFunctions textureFunctions() {
  return {{"emu.ptx.find_texture", addressOf(findOrFault)},
          {"emu.ptx.fetch", addressOf(fetch)},
          {"emu.ptx.sample", addressOf(sample)},
          {"emu.ptx.gather", addressOf(gather)},
          {"emu.ptx.biased_level", addressOf(biasedLevel)},
          {"emu.ptx.level_of_gradients", addressOf(levelOfGradients)},
          {"emu.ptx.find_on_surface", addressOf(findOnSurface)},
          {"emu.ptx.read_surface", addressOf(readSurface)},
          {"emu.ptx.write_surface", addressOf(writeSurface)}};
}

} // namespace hipshift::emulator::nvidia
