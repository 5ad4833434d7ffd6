#include "lib/source/compare_lines.h"

#include "lib/support/text.h"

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

/// Blank lines and lone braces are everywhere, so two of them are weak evidence of the same place.
enum class Anchors { Distinctive, Any };

/// How many lines of each side come before the nearest anchor that both have. A port keeps its lines in
/// order, so this gives short patches; unlike a search for the shortest, it takes linear time.
std::pair<std::size_t, std::size_t> linesUntilShared(Lines before, Lines after, Anchors anchors) {
  std::unordered_map<std::string_view, std::size_t> seenBefore;
  std::unordered_map<std::string_view, std::size_t> seenAfter;
  const auto hasAnchor = [anchors](Lines side, std::size_t step) {
    return step < side.size() && (anchors == Anchors::Any || trim(side[step]).size() > 1);
  };
  for (std::size_t step = 0; step < std::max(before.size(), after.size()); ++step) {
    if (hasAnchor(before, step)) {
      if (const auto shared = seenAfter.find(before[step]); shared != seenAfter.end())
        return {step, shared->second};
      seenBefore.emplace(before[step], step);
    }
    if (hasAnchor(after, step)) {
      if (const auto shared = seenBefore.find(after[step]); shared != seenBefore.end())
        return {shared->second, step};
      seenAfter.emplace(after[step], step);
    }
  }
  return {before.size(), after.size()};
}

void compare(Lines before, Lines after, Anchors anchors, std::vector<ComparedLine> &lines) {
  const auto add = [&lines](char mark, Lines part) {
    for (const std::string_view text : part)
      lines.push_back({mark, text});
  };
  while (!before.empty() || !after.empty()) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    add(' ', before.first(same));
    const auto [removed, added] = linesUntilShared(before.subspan(same), after.subspan(same), anchors);
    if (anchors == Anchors::Distinctive) {
      compare(before.subspan(same, removed), after.subspan(same, added), Anchors::Any, lines);
    } else {
      add('-', before.subspan(same, removed));
      add('+', after.subspan(same, added));
    }
    before = before.subspan(same + removed);
    after = after.subspan(same + added);
  }
}

} // namespace

std::vector<ComparedLine> compareLines(std::string_view oldText, std::string_view newText) {
  std::vector<ComparedLine> lines;
  compare(linesOf(oldText), linesOf(newText), Anchors::Distinctive, lines);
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
