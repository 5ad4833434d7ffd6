#pragma once

#include <cstdint>

namespace hipshift::emulator::nvidia {

/// One of the binary formats that are no wider than a float.
struct SmallFloat {
  int exponentBits;
  int fractionBits;
  /// E4M3 has none, and only its largest pattern is NaN.
  bool hasInfinity = true;

  struct Unpacked {
    double value;
    /// That of its leading bit, or for a subnormal that of the smallest normal number.
    int exponent;
  };
  [[nodiscard]] Unpacked unpack(std::uint32_t bits) const;

  enum class Way { Nearest, TowardZero, NearestAndFinite };
  [[nodiscard]] std::uint32_t pack(double value, Way way) const;

private:
  [[nodiscard]] int bias() const { return (1 << (exponentBits - 1)) - 1; }
  [[nodiscard]] std::uint32_t signBit() const { return 1U << (exponentBits + fractionBits); }
  [[nodiscard]] std::uint32_t largest() const {
    return signBit() - 1 - (hasInfinity ? 1U << fractionBits : 1U);
  }
};

inline constexpr SmallFloat e4m3{4, 3, false};
inline constexpr SmallFloat e5m2{5, 2};
inline constexpr SmallFloat halfFloat{5, 10};
inline constexpr SmallFloat brainFloat{8, 7};
inline constexpr SmallFloat tensorFloat{8, 10};
inline constexpr SmallFloat singleFloat{8, 23};

inline double powerOfTwo(int exponent) {
  return __builtin_bit_cast(double, static_cast<std::uint64_t>(exponent + 1023) << 52);
}

} // namespace hipshift::emulator::nvidia
