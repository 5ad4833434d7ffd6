#include "verify/compare/data/columns.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace hipshift::compare {
namespace {

constexpr std::size_t widestRow = 64;
constexpr std::size_t fewest = 16;

/// The nearest values that lie whole rows away from `index`, and that one, unless one fails the test.
template <class Test>
std::vector<double> columnAround(std::span<const double> values, std::size_t index, std::size_t row,
                                 Test test) {
  constexpr std::size_t reach = 32;
  std::vector<double> column;
  for (std::size_t at = index - std::min(index / row, reach) * row;
       at < values.size() && at <= index + reach * row; at += row) {
    if (!test(values[at]))
      return {};
    column.push_back(values[at]);
  }
  return column;
}

} // namespace

double typicalSize(std::span<const double> values) {
  constexpr unsigned fractionBits = 52;
  std::array<std::uint32_t, 2048> byExponent{};
  std::uint64_t count = 0;
  for (const double value : values)
    if (value != 0 && std::isfinite(value)) {
      ++byExponent[std::bit_cast<std::uint64_t>(std::abs(value)) >> fractionBits];
      ++count;
    }
  std::uint64_t exponent = 0;
  for (std::uint64_t below = byExponent[0]; below * 2 < count;)
    below += byExponent[++exponent];
  return count < fewest ? 0 : std::bit_cast<double>(exponent << fractionBits);
}

std::optional<double> smallerScaleAt(std::span<const double> values, std::size_t index, double typical) {
  constexpr double farBelow = 1.0 / 256;
  constexpr std::size_t fewestRows = 4;
  const auto isSmall = [&](double value) { return std::abs(value) < farBelow * typical; };
  const auto largestOf = [](std::span<const double> part) {
    return std::abs(std::ranges::max(part, {}, [](double value) { return std::abs(value); }));
  };
  if (!isSmall(values[index]))
    return std::nullopt;
  // A column of zeros gets no tolerance of its own: where the reference cancels exactly, the candidate may
  // keep a rounding error.
  for (std::size_t row = 2; row <= widestRow; ++row)
    if (const std::vector<double> column = columnAround(values, index, row, isSmall);
        column.size() >= (row <= fewest / 2 ? fewestRows : fewest) && largestOf(column) > 0)
      return largestOf(column);
  std::size_t first = index;
  std::size_t end = index;
  for (; first > 0 && index - first < widestRow && isSmall(values[first - 1]); --first) {
  }
  for (; end < values.size() && end - index < widestRow && isSmall(values[end]); ++end) {
  }
  const std::span stretch = values.subspan(first, end - first);
  return stretch.size() >= fewest && largestOf(stretch) > 0 ? std::optional(largestOf(stretch))
                                                            : std::nullopt;
}

bool isCountAt(std::span<const double> values, std::size_t index, double other, int precision) {
  constexpr int enoughBits = 8;
  const auto isWhole = [](double value) { return std::trunc(value) == value; };
  const auto bitsOfFraction = [&](double value) {
    return value == 0 ? 0 : std::max(precision - 1 - std::ilogb(value), 0);
  };
  if (!isWhole(other) || !isWhole(values[index]) || other == values[index] || std::ilogb(other) >= precision)
    return false;
  for (std::size_t row = 1; row <= widestRow && (row == 1 || row * fewest <= values.size()); ++row) {
    int bits = bitsOfFraction(other);
    const std::vector<double> column = columnAround(values, index, row, isWhole);
    for (const double value : column)
      bits += bitsOfFraction(value);
    if (!column.empty() && bits >= enoughBits)
      return true;
  }
  return false;
}

} // namespace hipshift::compare
