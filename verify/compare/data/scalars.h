#pragma once

#include "lib/types/source_types.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

// The numbers that a buffer's bytes stand for.
namespace hipshift::compare {

template <class Stored> Stored loaded(const char *bytes) {
  Stored value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class Stored> struct IntegerFormat {
  using Bits = Stored;
  static constexpr bool isFloating = false;
};

struct FloatFormat {
  using Bits = std::uint32_t;
  static constexpr bool isFloating = true;
  static constexpr int precision = 24;
  static constexpr double relativeTolerance = 1e-5;
  static constexpr double smallestNormal = std::numeric_limits<float>::min();
  static double valueOf(Bits bits) { return std::bit_cast<float>(bits); }
};

struct DoubleFormat {
  using Bits = std::uint64_t;
  static constexpr bool isFloating = true;
  static constexpr int precision = 53;
  static constexpr double relativeTolerance = 1e-10;
  static constexpr double smallestNormal = std::numeric_limits<double>::min();
  static double valueOf(Bits bits) { return std::bit_cast<double>(bits); }
};

struct HalfFormat {
  using Bits = std::uint16_t;
  static constexpr bool isFloating = true;
  static constexpr int precision = 11;
  static constexpr double relativeTolerance = 0x1p-9;
  static constexpr double smallestNormal = 0x1p-14;
  static double valueOf(Bits bits) {
    const std::uint32_t sign = (bits & 0x8000U) << 16;
    const std::uint32_t rest = (bits & 0x7FFFU) << 13;
    const bool isFinite = (bits & 0x7C00) != 0x7C00;
    // Read as a float, the exponent lacks the difference between the two biases.
    return isFinite ? FloatFormat::valueOf(sign | rest) * 0x1p112
                    : FloatFormat::valueOf(sign | 0x7F800000 | rest);
  }
};

struct BFloat16Format {
  using Bits = std::uint16_t;
  static constexpr bool isFloating = true;
  static constexpr int precision = 8;
  static constexpr double relativeTolerance = 0x1p-6;
  static constexpr double smallestNormal = FloatFormat::smallestNormal;
  static double valueOf(Bits bits) { return FloatFormat::valueOf(std::uint32_t{bits} << 16); }
};

/// Calls `visit` with the scalar's format.
template <class Visit> auto withFormat(types::Scalar scalar, Visit visit) {
  switch (scalar) {
  case types::Scalar::Int8:
    return visit(IntegerFormat<std::int8_t>());
  case types::Scalar::UInt8:
    return visit(IntegerFormat<std::uint8_t>());
  case types::Scalar::Int16:
    return visit(IntegerFormat<std::int16_t>());
  case types::Scalar::UInt16:
    return visit(IntegerFormat<std::uint16_t>());
  case types::Scalar::Int32:
    return visit(IntegerFormat<std::int32_t>());
  case types::Scalar::UInt32:
    return visit(IntegerFormat<std::uint32_t>());
  case types::Scalar::Int64:
    return visit(IntegerFormat<std::int64_t>());
  case types::Scalar::Half:
    return visit(HalfFormat());
  case types::Scalar::BFloat16:
    return visit(BFloat16Format());
  case types::Scalar::Float:
    return visit(FloatFormat());
  case types::Scalar::Double:
    return visit(DoubleFormat());
  case types::Scalar::UInt64:
  case types::Scalar::Pointer:
    break;
  }
  return visit(IntegerFormat<std::uint64_t>());
}

/// How many representable numbers apart two floating-point values are; the zeros are one number.
template <class Bits> std::uint64_t ulpsBetween(Bits first, Bits second) {
  const auto ordered = [](Bits bits) {
    const auto magnitude = static_cast<std::int64_t>(bits & std::numeric_limits<Bits>::max() >> 1);
    const std::int64_t sign = -static_cast<std::int64_t>(bits >> (sizeof bits * 8 - 1));
    return (magnitude ^ sign) - sign;
  };
  const std::int64_t left = ordered(first);
  const std::int64_t right = ordered(second);
  // Without a branch, which would go either way at random.
  const std::uint64_t flip = -static_cast<std::uint64_t>(left < right);
  return ((static_cast<std::uint64_t>(left) - static_cast<std::uint64_t>(right)) ^ flip) - flip;
}

} // namespace hipshift::compare
