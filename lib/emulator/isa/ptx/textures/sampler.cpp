#include "lib/emulator/isa/ptx/textures/sampler.h"

#include "lib/emulator/isa/ptx/textures/channels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace hipshift::emulator::nvidia {
namespace {

using Vector = std::array<float, 3>;
constexpr int whole = 256;
constexpr int onBorder = -1;

/// Two neighbours along one axis, and the share of the second.
struct Neighbours {
  std::array<int, 2> index{};
  int weight = 0;
};

/// std::floor is a call on processors that the build may not assume to round.
std::int64_t floorOf(double value) {
  const auto cutShort = static_cast<std::int64_t>(value);
  return cutShort - (value < static_cast<double>(cutShort) ? 1 : 0);
}

/// A coordinate in 512ths of a texel.
std::int64_t toFixed(float coordinate, int size, Addressing mode, bool isNormalised) {
  const double value = std::abs(coordinate) >= std::numeric_limits<float>::min() ? coordinate : 0;
  if (!isNormalised)
    return floorOf(std::clamp(value, -2.0, size + 2.0) * 2 * whole);
  // The fraction is cut short before it is scaled.
  const int bits = size <= 1 << 13 ? 21 : size <= 1 << 16 ? 22 : 23;
  const bool repeats = mode == Addressing::Wrap || mode == Addressing::Mirror;
  const double limit = repeats ? 0x1p24 : 2;
  std::int64_t fraction = floorOf(std::clamp(value, -limit, limit) * (1 << bits));
  if (repeats)
    fraction &= ((mode == Addressing::Mirror ? 2 : 1) << bits) - 1;
  return fraction * size >> (bits - 9);
}

int resolve(int index, int size, Addressing mode) {
  if (index >= 0 && index < size)
    return index;
  if (mode == Addressing::Border || mode == Addressing::Wrap)
    return mode == Addressing::Border ? onBorder : (index < 0 ? size - 1 : 0);
  return std::clamp(mode == Addressing::Mirror && index >= size ? 2 * size - 1 - index : index, 0, size - 1);
}

Neighbours neighboursAt(float coordinate, int size, Addressing mode, bool isNormalised, bool blends) {
  const auto fixed = static_cast<int>(toFixed(coordinate, size, mode, isNormalised));
  // A texel's centre is half a texel in.
  const int position = blends ? (fixed - whole + 1) >> 1 : (fixed >> 9) * whole;
  const int first = position >> 8;
  const bool isPastEdge = mode == Addressing::Clamp && (first < 0 || first + 1 >= size);
  return {{resolve(first, size, mode), resolve(first + 1, size, mode)},
          isPastEdge ? 0 : position & (whole - 1)};
}

template <class Stored> std::uint32_t load(const std::byte *texel, std::size_t channel) {
  Stored value = 0;
  std::memcpy(&value, texel + channel * sizeof value, sizeof value);
  return value;
}

std::uint32_t channelAt(const std::byte *texel, int channel, int bytes) {
  if (bytes == 4)
    return load<std::uint32_t>(texel, channel);
  return bytes == 2 ? load<std::uint16_t>(texel, channel) : load<std::uint8_t>(texel, channel);
}

Texel storedAt(const Texture &texture, const Image &image, int x, int y, int z) {
  if (x == onBorder || y == onBorder || z == onBorder)
    return texture.border;
  Texel texel{};
  const std::byte *at = image.row(y, z) + x * texture.texelBytes();
  for (int channel = 0; channel < 4; ++channel)
    texel[channel] = channel < texture.channels ? channelAt(at, channel, texture.channelBytes) : 0;
  return texel;
}

Texel decoded(const Texture &texture, const Texel &stored) {
  if (texture.encoding == Encoding::Float)
    return stored;
  Texel texel{};
  for (int channel = 0; channel < texture.channels; ++channel)
    texel[channel] = decodeChannel(texture, channel, stored[channel]);
  return texel;
}

/// What one level gives to a fetch.
struct Footprint {
  Footprint(const Texture &texture, int level, Geometry geometry, const Vector &at, std::uint32_t layer,
            bool blends)
      : texture(texture), image(texture.levels[level]) {
    axes[2].index.fill(static_cast<int>(std::min<std::uint32_t>(layer, image.size[2] - 1)));
    for (std::size_t axis = 0; axis < (geometry == Geometry::Volume ? 3 : 2); ++axis)
      axes[axis] = neighboursAt(at[axis], image.size[axis], texture.addressing[axis],
                                texture.isNormalised || geometry == Geometry::Cube, blends);
  }

  [[nodiscard]] bool isAtCentre() const { return (axes[0].weight | axes[1].weight | axes[2].weight) == 0; }

  /// The corner's bits pick the second neighbour along x, y and z.
  [[nodiscard]] Texel corner(unsigned bits) const {
    return storedAt(texture, image, axes[0].index[bits & 1], axes[1].index[bits >> 1 & 1],
                    axes[2].index[bits >> 2]);
  }

