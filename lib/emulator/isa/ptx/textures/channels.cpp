#include "lib/emulator/isa/ptx/textures/channels.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace hipshift::emulator::nvidia {
namespace {

std::uint32_t bitsOf(float value) { return std::bit_cast<std::uint32_t>(value); }
float flushed(float value) {
  return std::abs(value) < std::numeric_limits<float>::min() ? std::copysign(0.0F, value) : value;
}
bool isNormalised(Encoding encoding) {
  return encoding == Encoding::UnsignedNormalised || encoding == Encoding::SignedNormalised;
}

int integerOf(const Texture &texture, std::uint32_t stored) {
  const bool isSigned =
      texture.encoding == Encoding::Signed || texture.encoding == Encoding::SignedNormalised;
  return isSigned ? llvm::SignExtend32(stored, 8 * texture.channelBytes) : static_cast<int>(stored);
}

// The C library's ldexp, ilogb, trunc and round would take most of a fetch's time.
constexpr int doubleBias = 1023;
constexpr int doubleFraction = 52;

double powerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + doubleBias) << doubleFraction);
}

/// To a multiple of 2^step, towards zero. The multiple is small.
double cut(double value, int step) {
  if (!std::isfinite(value))
    return value;
  return std::copysign(static_cast<int>(value * powerOfTwo(-step)) * powerOfTwo(step), value);
}

/// To this many significant bits, but to no finer a step than 2^finest. Ties go away from zero.
double rounded(double value, int bits, int finest) {
  if (!std::isfinite(value) || value == 0)
    return value;
  const double size = std::abs(value);
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> doubleFraction) - doubleBias;
  const int step = std::max(exponent + 1 - bits, finest);
  const auto halves = static_cast<int>(size * powerOfTwo(1 - step));
  return std::copysign(((halves + 1) >> 1) * powerOfTwo(step), value);
}

double lightOf(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

float numberOf(Encoding encoding, std::uint32_t stored) {
  if (encoding == Encoding::Float)
    return std::bit_cast<float>(stored);
  if (encoding == Encoding::Half)
    return llvm::APFloat(llvm::APFloat::IEEEhalf(), llvm::APInt(16, stored)).convertToFloat();
  return static_cast<float>(rounded(lightOf(stored / 255.0), 8, -14));
}

/// The value is first cut to four bits more than the format has.
std::uint32_t toNormalised(float value, int bits) {
  const int precision = bits + 4;
  const auto fixed = static_cast<std::int64_t>(std::ldexp(value > 0 ? std::min(value, 1.0F) : 0, precision));
  return (fixed * ((1 << bits) - 1) + (std::int64_t{1} << (precision - 1)) - 1) >> precision;
}

} // namespace

std::uint32_t decodeChannel(const Texture &texture, int channel, std::uint32_t stored) {
  const Encoding encoding = texture.encodingOf(channel);
  if (encoding == Encoding::Float || encoding == Encoding::Unsigned || encoding == Encoding::Signed)
    return integerOf(texture, stored);
  if (!isNormalised(encoding))
    return bitsOf(numberOf(encoding, stored));
  const int bits = 8 * texture.channelBytes - (encoding == Encoding::SignedNormalised ? 1 : 0);
  return bitsOf(
      std::max(static_cast<float>(integerOf(texture, stored)) / static_cast<float>((1 << bits) - 1), -1.0F));
}

std::uint32_t encodeBorder(const Texture &texture, int channel, float value) {
  const Encoding encoding = texture.encodingOf(channel);
  const int bits = 8 * texture.channelBytes;
  std::uint32_t stored = bitsOf(value);
  if (encoding == Encoding::Half) {
    llvm::APFloat half(value);
    bool lossy = false;
    half.convert(llvm::APFloat::IEEEhalf(), llvm::RoundingMode::TowardZero, &lossy);
    stored = half.bitcastToAPInt().getZExtValue();
  } else if (encoding == Encoding::UnsignedNormalised) {
    stored = toNormalised(value, bits);
  } else if (encoding == Encoding::SignedNormalised) {
    stored = toNormalised(value, bits - 1) - toNormalised(-value, bits - 1);
  } else if (encoding == Encoding::Srgb) {
    for (stored = 0; stored < 255 && value >= lightOf((stored + 0.5) / 255);)
      ++stored;
  }
  return stored & llvm::maskTrailingOnes<std::uint32_t>(bits);
}

std::uint32_t blendOfOneFloat(std::uint32_t stored) {
  const float value = flushed(std::bit_cast<float>(stored));
  constexpr std::uint32_t quiet = 1U << 22;
  return bitsOf(value) | (std::isnan(value) ? quiet : 0);
}

void Blend::add(const Texture &texture, int channel, const std::array<std::uint32_t, 4> &stored,
                const std::array<int, 4> &weights) {
  const Encoding encoding = texture.encodingOf(channel);
  if (isNormalised(encoding)) {
    for (std::size_t tap = 0; tap < stored.size(); ++tap)
      sum_ += weights[tap] * integerOf(texture, stored[tap]);
    return;
  }
  // The four share the largest one's exponent, and keep four bits below its last place.
  constexpr int bias = 127;
  const bool isSingle = encoding == Encoding::Float;
  std::array<float, 4> values{};
  int exponent = isSingle ? -bias : -14;
  for (std::size_t tap = 0; tap < stored.size(); ++tap) {
    values[tap] = weights[tap] != 0 ? flushed(numberOf(encoding, stored[tap])) : -0.0F;
    exponent = std::max(exponent, static_cast<int>(bitsOf(values[tap]) >> 23 & 0xFF) - bias);
  }
  const int step = exponent - (isSingle ? 23 : 10) - 4;
  for (std::size_t tap = 0; tap < stored.size(); ++tap)
    sum_ += cut(values[tap], step) * weights[tap];
}

std::uint32_t Blend::result(const Texture &texture, int channel) const {
  const Encoding encoding = texture.encodingOf(channel);
  if (!isNormalised(encoding)) {
    const double value =
        encoding == Encoding::Float ? rounded(sum_ / 256, 24, -149) : rounded(sum_ / 256, 11, -24);
    return bitsOf(flushed(static_cast<float>(value)));
  }
  // Integers are widened to 16 bits.
  const auto sum = static_cast<int>(sum_);
  const bool isByte = texture.channelBytes == 1;
  if (encoding == Encoding::UnsignedNormalised)
    return bitsOf(static_cast<float>(((isByte ? sum * 257 : sum) + 128) >> 8) / 65535);
  const int wide = isByte ? sum + (((sum >> 4) * 257 + 1024) >> 11) : (sum + 128) >> 8;
  return bitsOf(std::max(static_cast<float>(wide) / 32767, -1.0F));
}

} // namespace hipshift::emulator::nvidia
