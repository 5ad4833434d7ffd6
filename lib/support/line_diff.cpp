#include "lib/support/line_diff.h"

#include <algorithm>
#include <cstdint>

namespace hipshift {
namespace {

/// Past this size the lines that differ are paired by position. The verdict is the same; only the table is
/// worse.
constexpr std::size_t largestTable = std::size_t{16} << 20;

using Match = std::pair<std::size_t, std::size_t>;

/// The longest common subsequence of `rows` lines of the left and `columns` of the right, both from `start`.
void matchMiddle(const std::vector<std::string> &left, const std::vector<std::string> &right,
                 std::size_t start, std::size_t rows, std::size_t columns, std::vector<Match> &matches) {
  if (rows == 0 || columns == 0 || rows * columns > largestTable)
    return;
  std::vector<std::uint16_t> table((rows + 1) * (columns + 1));
  const auto longest = [&](std::size_t row, std::size_t column) -> std::uint16_t & {
    return table[row * (columns + 1) + column];
  };
  for (std::size_t row = rows; row-- > 0;)
    for (std::size_t column = columns; column-- > 0;)
      longest(row, column) = left[start + row] == right[start + column]
                                 ? longest(row + 1, column + 1) + 1
                                 : std::max(longest(row + 1, column), longest(row, column + 1));
  for (std::size_t row = 0, column = 0; row < rows && column < columns;) {
    if (left[start + row] == right[start + column])
      matches.emplace_back(start + row++, start + column++);
    else
      ++(longest(row + 1, column) >= longest(row, column + 1) ? row : column);
  }
}

} // namespace

std::vector<LinePair> alignLines(const std::vector<std::string> &left,
                                 const std::vector<std::string> &right) {
  const std::size_t head = std::ranges::mismatch(left, right).in1 - left.begin();
  std::size_t tail = 0;
  while (head + tail < std::min(left.size(), right.size()) &&
         *(left.rbegin() + static_cast<std::ptrdiff_t>(tail)) ==
             *(right.rbegin() + static_cast<std::ptrdiff_t>(tail)))
    ++tail;

  std::vector<Match> matches;
  matchMiddle(left, right, head, left.size() - head - tail, right.size() - head - tail, matches);
  matches.emplace_back(left.size() - tail, right.size() - tail);
  matches.emplace_back(left.size(), right.size());

  std::vector<LinePair> pairs;
  std::size_t nextLeft = 0;
  std::size_t nextRight = 0;
  for (const auto &[leftEnd, rightEnd] : matches) {
    while (nextLeft < leftEnd || nextRight < rightEnd) {
      LinePair &pair = pairs.emplace_back();
      if (nextLeft < leftEnd)
        pair.left = nextLeft++;
      if (nextRight < rightEnd)
        pair.right = nextRight++;
    }
  }
  return pairs;
}

} // namespace hipshift
