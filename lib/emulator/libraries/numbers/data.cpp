#include "lib/emulator/libraries/numbers/data.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

namespace hipshift::emulator::libraries {
namespace {

__extension__ using HalfFloat = _Float16;

struct ElementFacts {
  Index bytes;
  std::string_view spelling;
};
constexpr std::array<ElementFacts, 12> elementFacts = {{{1, "signed char"},
                                                        {1, "unsigned char"},
                                                        {4, "int"},
                                                        {4, "unsigned int"},
                                                        {8, "long"},
                                                        {8, "unsigned long"},
                                                        {2, "__half"},
                                                        {2, "__nv_bfloat16"},
                                                        {4, "float"},
                                                        {8, "double"},
                                                        {8, "float2"},
                                                        {16, "double2"}}};

template <class T> T &elementAt(void *start, Index place) { return static_cast<T *>(start)[place]; }
template <class T> double loadAt(void *start, Index place) {
  return static_cast<double>(elementAt<T>(start, place));
}
template <class T> void storeAt(void *start, Index place, double value) {
  elementAt<T>(start, place) = static_cast<T>(value);
}

std::uint16_t bfloat16Bits(float value) {
  constexpr std::uint16_t notANumber = 0x7FFF;
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return std::isnan(value) ? notANumber : (bits + 0x7FFF + (bits >> 16U & 1U)) >> 16U;
}

} // namespace

Number Number::operator/(Number other) const {
  if (imaginary == 0 && other.imaginary == 0)
    return {real / other.real};
  const std::complex<double> quotient =
      std::complex(real, imaginary) / std::complex(other.real, other.imaginary);
  return {quotient.real(), quotient.imag()};
}

Index sizeOf(Element type) { return elementFacts.at(static_cast<std::size_t>(type)).bytes; }
std::string_view spellingOf(Element type) { return elementFacts.at(static_cast<std::size_t>(type)).spelling; }

Element realPartOf(Element type) {
  return type == Element::ComplexFloat ? Element::Float : isComplex(type) ? Element::Double : type;
}

Data Data::made(Element type, Index count) {
  const auto bytes = std::make_shared<std::vector<std::byte>>(std::max<Index>(count, 1) * sizeOf(type));
  return {.start = bytes->data(), .type = type, .storage = bytes};
}

Data Data::operator[](Index member) const {
  return isList ? Data{elementAt<void *>(start, member), type} : *this + member * stride;
}

Data Data::operator+(Index elements) const {
  return {
      .start = static_cast<std::byte *>(start) + elements * sizeOf(type), .type = type, .storage = storage};
}

Number Data::get(Index place) const {
  switch (type) {
  case Element::Int8:
    return {loadAt<std::int8_t>(start, place)};
  case Element::UInt8:
    return {loadAt<std::uint8_t>(start, place)};
  case Element::Int32:
    return {loadAt<std::int32_t>(start, place)};
  case Element::UInt32:
    return {loadAt<std::uint32_t>(start, place)};
  case Element::Int64:
    return {loadAt<std::int64_t>(start, place)};
  case Element::UInt64:
    return {loadAt<std::uint64_t>(start, place)};
  case Element::Half:
    return {loadAt<HalfFloat>(start, place)};
  case Element::BFloat16:
    return {std::bit_cast<float>(std::uint32_t{elementAt<std::uint16_t>(start, place)} << 16U)};
  case Element::Float:
    return {loadAt<float>(start, place)};
  case Element::Double:
    return {loadAt<double>(start, place)};
  case Element::ComplexFloat:
    return {loadAt<float>(start, 2 * place), loadAt<float>(start, 2 * place + 1)};
  case Element::ComplexDouble:
    break;
  }
  return {loadAt<double>(start, 2 * place), loadAt<double>(start, 2 * place + 1)};
}

void Data::set(Index place, Number value) const {
  switch (type) {
  case Element::Int8:
    return storeAt<std::int8_t>(start, place, std::clamp(std::nearbyint(value.real), -128.0, 127.0));
  case Element::UInt8:
    return storeAt<std::uint8_t>(start, place, std::clamp(std::nearbyint(value.real), 0.0, 255.0));
  case Element::Int32:
  case Element::UInt32:
    elementAt<std::uint32_t>(start, place) = static_cast<std::uint32_t>(std::llrint(value.real));
    return;
  case Element::Int64:
  case Element::UInt64:
    return storeAt<std::int64_t>(start, place, value.real);
  case Element::Half:
    return storeAt<HalfFloat>(start, place, value.real);
  case Element::BFloat16:
    elementAt<std::uint16_t>(start, place) = bfloat16Bits(static_cast<float>(value.real));
    return;
  case Element::Float:
    return storeAt<float>(start, place, value.real);
  case Element::Double:
    return storeAt<double>(start, place, value.real);
  case Element::ComplexFloat:
    storeAt<float>(start, 2 * place, value.real);
    return storeAt<float>(start, 2 * place + 1, value.imaginary);
  case Element::ComplexDouble:
    storeAt<double>(start, 2 * place, value.real);
    return storeAt<double>(start, 2 * place + 1, value.imaginary);
  }
}

Data Data::packed(Shape shape, Element as) const {
  Data copy = made(as, shape.rows * shape.columns);
  for (Index column = 0; column < shape.columns; ++column)
    (copy + column * shape.rows).unpack(*this + column * shape.step, {shape.rows});
  return copy;
}

void Data::unpack(const Data &from, Shape shape) const {
  for (Index column = 0; column < shape.columns && shape.rows > 0; ++column)
    if (from.type == type)
      std::memmove((*this + column * shape.step).start, (from + column * shape.rows).start,
                   shape.rows * sizeOf(type));
    else
      for (Index row = 0; row < shape.rows; ++row)
        set(column * shape.step + row, from.get(column * shape.rows + row));
}

Data Data::gathered(Index length, Index increment) const {
  return (*this + placeOf(0, length, increment)).packed({1, length, increment}, type);
}

} // namespace hipshift::emulator::libraries
