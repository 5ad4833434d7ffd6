#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

/// The index of a line on the left and of an equal one on the right.
using LineMatch = std::pair<std::size_t, std::size_t>;

/// As many equal lines as can be matched in order. Where over a thousand lines have moved, some may be
/// missed, which keeps the time linear.
std::vector<LineMatch> matchLines(std::span<const std::string_view> left,
                                  std::span<const std::string_view> right);

/// A line of each side, or of one side only.
struct LinePair {
  std::optional<std::size_t> left;
  std::optional<std::size_t> right;
};

/// Pairs the lines that match, and then the unequal lines that lie between the same matches. Every line
/// appears exactly once.
std::vector<LinePair> alignLines(const std::vector<std::string> &left, const std::vector<std::string> &right);

} // namespace hipshift
