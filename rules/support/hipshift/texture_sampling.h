/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Which texels a fetch reads on AMD, and with which weights, in the fixed point of NVIDIA's texture unit.
 */
#ifndef HIPSHIFT_TEXTURE_SAMPLING_H
#define HIPSHIFT_TEXTURE_SAMPLING_H

#include "texels.h"

namespace hipshift {
namespace sampling {

/* Where a fetch is. A volume uses `z`, and anything else `slice`: its layer, or its face of a cube. */
struct place {
  float x, y, z;
  unsigned slice;
};

enum shape { flat, volume, cube };

/* The two texels around a coordinate, or -1 for the border, and the second one's weight in 256ths. */
struct span {
  int first, second, weight;
};

/* In 512ths of a texel. */
HIPSHIFT_SAMPLING int fixed_point(float coordinate, int size, int mode, bool is_normalized) {
  const bool repeats = mode == hipAddressModeWrap || mode == hipAddressModeMirror;
  if (!(fabsf(coordinate) >= __FLT_MIN__))
    coordinate = 0;
  if (!is_normalized)
    return (int)floorf(fminf(fmaxf(coordinate, -2), size + 2) * 512);
  const float reduced = !repeats                       ? fminf(fmaxf(coordinate, -2), 2)
                        : fabsf(coordinate) < 16777216 ? coordinate - 2 * truncf(coordinate / 2)
                                                       : 0;
  /* A normalised coordinate is cut to this many fractional bits before it is scaled. */
  const int bits = size <= 8192 ? 21 : size <= 65536 ? 22 : 23;
  int cut = (int)floorf(__builtin_ldexpf(reduced, bits));
  if (repeats)
    cut &= ((mode == hipAddressModeMirror ? 2 : 1) << bits) - 1;
  return (int)((long long)cut * size >> (bits - 9));
}

HIPSHIFT_SAMPLING int addressed(int index, int size, int mode) {
  if (mode == hipAddressModeBorder)
    return index >= 0 && index < size ? index : -1;
  if (mode == hipAddressModeWrap)
    return index < 0 ? size - 1 : index < size ? index : 0;
  if (mode == hipAddressModeMirror && index >= size)
    index = 2 * size - 1 - index;
  return min(max(index, 0), size - 1);
}

/* Wrapping and mirroring need normalised coordinates. */
HIPSHIFT_SAMPLING span span_at(float coordinate, int size, int mode, bool is_normalized, bool blends) {
  if (!is_normalized && mode != hipAddressModeBorder)
    mode = hipAddressModeClamp;
  const int position = fixed_point(coordinate, size, mode, is_normalized);
  const int from_centre = blends ? (position - 255) >> 1 : (position >> 1) & ~255;
  const int first = from_centre >> 8;
  const bool is_clamped = mode == hipAddressModeClamp && (first < 0 || first >= size - 1);
  return {addressed(first, size, mode), addressed(first + 1, size, mode), is_clamped ? 0 : from_centre & 255};
}

/* The texels that one level gives to a fetch. */
struct footprint {
  hipshiftImage image;
  span x, y, z;
};

template <shape Shape>
HIPSHIFT_SAMPLING footprint footprint_at(const hipshiftTexture *texture, const hipshiftSampler &sampler,
                                         int level, place at, bool blends) {
  const hipshiftImage image = constant(&texture->levels[level]);
  const bool is_normalized = sampler.normalizedCoords || Shape == cube;
  const int slice = (int)min(at.slice, (unsigned)image.depth - 1);
  return {image, span_at(at.x, image.width, sampler.addressMode[0], is_normalized, blends),
          span_at(at.y, image.height, sampler.addressMode[1], is_normalized, blends),
          Shape == volume ? span_at(at.z, image.depth, sampler.addressMode[2], is_normalized, blends)
                          : span{slice, slice, 0}};
}

/* The first texel of the footprint in slice `z`, or all four with x changing fastest. */
template <int Channels, int Count>
HIPSHIFT_SAMPLING void read(const hipshiftSampler &sampler, const footprint &around, int z,
                            texel<Channels> (&texels)[Count]) {
  const hipshiftImage &image = around.image;
  const char *addresses[Count];
  bool is_border[Count];
  for (int tap = 0; tap < Count; ++tap) {
    const int x = tap & 1 ? around.x.second : around.x.first, y = tap & 2 ? around.y.second : around.y.first;
    is_border[tap] = (x | y | z) < 0;
    addresses[tap] = image.data + ((size_t)max(z, 0) * (unsigned)image.height + max(y, 0)) * image.pitch +
                     (unsigned)(max(x, 0) * sampler.channels * sampler.channelBytes);
  }
  load(sampler, texels, addresses);
  for (int tap = 0; tap < Count; ++tap)
    for (int channel = 0; channel < Channels; ++channel)
      texels[tap].channel[channel] = is_border[tap] ? sampler.border[channel] : texels[tap].channel[channel];
}

/* Shares `weight` among four texels of a slice, in whole 256ths, and adds them to the sums. */
template <int Channels>
HIPSHIFT_SAMPLING void add_slice(double (&sums)[Channels], const hipshiftSampler &sampler,
                                 const footprint &around, int z, int weight) {
  const int right = (weight * around.x.weight + 128) >> 8, left = weight - right;
  const int lower_right = (right * around.y.weight + 128) >> 8,
            lower_left = (left * around.y.weight + 127) >> 8;
  const int weights[4] = {left - lower_left, right - lower_right, lower_left, lower_right};
  texel<Channels> texels[4];
  read(sampler, around, z, texels);
#pragma unroll
  for (int channel = 0; channel < Channels; ++channel)
    sums[channel] += weighted_sum(sampler, channel, texels, weights);
}

/* `level` is in 256ths, with its bias. */
template <int Channels, shape Shape, bool MayBlend>
HIPSHIFT_SAMPLING texel<Channels> sample(const hipshiftTexture *texture, place at, int level) {
  const hipshiftSampler sampler = constant(&texture->sampler);
  level = max(min(level, sampler.highestLevel), sampler.lowestLevel);
  if (!sampler.blendsLevels)
    level = (level + 128) & ~255;
  texel<Channels> result[1];
  if (!MayBlend || !(sampler.blendsTexels || sampler.blendsLevels)) {
    const footprint around = footprint_at<Shape>(texture, sampler, level >> 8, at, false);
    read(sampler, around, around.z.first, result);
    for (int channel = 0; channel < Channels; ++channel)
      result[0].channel[channel] = decode(sampler, channel, result[0].channel[channel]);
    return result[0];
  }
  double sums[Channels];
  for (double &sum : sums)
    sum = -0.0;
#pragma nounroll
  for (int index = level >> 8; index <= (level + 255) >> 8; ++index) {
    const int weight = 256 - abs(level - index * 256);
    const footprint around = footprint_at<Shape>(texture, sampler, index, at, sampler.blendsTexels);
    /* Many programs blend, and only ever ask for texels' centres. One load then does. */
    if (sampler.encoding == hipshiftEncodingFloat && weight == 256 &&
        (around.x.weight | around.y.weight | around.z.weight) == 0) {
      read(sampler, around, around.z.first, result);
      for (int channel = 0; channel < Channels; ++channel)
        result[0].channel[channel] = channel < sampler.channels ? blend_alone(result[0].channel[channel]) : 0;
      return result[0];
    }
    const int behind = (weight * around.z.weight + 127) >> 8;
    add_slice(sums, sampler, around, around.z.first, weight - behind);
    if (Shape == volume)
      add_slice(sums, sampler, around, around.z.second, behind);
  }
  for (int channel = 0; channel < Channels; ++channel)
    result[0].channel[channel] = blend(sampler, channel, sums[channel]);
  return result[0];
}

/* The face that a direction points at, and the place on it. On an edge, z wins over y, and y over x. */
HIPSHIFT_SAMPLING place on_cube(const hipshiftTexture *texture, float x, float y, float z, unsigned layer) {
  const float major = fmaxf(fmaxf(fabsf(x), fabsf(y)), fabsf(z));
  const unsigned face = fabsf(z) == major ? 4 + (z < 0) : fabsf(y) == major ? 2 + (y < 0) : x < 0;
  const float across = face == 0 ? -z : face == 1 ? z : face == 5 ? -x : x;
  const float down = face == 2 ? z : face == 3 ? -z : -y;
  const float scale = major > 0 ? 0.5f / major : 0;
  const unsigned layers = constant(&texture->levels[0].depth) / 6;
  return {fmaf(across, scale, 0.5f), fmaf(down, scale, 0.5f), 0, min(layer, layers - 1) * 6 + face};
}

HIPSHIFT_SAMPLING int biased_level(const hipshiftTexture *texture, float level) {
  return (int)(fminf(fmaxf(level, -64), 64) * 256) + constant(&texture->sampler.levelBias);
}

/* The hardware's estimate of a vector's length. */
HIPSHIFT_SAMPLING float rough_length(float x, float y, float z) {
  const float longest = fmaxf(fmaxf(fabsf(x), fabsf(y)), fabsf(z));
  const float shortest = fminf(fminf(fabsf(x), fabsf(y)), fabsf(z));
  return longest + (fabsf(x) + fabsf(y) + fabsf(z) - longest - shortest) * (11.0f / 32) + shortest / 4;
}

/* From the longest of a pixel's sides and diagonals, in texels. */
HIPSHIFT_SAMPLING float level_of_gradients(const hipshiftTexture *texture, float3 along_x, float3 along_y) {
  const hipshiftImage image = constant(&texture->levels[0]);
  const float3 size = make_float3(image.width, image.height, image.depth);
  const float3 a = along_x * size, b = along_y * size;
  const float side = fmaxf(rough_length(a.x, a.y, a.z), rough_length(b.x, b.y, b.z));
  const float diagonal =
      fmaxf(rough_length(a.x + b.x, a.y + b.y, a.z + b.z), rough_length(a.x - b.x, a.y - b.y, a.z - b.z));
  return log2f(fmaxf(side, diagonal * (11.0f / 16)));
}

} // namespace sampling
} // namespace hipshift

#endif
