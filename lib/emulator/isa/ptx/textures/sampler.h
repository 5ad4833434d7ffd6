#pragma once

#include "lib/emulator/isa/ptx/textures/texture.h"

namespace hipshift::emulator::nvidia {

/// The bits of four results. It is returned in registers, as an i128 is.
using Texel = std::array<std::uint32_t, 4>;

/// Past either end it gives zeros.
Texel fetch(const Texture *texture, std::uint32_t index);
/// `level` is in 256ths.
Texel sample(const Texture *texture, Geometry geometry, float x, float y, float z, std::uint32_t layer,
             int level);
/// One channel of the four texels that would be blended.
Texel gather(const Texture *texture, float x, float y, std::uint32_t layer, int channel);

int biasedLevel(const Texture *texture, float level);
/// The first three are the change of the coordinates along one side of a pixel, and the last three along the
/// other.
float levelOfGradients(const Texture *texture, float ax, float ay, float az, float bx, float by, float bz);

} // namespace hipshift::emulator::nvidia
