#include "lib/emulator/isa/amdgpu/scalar_operations.h"

#include "lib/emulator/settings.h"

#include <llvm/ADT/APFloat.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace hipshift::emulator {
namespace {

using Bits = std::uint64_t;

std::int64_t field(Bits word, unsigned offset, unsigned width, bool isSigned) {
  const Bits atTop = word << (64 - offset - width);
  return isSigned ? static_cast<std::int64_t>(atTop) >> (64 - width)
                  : static_cast<std::int64_t>(atTop >> (64 - width));
}

template <bool isSigned> Bits extractField(Bits word, Bits offset, Bits width) {
  return width % 32 == 0 ? 0 : field(field(word, 0, 32, isSigned), offset % 32, width % 32, isSigned);
}

Bits alignBytes(Bits high, Bits low, Bits count) { return (high << 32 | low) >> count % 4 * 8; }

Bits permuteBytes(Bits high, Bits low, Bits selectors) {
  const Bits source = high << 32 | low;
  Bits result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const Bits selector = selectors >> shift & 0xFF;
    Bits byte = selector == 12 ? 0 : 0xFF;
    if (selector < 8)
      byte = source >> selector * 8 & 0xFF;
    else if (selector < 12)
      byte *= source >> ((selector - 8) * 16 + 15) & 1;
    result |= byte << shift;
  }
  return result;
}

template <bool isSigned, unsigned shift> Bits multiply24(Bits first, Bits second) {
  return field(first, 0, 24, isSigned) * field(second, 0, 24, isSigned) >> shift;
}

template <unsigned width> Bits sumOfDifferences(Bits first, Bits second, Bits sum) {
  for (unsigned offset = 0; offset < 32; offset += width)
    sum += std::abs(field(first, offset, width, false) - field(second, offset, width, false));
  return sum;
}

Bits sumOfDifferencesOnTop(Bits first, Bits second, Bits sum) {
  return (sumOfDifferences<8>(first, second, 0) << 16) + sum;
}

/// Leaves out the bytes whose reference is zero.
Bits maskedSumOfDifferences(Bits bytes, Bits reference, Bits sum) {
  for (unsigned offset = 0; offset < 32; offset += 8)
    if (field(reference, offset, 8, false) == 0)
      bytes &= ~(Bits{0xFF} << offset);
  return sumOfDifferences<8>(bytes, reference, sum);
}

/// Four sums of 16 bits, each over the bytes one further on.
template <Bits (*sumOf)(Bits, Bits, Bits)> Bits slidingSums(Bits bytes, Bits reference, Bits sums) {
  Bits result = 0;
  for (unsigned step = 0; step < 4; ++step)
    result |= (sumOf(bytes >> 8 * step, reference, sums >> 16 * step) & 0xFFFF) << 16 * step;
  return result;
}

/// The lowest bit of each byte of `rounding` rounds that mean up.
Bits meanOfBytes(Bits first, Bits second, Bits rounding) {
  Bits result = 0;
  for (unsigned offset = 0; offset < 32; offset += 8)
    result |= (field(first, offset, 8, false) + field(second, offset, 8, false) +
               field(rounding, offset, 1, false)) /
                  2
              << offset;
  return result;
}

template <unsigned width>
Bits mixedDot(Bits firstSigned, Bits first, Bits secondSigned, Bits second, Bits addend, Bits clamps) {
  std::int64_t sum = field(addend, 0, 32, true);
  for (unsigned offset = 0; offset < 32; offset += width)
    sum += field(first, offset, width, firstSigned != 0) * field(second, offset, width, secondSigned != 0);
  using Limits = std::numeric_limits<std::int32_t>;
  return clamps != 0 ? std::clamp<std::int64_t>(sum, Limits::min(), Limits::max()) : sum;
}

template <unsigned width> Bits signedDot(Bits first, Bits second, Bits addend, Bits clamps) {
  return mixedDot<width>(1, first, 1, second, addend, clamps);
}

