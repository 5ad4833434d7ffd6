#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <string_view>

namespace hipshift::emulator::libraries {

using Index = std::int64_t;

/// Any element's value. Routines that OpenBLAS lacks work in this precision, and round once.
struct Number {
  double real = 0;
  double imaginary = 0;

  bool operator==(const Number &) const = default;
  Number operator+(Number other) const { return {real + other.real, imaginary + other.imaginary}; }
  Number operator-(Number other) const { return {real - other.real, imaginary - other.imaginary}; }
  /// Real numbers stay real, also where they are infinite.
  Number operator*(Number other) const {
    if (imaginary == 0 && other.imaginary == 0)
      return {real * other.real};
    return {real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real};
  }
  Number operator/(Number other) const;
  [[nodiscard]] Number conjugated(bool isWanted = true) const {
    return {real, isWanted ? -imaginary : imaginary};
  }
  [[nodiscard]] double magnitude() const { return std::hypot(real, imaginary); }
};

/// The last four are those of BLAS and LAPACK.
enum class Element {
  Int8,
  UInt8,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Half,
  BFloat16,
  Float,
  Double,
  ComplexFloat,
  ComplexDouble
};

Index sizeOf(Element type);
inline bool isComplex(Element type) { return type >= Element::ComplexFloat; }
inline bool isStandard(Element type) { return type >= Element::Float; }
Element realPartOf(Element type);
/// In C++, and a complex one as a vector of two.
std::string_view spellingOf(Element type);

/// Columns that lie `step` elements apart.
struct Shape {
  Index rows = 0;
  Index columns = 1;
  Index step = 0;

  /// A vector, which a negative increment walks from its end.
  static Shape line(Index length, Index increment) {
    return std::abs(increment) == 1 ? Shape{length} : Shape{1, length, std::abs(increment)};
  }
  [[nodiscard]] bool isEmpty() const { return rows <= 0 || columns <= 0; }
};

/// The place of a vector's element.
inline Index placeOf(Index element, Index length, Index increment) {
  return (increment < 0 ? element + 1 - length : element) * increment;
}

/// An array, or one for each member of a batch.
struct Data {
  void *start = nullptr;
  Element type = Element::Float;
  /// In elements, between the members.
  Index stride = 0;
  /// Whether `start` leads to a pointer for each member.
  bool isList = false;
  /// Set if the array is the library's own, and not the program's.
  std::shared_ptr<void> storage{};

  /// Of zeros.
  static Data made(Element type, Index count);

  Data operator[](Index member) const;
  Data operator+(Index elements) const;
  [[nodiscard]] Data every(Index elements) const { return {start, type, elements, isList, storage}; }

  [[nodiscard]] Number get(Index place = 0) const;
  void set(Index place, Number value) const;
  [[nodiscard]] Index whole(Index place) const {
    return type == Element::Int32 ? static_cast<const std::int32_t *>(start)[place]
                                  : static_cast<const std::int64_t *>(start)[place];
  }
  void setWhole(Index place, Index value) const { set(place, {static_cast<double>(value)}); }

  /// A copy with no room between its columns.
  [[nodiscard]] Data packed(Shape shape, Element as) const;
  /// Writes such a copy back.
  void unpack(const Data &from, Shape shape) const;
  [[nodiscard]] Data gathered(Index length, Index increment) const;
};

} // namespace hipshift::emulator::libraries
