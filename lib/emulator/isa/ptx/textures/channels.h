#pragma once

#include "lib/emulator/isa/ptx/textures/texture.h"

// The numbers in a texel's channels: how they are read, blended, and made from a border colour.
namespace hipshift::emulator::nvidia {

/// The bits that a kernel gets for a stored channel.
std::uint32_t decodeChannel(const Texture &texture, int channel, std::uint32_t stored);
std::uint32_t encodeBorder(const Texture &texture, int channel, float value);

/// What `Blend` gives if one 32-bit float has all the weight.
std::uint32_t blendOfOneFloat(std::uint32_t stored);

/// Adds up one channel of a fetch, four texels at a time, with weights that come to 256 in all.
class Blend {
public:
  void add(const Texture &texture, int channel, const std::array<std::uint32_t, 4> &stored,
           const std::array<int, 4> &weights);
  [[nodiscard]] std::uint32_t result(const Texture &texture, int channel) const;

private:
  double sum_ = -0.0;
};

} // namespace hipshift::emulator::nvidia