template <unsigned width> Bits unsignedDot(Bits first, Bits second, Bits addend, Bits clamps) {
  const Bits sum = mixedDot<width>(0, first, 0, second, 0, 0) + addend;
  return clamps != 0 ? std::min<Bits>(sum, std::numeric_limits<std::uint32_t>::max()) : sum;
}

/// Bit n of the table is the result for the operands' bits that spell n.
Bits threeWayLogic(Bits first, Bits second, Bits third, Bits table) {
  Bits result = 0;
  for (unsigned row = 0; row < 8; ++row)
    if ((table >> row & 1) != 0)
      result |= ((row & 4) != 0 ? first : ~first) & ((row & 2) != 0 ? second : ~second) &
                ((row & 1) != 0 ? third : ~third);
  return result;
}

float singleOf(Bits bits) { return std::bit_cast<float>(static_cast<std::uint32_t>(bits)); }
Bits bitsOfSingle(float value) { return std::bit_cast<std::uint32_t>(value); }

/// NaN gives 0.
double clampedSingle(Bits single, double lowest, double highest) {
  return std::isnan(singleOf(single)) ? 0 : std::clamp<double>(singleOf(single), lowest, highest);
}

Bits insertAsByte(Bits single, Bits position, Bits word) {
  const unsigned shift = position % 4 * 8;
  return (word & ~(Bits{0xFF} << shift)) | static_cast<Bits>(clampedSingle(single, 0, 255)) << shift;
}

template <class Narrow> Bits packNormalised(Bits low, Bits high) {
  const auto scaled = [](Bits single) -> Bits {
    return std::lrint(clampedSingle(single, std::is_signed_v<Narrow> ? -1 : 0, 1) *
                      std::numeric_limits<Narrow>::max()) &
           0xFFFF;
  };
  return scaled(low) | scaled(high) << 16;
}

template <class Narrow> Bits packSaturated(Bits low, Bits high) {
  using Limits = std::numeric_limits<Narrow>;
  const auto narrow = [](Bits word) -> Bits {
    return std::clamp<std::int64_t>(field(word, 0, 32, Limits::is_signed), Limits::min(), Limits::max()) &
           0xFFFF;
  };
  return narrow(low) | narrow(high) << 16;
}

Bits sixteenths(Bits word) { return bitsOfSingle(static_cast<float>(field(word, 0, 4, true)) / 16); }

/// Where a direction meets a cube map: the face's number, two coordinates on it, and twice the major axis.
template <unsigned part> Bits onCube(Bits first, Bits second, Bits third) {
  const float x = singleOf(first);
  const float y = singleOf(second);
  const float z = singleOf(third);
  using Parts = std::array<float, 4>;
  if (std::abs(z) >= std::abs(x) && std::abs(z) >= std::abs(y))
    return bitsOfSingle((z < 0 ? Parts{5, -x, -y, 2 * z} : Parts{4, x, -y, 2 * z})[part]);
  if (std::abs(y) >= std::abs(x))
    return bitsOfSingle((y < 0 ? Parts{3, x, -z, 2 * y} : Parts{2, x, z, 2 * y})[part]);
  return bitsOfSingle((x < 0 ? Parts{1, z, -y, 2 * x} : Parts{0, -z, -y, 2 * x})[part]);
}

Bits packHalvesTowardZero(Bits low, Bits high) {
  const auto half = [](Bits single) {
    llvm::APFloat value(singleOf(single));
    bool lossy = false;
    value.convert(llvm::APFloat::IEEEhalf(), llvm::RoundingMode::TowardZero, &lossy);
    return value.bitcastToAPInt().getZExtValue();
  };
  return half(low) | half(high) << 16;
}

/// The fraction of 2/pi, from Machin's formula: pi/4 = 4 atan(1/5) - atan(1/239).
struct TwoOverPi {
  static constexpr unsigned fractionBits = 1408;
  static constexpr unsigned width = 2 * fractionBits + 64;
  llvm::APInt bits =
      llvm::APInt::getOneBitSet(width, 2 * fractionBits - 1).udiv(arcCotangent(5) * 4 - arcCotangent(239));

