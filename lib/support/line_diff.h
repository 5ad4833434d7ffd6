#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hipshift {

/// A line of each side, or of one side only.
struct LinePair {
  std::optional<std::size_t> left;
  std::optional<std::size_t> right;
};

/// Pairs as many equal lines as it can, in order, and then the unequal lines that lie between the same pairs.
/// Every line appears exactly once.
std::vector<LinePair> alignLines(const std::vector<std::string> &left, const std::vector<std::string> &right);

} // namespace hipshift
