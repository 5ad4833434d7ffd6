#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

// One array often holds several quantities, interleaved or one after another. These look at the reference's
// values around one that differs, to see which quantity it is.
namespace hipshift::compare {

/// The median size of the values that are not zero, rounded down to a power of two. 0 where there are so few
/// that each may be a quantity of its own.
double typicalSize(std::span<const double> values);

/// The typical size of the column or stretch that `index` lies in, if that is far below `typical`.
std::optional<double> smallerScaleAt(std::span<const double> values, std::size_t index, double typical);

/// Whether `index` lies in a column of whole numbers, and `other` is whole too. Numbers that are whole only
/// because they are too large for so many bits of precision do not count.
bool isCountAt(std::span<const double> values, std::size_t index, double other, int precision);

} // namespace hipshift::compare
