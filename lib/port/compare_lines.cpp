#include "lib/port/compare_lines.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <utility>

namespace hipshift {
namespace {

using Lines = std::span<const std::string_view>;

/// Each with its line end, so that a missing or different one counts as a change.
std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

/// How many lines of each side come before the nearest line that both have. A port keeps its lines in order,
/// so this gives short patches; unlike a search for the shortest, it takes linear time.
std::pair<std::size_t, std::size_t> linesUntilShared(Lines before, Lines after) {
  std::unordered_map<std::string_view, std::size_t> seenBefore;
  std::unordered_map<std::string_view, std::size_t> seenAfter;
  for (std::size_t step = 0; step < std::max(before.size(), after.size()); ++step) {
    if (step < before.size())
      seenBefore.emplace(before[step], step);
    if (step < after.size()) {
      if (const auto shared = seenBefore.find(after[step]); shared != seenBefore.end())
        return {shared->second, step};
      seenAfter.emplace(after[step], step);
    }
    if (step < before.size())
      if (const auto shared = seenAfter.find(before[step]); shared != seenAfter.end())
        return {step, shared->second};
  }
  return {before.size(), after.size()};
}

} // namespace

std::vector<ComparedLine> compareLines(std::string_view oldText, std::string_view newText) {
  const std::vector<std::string_view> oldLines = linesOf(oldText);
  const std::vector<std::string_view> newLines = linesOf(newText);
  Lines before = oldLines;
  Lines after = newLines;
  std::vector<ComparedLine> lines;
  const auto take = [&lines](char mark, Lines &side, std::size_t count) {
    for (const std::string_view text : side.first(count))
      lines.push_back({mark, text});
    side = side.subspan(count);
  };
  while (!before.empty() || !after.empty()) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    take(' ', before, same);
    after = after.subspan(same);
    const auto [removed, added] = linesUntilShared(before, after);
    take('-', before, removed);
    take('+', after, added);
  }
  return lines;
}

std::vector<Edit> lineEdits(std::string_view before, std::string_view after) {
  std::vector<Edit> edits;
  Offset offset = 0;
  for (const auto &[mark, text] : compareLines(before, after)) {
    if (mark != ' ' && (edits.empty() || edits.back().end != offset))
      edits.push_back({offset, offset, {}});
    if (mark == '+')
      edits.back().text += text;
    else
      offset += static_cast<Offset>(text.size());
    if (mark == '-')
      edits.back().end = offset;
  }
  return edits;
}

} // namespace hipshift
