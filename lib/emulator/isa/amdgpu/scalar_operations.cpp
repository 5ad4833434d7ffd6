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

Bits packHalvesTowardZero(Bits low, Bits high) {
  const auto half = [](Bits single) {
    llvm::APFloat value(std::bit_cast<float>(static_cast<std::uint32_t>(single)));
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
             {"trig.preop.f64", addressOf(trigonometricPreop)},
         })
      emplace(scalarOperationPrefix + name, function);
  }
};

} // namespace

const HostFunctions &scalarOperations() { return immortal<Table>(); }

} // namespace hipshift::emulator