  /// The weight is split in whole 256ths, first along x and then along y.
  void blendSlice(std::array<Blend, 4> &blends, unsigned slice, int weight) const {
    const int right = (weight * axes[0].weight + whole / 2) >> 8;
    const int left = weight - right;
    const int farRight = (right * axes[1].weight + whole / 2) >> 8;
    const int farLeft = (left * axes[1].weight + whole / 2 - 1) >> 8;
    const std::array texels = {corner(4 * slice), corner(4 * slice + 1), corner(4 * slice + 2),
                               corner(4 * slice + 3)};
    for (int channel = 0; channel < texture.channels; ++channel)
      blends[channel].add(texture, channel,
                          {texels[0][channel], texels[1][channel], texels[2][channel], texels[3][channel]},
                          {left - farLeft, right - farRight, farLeft, farRight});
  }

  const Texture &texture;
  const Image &image;
  std::array<Neighbours, 3> axes;
};

/// Kept apart, so that the plain fetch is small enough to be compiled as one piece.
[[gnu::noinline, gnu::flatten]] Texel blended(const Texture &texture, Geometry geometry, const Vector &at,
                                              std::uint32_t layer, int level) {
  std::array<Blend, 4> blends;
  for (int index = level / whole; index * whole < level + whole; ++index) {
    const Footprint footprint(texture, index, geometry, at, layer, texture.blendsTexels);
    const int weight = whole - std::abs(level - index * whole);
    // Many programs blend, and only ever ask for texels' centres.
    if (weight == whole && footprint.isAtCentre() && texture.encoding == Encoding::Float) {
      Texel texel = footprint.corner(0);
      for (int channel = 0; channel < 4; ++channel)
        texel[channel] = channel < texture.channels ? blendOfOneFloat(texel[channel]) : 0;
      return texel;
    }
    const int back = (weight * footprint.axes[2].weight + whole / 2 - 1) >> 8;
    footprint.blendSlice(blends, 0, weight - back);
    if (geometry == Geometry::Volume)
      footprint.blendSlice(blends, 1, back);
  }
  Texel texel{};
  for (int channel = 0; channel < texture.channels; ++channel)
    texel[channel] = blends[channel].result(texture, channel);
  return texel;
}

/// Turns a direction into a place on a face, and returns the face. Where two are as near, the later axis
/// wins.
unsigned projectOnCube(Vector &at) {
  std::size_t major = 0;
  for (const std::size_t axis : {1, 2})
    major = std::abs(at[axis]) >= std::abs(at[major]) ? axis : major;
  const auto [x, y, z] = at;
  const unsigned face = 2 * major + (at[major] < 0 ? 1 : 0);
  const std::array<std::array<float, 2>, 6> onFace = {
      {{-z, -y}, {z, -y}, {x, z}, {x, -z}, {x, -y}, {-x, -y}}};
  const float scale = at[major] != 0 ? 0.5F / std::abs(at[major]) : 0;
  at = {std::fma(onFace[face][0], scale, 0.5F), std::fma(onFace[face][1], scale, 0.5F), 0};
  return face;
}

/// The hardware's estimate, from the sizes of the components.
float lengthOf(Vector vector) {
  for (float &component : vector)
    component = std::abs(component);
  std::ranges::sort(vector);
  return vector[2] + vector[1] * 11 / 32 + vector[0] / 4;
}

} // namespace

Texel fetch(const Texture *texture, std::uint32_t index) {
  const Image &image = texture->levels.front();
  return index < static_cast<std::uint32_t>(image.size[0])
             ? decoded(*texture, storedAt(*texture, image, static_cast<int>(index), 0, 0))
             : Texel();
}

[[gnu::flatten]] Texel sample(const Texture *texture, Geometry geometry, float x, float y, float z,
                              std::uint32_t layer, int level) {
  Vector at = {x, y, z};
  if (geometry == Geometry::Cube)
    layer = 6 * std::min<std::uint32_t>(layer, texture->levels.front().size[2] / 6 - 1) + projectOnCube(at);
  level = std::max(std::min(level, texture->highestLevel), texture->lowestLevel);
  if (!texture->blendsLevels)
    level = (level + whole / 2) / whole * whole;
  if (texture->blendsTexels || texture->blendsLevels)
    return blended(*texture, geometry, at, layer, level);
  return decoded(*texture, Footprint(*texture, level / whole, geometry, at, layer, false).corner(0));
}

Texel gather(const Texture *texture, float x, float y, std::uint32_t layer, int channel) {
  const Footprint footprint(*texture, 0, Geometry::Flat, {x, y, 0}, layer, true);
  const auto of = [&](unsigned corner) { return decoded(*texture, footprint.corner(corner))[channel]; };
  return {of(2), of(3), of(1), of(0)};
}

int biasedLevel(const Texture *texture, float level) {
  return static_cast<int>(std::fmin(std::fmax(level, -64.0F), 64.0F) * whole) + texture->levelBias;
}

float levelOfGradients(const Texture *texture, float ax, float ay, float az, float bx, float by, float bz) {
  const auto length = [&size = texture->levels.front().size](float x, float y, float z) {
    return lengthOf(
        {x * static_cast<float>(size[0]), y * static_cast<float>(size[1]), z * static_cast<float>(size[2])});
  };
  const float diagonal = std::max(length(ax + bx, ay + by, az + bz), length(ax - bx, ay - by, az - bz));
  return std::log2(std::max({length(ax, ay, az), length(bx, by, bz), diagonal * 11 / 16}));
}

} // namespace hipshift::emulator::nvidia
