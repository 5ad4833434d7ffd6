#include "lib/emulator/isa/ptx/host/small_floats.h"

#include <algorithm>
#include <cmath>

namespace hipshift::emulator::nvidia {

SmallFloat::Unpacked SmallFloat::unpack(std::uint32_t bits) const {
  const std::uint32_t size = bits & (signBit() - 1);
  const int field = std::max(static_cast<int>(size >> fractionBits), 1);
  double value = (size - (static_cast<std::uint32_t>(field - 1) << fractionBits)) *
                 powerOfTwo(field - bias() - fractionBits);
  if (size > largest())
    value = hasInfinity && size == largest() + 1 ? INFINITY : NAN;
  return {(bits & signBit()) != 0 ? -value : value, field - bias()};
}

std::uint32_t SmallFloat::pack(double value, Way way) const {
  if (std::isnan(value))
    return signBit() - 1;
  const double size = std::min(std::abs(value), powerOfTwo(bias() + 2));
  const int exponent = std::max(size == 0 ? -bias() : std::ilogb(size), 1 - bias());
  const double steps = size * powerOfTwo(fractionBits - exponent);
  const std::uint64_t bits =
      (static_cast<std::uint64_t>(exponent + bias() - 1) << fractionBits) +
      static_cast<std::uint64_t>(way == Way::TowardZero ? steps : std::nearbyint(steps));
  return (std::signbit(value) ? signBit() : 0) |
         std::min<std::uint64_t>(bits, largest() + (way == Way::NearestAndFinite ? 0 : 1));
}

} // namespace hipshift::emulator::nvidia
