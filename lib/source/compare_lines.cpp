#include "lib/source/compare_lines.h"

#include "lib/support/line_diff.h"

#include <algorithm>
#include <utility>

namespace hipshift::source {
namespace {

/// Each with its line end, so that a missing or different one counts as a change.
std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

} // namespace

std::vector<ComparedLine> compareLines(std::string_view oldText, std::string_view newText) {
  const std::vector<std::string_view> before = linesOf(oldText);
  const std::vector<std::string_view> after = linesOf(newText);
  std::vector<LineMatch> matches = matchLines(before, after);
  matches.emplace_back(before.size(), after.size());
  std::vector<ComparedLine> lines;
  std::size_t removed = 0;
  std::size_t added = 0;
  for (const auto &[oldLine, newLine] : matches) {
    while (removed < oldLine)
      lines.push_back({'-', before[removed++]});
    while (added < newLine)
      lines.push_back({'+', after[added++]});
    if (oldLine < before.size())
      lines.push_back({' ', before[oldLine]});
    ++removed;
    ++added;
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

} // namespace hipshift::source
