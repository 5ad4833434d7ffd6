#include "verify/compare/data/npy.h"

#include "lib/support/text.h"
#include "verify/compare/data/scalars.h"

#include <fmt/ranges.h>

namespace hipshift::compare {
namespace {

using types::Scalar;

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t longestHeader = std::size_t{64} << 10;

const std::map<std::string_view, Scalar> scalarCodes = {
    {"b1", Scalar::UInt8},  {"i1", Scalar::Int8},   {"u1", Scalar::UInt8},  {"i2", Scalar::Int16},
    {"u2", Scalar::UInt16}, {"i4", Scalar::Int32},  {"u4", Scalar::UInt32}, {"i8", Scalar::Int64},
    {"u8", Scalar::UInt64}, {"f2", Scalar::Half},   {"f4", Scalar::Float},  {"f8", Scalar::Double},
    {"c8", Scalar::Float},  {"c16", Scalar::Double}};

/// The text from a key's value to the end of the dictionary.
std::string_view valueOf(std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  return colon != std::string_view::npos ? trim(dictionary.substr(colon + 1)) : "";
}

types::Layout elementOf(std::string_view type) {
  const auto code =
      type.empty() || type.front() == '>' ? scalarCodes.end() : scalarCodes.find(type.substr(1));
  if (code == scalarCodes.end())
    return {};
  types::Layout layout = types::Layout::of(code->second);
  if (code->first.starts_with('c'))
    layout = {"complex " + layout.name,
              layout.bytes * 2,
              {{".real", code->second, 0}, {".imag", code->second, layout.bytes}}};
  return layout;
}

} // namespace

std::string NpyArray::describe() const {
  return fmt::format("{} of shape ({}){}", type, fmt::join(shape, ", "), isColumnMajor ? " by columns" : "");
}

std::string NpyArray::placeOf(std::uint64_t index) const {
  std::vector<std::uint64_t> place(shape.size());
  for (std::size_t step = 0; step < shape.size(); ++step) {
    const std::size_t axis = isColumnMajor ? step : shape.size() - 1 - step;
    const std::uint64_t length = std::max<std::uint64_t>(shape[axis], 1);
    place[axis] = index % length;
    index /= length;
  }
  return fmt::format("[{}]", fmt::join(place, ", "));
}

std::optional<NpyArray> readNpyHeader(StoredBytes bytes) {
  // After the magic come two bytes of version, and the header's length in two bytes or, from version 2, four.
  constexpr std::size_t lengthAt = magic.size() + 2;
  const std::string_view start = bytes.read(0, longestHeader);
  if (!start.starts_with(magic) || start.size() < lengthAt + sizeof(std::uint32_t))
    return std::nullopt;
  const bool isFirstVersion = start[magic.size()] == 1;
  const std::size_t textAt = lengthAt + (isFirstVersion ? sizeof(std::uint16_t) : sizeof(std::uint32_t));
  const std::size_t length =
      isFirstVersion ? loaded<std::uint16_t>(&start[lengthAt]) : loaded<std::uint32_t>(&start[lengthAt]);
  const std::string_view dictionary = start.substr(textAt, length);
  const std::string_view type = valueOf(dictionary, "descr");
  const std::string_view shape = valueOf(dictionary, "shape");
  if (dictionary.size() < length || type.empty() || !shape.starts_with('('))
    return std::nullopt;

  NpyArray array{.dataOffset = textAt + length,
                 .isColumnMajor = valueOf(dictionary, "fortran_order").starts_with("True")};
  array.type = type.starts_with('[') ? type.substr(0, type.rfind(']') + 1)
                                     : type.substr(1, type.find(type.front(), 1) - 1);
  array.element = elementOf(array.type);
  for (const std::string_view axis : split(shape.substr(1, shape.find(')') - 1), ','))
    if (!trim(axis).empty())
      array.shape.push_back(std::strtoull(std::string(axis).c_str(), nullptr, 10));
  return array;
}

} // namespace hipshift::compare
