#include "lib/support/line_diff.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace hipshift {
namespace {

using Texts = std::span<const std::string_view>;

/// A line whose text the other side has too.
struct SharedLine {
  std::size_t index;
  /// The same for equal texts.
  std::size_t text;
};
using SharedLines = std::span<const SharedLine>;

/// The lines that a port or a wrong result changes are mostly new, so little is left to search without them.
std::pair<std::vector<SharedLine>, std::vector<SharedLine>> sharedLines(Texts left, Texts right) {
  std::unordered_map<std::string_view, std::size_t> firstOnLeft;
  for (std::size_t line = 0; line < left.size(); ++line)
    firstOnLeft.try_emplace(left[line], line);
  std::vector<bool> isOnRight(left.size());
  std::vector<SharedLine> rows;
  std::vector<SharedLine> columns;
  for (std::size_t line = 0; line < right.size(); ++line)
    if (const auto first = firstOnLeft.find(right[line]); first != firstOnLeft.end()) {
      columns.push_back({line, first->second});
      isOnRight[first->second] = true;
    }
  for (std::size_t line = 0; line < left.size(); ++line)
    if (const std::size_t text = firstOnLeft.at(left[line]); isOnRight[text])
      rows.push_back({line, text});
  return {std::move(rows), std::move(columns)};
}

/// The furthest that a number of skipped rows and of skipped columns can lead.
struct Reach {
  /// Past the matches that follow the last skip, or -1 if the skips leave the table.
  std::ptrdiff_t row = -1;
  std::ptrdiff_t matches = 0;
  bool skippedRow = false;
};

/// Myers' search for the fewest skips, cut off at a limit. Removes the lines that it has passed from both
/// sides.
std::vector<LineMatch> takeMatches(SharedLines &rows, SharedLines &columns) {
  constexpr std::ptrdiff_t mostSkips = 1024;
  // By the number of skips, and then by how many of those were of rows.
  std::vector<std::vector<Reach>> reaches;
  const auto columnOf = [](std::ptrdiff_t row, std::ptrdiff_t skips, std::ptrdiff_t ofRows) {
    return row + skips - 2 * ofRows;
  };
  std::ptrdiff_t bestSkips = 0;
  std::ptrdiff_t bestOfRows = 0;
  std::ptrdiff_t mostPassed = -1;
  for (std::ptrdiff_t skips = 0; skips <= mostSkips && mostPassed < std::ssize(rows) + std::ssize(columns);
       ++skips) {
    std::vector<Reach> level(skips + 1);
    for (std::ptrdiff_t ofRows = 0; ofRows <= skips; ++ofRows) {
      Reach &reach = level[ofRows];
      const auto consider = [&](std::ptrdiff_t before, bool skipsRow) {
        const std::ptrdiff_t row = before + (skipsRow ? 1 : 0);
        if (before >= 0 && row > reach.row && row <= std::ssize(rows) &&
            columnOf(row, skips, ofRows) <= std::ssize(columns))
          reach = {.row = row, .skippedRow = skipsRow};
      };
      consider(skips == 0 ? 0 : ofRows < skips ? reaches.back()[ofRows].row : -1, false);
      consider(ofRows > 0 ? reaches.back()[ofRows - 1].row : -1, true);
      if (reach.row < 0)
        continue;
      std::ptrdiff_t column = columnOf(reach.row, skips, ofRows);
      for (; reach.row < std::ssize(rows) && column < std::ssize(columns) &&
             rows[reach.row].text == columns[column].text;
           ++reach.row, ++column)
        ++reach.matches;
      if (reach.row + column > mostPassed)
        std::tie(mostPassed, bestSkips, bestOfRows) = std::tuple(reach.row + column, skips, ofRows);
    }
    reaches.push_back(std::move(level));
  }

  std::vector<LineMatch> matches;
  for (std::ptrdiff_t skips = bestSkips, ofRows = bestOfRows; skips >= 0; --skips) {
    const Reach &reach = reaches[skips][ofRows];
    for (std::ptrdiff_t row = reach.row - 1; row >= reach.row - reach.matches; --row)
      matches.emplace_back(rows[row].index, columns[columnOf(row, skips, ofRows)].index);
    ofRows -= reach.skippedRow ? 1 : 0;
  }
  std::ranges::reverse(matches);
  const std::ptrdiff_t passedRows = reaches[bestSkips][bestOfRows].row;
  rows = rows.subspan(passedRows);
  columns = columns.subspan(mostPassed - passedRows);
  return matches;
}

} // namespace

std::vector<LineMatch> matchLines(std::span<const std::string_view> left,
                                  std::span<const std::string_view> right) {
  const std::size_t head = std::ranges::mismatch(left, right).in1 - left.begin();
  std::size_t tail = 0;
  while (head + tail < std::min(left.size(), right.size()) &&
         left[left.size() - 1 - tail] == right[right.size() - 1 - tail])
    ++tail;

  std::vector<LineMatch> matches;
  matches.reserve(std::min(left.size(), right.size()));
  for (std::size_t line = 0; line < head; ++line)
    matches.emplace_back(line, line);
  const auto middle = [&](Texts side) { return side.subspan(head, side.size() - head - tail); };
  const auto [rows, columns] = sharedLines(middle(left), middle(right));
  for (SharedLines restOfRows = rows, restOfColumns = columns; !restOfRows.empty() && !restOfColumns.empty();)
    for (const auto &[row, column] : takeMatches(restOfRows, restOfColumns))
      matches.emplace_back(head + row, head + column);
  for (; tail > 0; --tail)
    matches.emplace_back(left.size() - tail, right.size() - tail);
  return matches;
}

std::vector<LinePair> alignLines(const std::vector<std::string> &left,
                                 const std::vector<std::string> &right) {
  std::vector<LineMatch> matches = matchLines(std::vector<std::string_view>(left.begin(), left.end()),
                                              std::vector<std::string_view>(right.begin(), right.end()));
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
