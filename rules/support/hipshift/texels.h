/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Loading, decoding and blending texels on AMD, with the precision and rounding of NVIDIA's texture unit.
 */
#ifndef HIPSHIFT_TEXELS_H
#define HIPSHIFT_TEXELS_H

#include "texture_objects.h"

#include <hip/hip_runtime.h>

#define HIPSHIFT_SAMPLING __device__ __forceinline__

namespace hipshift {
namespace sampling {

/* Reads part of an object's description as constant memory, so that a wavefront loads it once. */
template <class T> HIPSHIFT_SAMPLING T constant(const T *address) {
  T value;
  __builtin_memcpy(&value, (const __attribute__((address_space(4))) T *)address, sizeof value);
  return value;
}

/* Channels as they are stored, or as the bits of the values that are read. */
template <int Channels> struct texel {
  unsigned channel[Channels];
};

template <class Stored, int Channels, int Count>
HIPSHIFT_SAMPLING void load_as(texel<Channels> (&texels)[Count], const char *const (&addresses)[Count],
                               int stored) {
  for (int index = 0; index < Count; ++index)
    for (int channel = 0; channel < Channels; ++channel)
      texels[index].channel[channel] = ((const __attribute__((address_space(1)))
                                         Stored *)addresses[index])[channel < stored ? channel : 0];
}

/* The format is tested once for all the texels, so that their loads overlap. */
template <int Channels, int Count>
HIPSHIFT_SAMPLING void load(const hipshiftSampler &sampler, texel<Channels> (&texels)[Count],
                            const char *const (&addresses)[Count]) {
  if (sampler.channelBytes == 4 && sampler.channels >= Channels)
    load_as<unsigned>(texels, addresses, Channels);
  else if (sampler.channelBytes == 4)
    load_as<unsigned>(texels, addresses, sampler.channels);
  else if (sampler.channelBytes == 2)
    load_as<unsigned short>(texels, addresses, sampler.channels);
  else
    load_as<unsigned char>(texels, addresses, sampler.channels);
}

HIPSHIFT_SAMPLING int sign_extended(const hipshiftSampler &sampler, unsigned stored) {
  const int unused = 32 - 8 * sampler.channelBytes;
  return (int)(stored << unused) >> unused;
}

/* To nearest, with ties away from zero. */
HIPSHIFT_SAMPLING double round_to_bits(double value, int bits, int lowest_exponent) {
  int exponent;
  (void)__builtin_frexp(value, &exponent);
  exponent = max(exponent - bits, lowest_exponent);
  return __builtin_ldexp(__builtin_round(__builtin_ldexp(value, -exponent)), exponent);
}

/* For the encodings that are blended as floating-point numbers. */
HIPSHIFT_SAMPLING float as_float(int encoding, unsigned stored) {
  if (encoding == hipshiftEncodingFloat)
    return __uint_as_float(stored);
  if (encoding == hipshiftEncodingHalf)
    return __builtin_bit_cast(_Float16, (unsigned short)stored);
  const float encoded = stored / 255.0f;
  const float light =
      stored <= 10 ? encoded / 12.92f : __builtin_exp2f(2.4f * __builtin_log2f((encoded + 0.055f) / 1.055f));
  return (float)round_to_bits(light, 8, -14);
}

/* The bits of a channel that is read without blending. */
HIPSHIFT_SAMPLING unsigned decode(const hipshiftSampler &sampler, int channel, unsigned stored) {
  const int encoding = hipshiftChannelEncoding(&sampler, channel);
  const bool is_byte = sampler.channelBytes == 1;
  if (channel >= sampler.channels)
    return 0;
  if (encoding == hipshiftEncodingFloat || encoding == hipshiftEncodingUnsigned)
    return stored;
  if (encoding == hipshiftEncodingSigned)
    return sign_extended(sampler, stored);
  if (encoding == hipshiftEncodingUnsignedNormalized)
    return __float_as_uint(stored / (is_byte ? 255.0f : 65535.0f));
  if (encoding == hipshiftEncodingSignedNormalized)
    return __float_as_uint(fmaxf(sign_extended(sampler, stored) / (is_byte ? 127.0f : 32767.0f), -1));
  return __float_as_uint(as_float(encoding, stored));
}

/* The weighted sum of one channel of four texels, with weights in 256ths. It is exact, once floating-point
 * values have lost what lies more than four bits below the largest one's last place. */
template <int Channels>
HIPSHIFT_SAMPLING double weighted_sum(const hipshiftSampler &sampler, int channel,
                                      const texel<Channels> (&texels)[4], const int (&weights)[4]) {
  const int encoding = hipshiftChannelEncoding(&sampler, channel);
  if (encoding == hipshiftEncodingUnsignedNormalized || encoding == hipshiftEncodingSignedNormalized) {
    int sum = 0;
    for (int tap = 0; tap < 4; ++tap) {
      const unsigned stored = texels[tap].channel[channel];
      sum += weights[tap] *
             (encoding == hipshiftEncodingSignedNormalized ? sign_extended(sampler, stored) : (int)stored);
    }
    return sum;
  }
  float values[4];
  int exponent = 0;
  for (int tap = 0; tap < 4; ++tap) {
    const float value = weights[tap] != 0 ? as_float(encoding, texels[tap].channel[channel]) : -0.0f;
    const int own_exponent = __float_as_uint(value) >> 23 & 0xff;
    values[tap] = own_exponent != 0 ? value : __builtin_copysignf(0, value);
    exponent = max(exponent, own_exponent);
  }
  const int scale = encoding == hipshiftEncodingFloat ? 126 + 28 - exponent : 126 + 15 - max(exponent, 113);
  double sum = -0.0;
  for (int tap = 0; tap < 4; ++tap)
    sum += (double)__builtin_truncf(__builtin_ldexpf(values[tap], scale)) * weights[tap];
  return __builtin_ldexp(sum, -scale);
}

/* The bits of a channel, from weighted sums whose weights add up to 256. Integers give 16 bits of precision.
 */
HIPSHIFT_SAMPLING unsigned blend(const hipshiftSampler &sampler, int channel, double sum) {
  const int encoding = hipshiftChannelEncoding(&sampler, channel);
  const bool is_byte = sampler.channelBytes == 1;
  if (channel >= sampler.channels)
    return 0;
  if (encoding == hipshiftEncodingUnsignedNormalized)
    return __float_as_uint((((int)sum * (is_byte ? 257 : 1) + 128) >> 8) / 65535.0f);
  if (encoding == hipshiftEncodingSignedNormalized) {
    const int whole = (int)sum;
    const int widened = is_byte ? whole + ((257 * (whole >> 4) + 1024) >> 11) : (whole + 128) >> 8;
    return __float_as_uint(fmaxf(widened / 32767.0f, -1));
  }
  const bool is_float = encoding == hipshiftEncodingFloat;
  const float value = (float)round_to_bits(sum / 256, is_float ? 24 : 11, is_float ? -149 : -24);
  return __float_as_uint(fabsf(value) < __FLT_MIN__ ? __builtin_copysignf(0, value) : value);
}

/* What `blend` gives for a 32-bit float that has all the weight: no subnormal, and only a quiet NaN. */
HIPSHIFT_SAMPLING unsigned blend_alone(unsigned stored) {
  const unsigned size = stored & 0x7fffffff;
  return size < 0x00800000 ? stored ^ size : size > 0x7f800000 ? stored | 0x00400000 : stored;
}

} // namespace sampling
} // namespace hipshift

#endif