  static llvm::APInt arcCotangent(std::uint64_t x) {
    llvm::APInt sum(width, 0);
    llvm::APInt power = llvm::APInt::getOneBitSet(width, fractionBits).udiv(x);
    for (std::uint64_t odd = 1; !power.isZero(); odd += 2, power = power.udiv(x * x))
      sum += odd % 4 == 1 ? power.udiv(odd) : -power.udiv(odd);
    return sum;
  }
};

/// One 53-bit segment of 2/pi, scaled for reducing `argument` to a small angle.
Bits trigonometricPreop(Bits argument, Bits segment) {
  constexpr int segmentBits = 53;
  constexpr int storedBits = 1201;
  const int exponent = static_cast<int>(argument >> 52 & 0x7FF);
  const int skipped = static_cast<int>(segment % 32) * segmentBits + std::max(exponent - 1077, 0);
  Bits bits = 0;
  for (int position = skipped + 1; position <= skipped + segmentBits; ++position)
    bits = bits << 1 |
           Bits{position <= storedBits && immortal<TwoOverPi>().bits[TwoOverPi::fractionBits - position]};
  return std::bit_cast<Bits>(
      std::ldexp(static_cast<double>(bits), (exponent >= 1968 ? 128 : 0) - segmentBits - skipped));
}

struct Table : HostFunctions {
  Table() {
    for (const auto &[name, function] : HostFunctions{
             {"alignbyte", addressOf(alignBytes)},
             {"perm", addressOf(permuteBytes)},
             {"ubfe.i32", addressOf(extractField<false>)},
             {"sbfe.i32", addressOf(extractField<true>)},
             {"mul.u24.i32", addressOf(multiply24<false, 0>)},
             {"mul.i24.i32", addressOf(multiply24<true, 0>)},
             {"mulhi.u24", addressOf(multiply24<false, 32>)},
             {"mulhi.i24", addressOf(multiply24<true, 32>)},
             {"sad.u8", addressOf(sumOfDifferences<8>)},
             {"sad.u16", addressOf(sumOfDifferences<16>)},
             {"sad.hi.u8", addressOf(sumOfDifferencesOnTop)},
             {"msad.u8", addressOf(maskedSumOfDifferences)},
             {"qsad.pk.u16.u8", addressOf(slidingSums<sumOfDifferences<8>>)},
             {"mqsad.pk.u16.u8", addressOf(slidingSums<maskedSumOfDifferences>)},
             {"lerp", addressOf(meanOfBytes)},
             {"sdot2", addressOf(signedDot<16>)},
             {"sdot4", addressOf(signedDot<8>)},
             {"sdot8", addressOf(signedDot<4>)},
             {"udot2", addressOf(unsignedDot<16>)},
             {"udot4", addressOf(unsignedDot<8>)},
             {"udot8", addressOf(unsignedDot<4>)},
             {"sudot4", addressOf(mixedDot<8>)},
             {"sudot8", addressOf(mixedDot<4>)},
             {"cvt.pkrtz", addressOf(packHalvesTowardZero)},
             {"cvt.pk.u8.f32", addressOf(insertAsByte)},
             {"cvt.pknorm.i16", addressOf(packNormalised<std::int16_t>)},
             {"cvt.pknorm.u16", addressOf(packNormalised<std::uint16_t>)},
             {"cvt.pk.i16", addressOf(packSaturated<std::int16_t>)},
             {"cvt.pk.u16", addressOf(packSaturated<std::uint16_t>)},
             {"cvt.off.f32.i4", addressOf(sixteenths)},
             {"cubeid", addressOf(onCube<0>)},
             {"cubesc", addressOf(onCube<1>)},
             {"cubetc", addressOf(onCube<2>)},
             {"cubema", addressOf(onCube<3>)},
             {"bitop3.i16", addressOf(threeWayLogic)},
             {"bitop3.i32", addressOf(threeWayLogic)},
             {"trig.preop.f64", addressOf(trigonometricPreop)},
         })
      emplace(scalarOperationPrefix + name, function);
  }
};

} // namespace

const HostFunctions &scalarOperations() { return immortal<Table>(); }

} // namespace hipshift::emulator
