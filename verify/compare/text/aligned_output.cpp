#include "verify/compare/text/aligned_output.h"

#include "lib/support/line_diff.h"

#include <algorithm>

namespace hipshift::compare {
namespace {

/// A piece ends after so many gaps between values. By bytes, the two sides would be cut in different places.
std::size_t lengthOfPiece(std::string_view line) {
  constexpr std::size_t mostGaps = 512;
  constexpr std::size_t mostBytes = std::size_t{32} << 10;
  constexpr std::string_view gaps = " \t,;";
  std::size_t end = 0;
  for (std::size_t count = 0; count < mostGaps && end < line.size(); ++count)
    end = line.find_first_not_of(gaps, line.substr(0, mostBytes).find_first_of(gaps, end));
  return std::min({end, line.size(), mostBytes});
}

} // namespace

Output::Output(std::string_view text, const LineRules &rules) : text_(text) {
  constexpr std::size_t shortLine = 1024;
  pieces_.reserve(std::ranges::count(text, '\n') + 1);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    std::string_view line = text.substr(start, end - start - (end > start && text[end - 1] == '\r' ? 1 : 0));
    for (bool isLeft = !rules.ignores(line); isLeft; isLeft = !line.empty()) {
      const std::size_t bytes = line.size() < shortLine ? line.size() : lengthOfPiece(line);
      pieces_.push_back(
          {static_cast<std::uint32_t>(line.data() - text.data()), static_cast<std::uint32_t>(bytes)});
      line.remove_prefix(bytes);
    }
    start = end + 1;
  }
}

AlignedOutput::AlignedOutput(const Output &base, std::string_view text, const LineRules &rules,
                             const Roles &roles)
    : base_(base) {
  if (text == base.text())
    return;
  const Output &own = own_.emplace(text, rules);
  const auto shapeAt = [&](const Output &output, std::size_t line) {
    return shapeOf(roles.split(output[line]));
  };
  const auto isAlike = [&](std::size_t left, std::size_t right) {
    return base[left] == own[right] || shapeAt(base, left) == shapeAt(own, right);
  };
  // Only the middle is searched, which mostly is nothing.
  const std::size_t shorter = std::min(base.size(), own.size());
  std::size_t head = 0;
  while (head < shorter && isAlike(head, head))
    ++head;
  std::size_t tail = 0;
  while (head + tail < shorter && isAlike(base.size() - 1 - tail, own.size() - 1 - tail))
    ++tail;
  if (base.size() == own.size() && head + tail + 1 >= shorter)
    return;

  const auto middleOf = [&](const Output &output) {
    // Hashes fit into a string without memory of its own.
    std::vector<std::string> shapes(output.size() - head - tail);
    for (std::size_t line = head; std::string &shape : shapes) {
      const std::size_t hash = std::hash<std::string>()(shapeAt(output, line++));
      shape.assign(reinterpret_cast<const char *>(&hash), sizeof hash);
    }
    return shapes;
  };
  partners_.resize(base.size());
  for (std::size_t line = 0; line < base.size(); ++line)
    partners_[line] = line < head ? line : line + own.size() - base.size();
  std::size_t next = head;
  for (const auto &[left, right] : alignLines(middleOf(base), middleOf(own))) {
    if (!left || !right)
      firstOutOfStep_ = std::min(firstOutOfStep_, next);
    if (left)
      partners_[next++] = right ? head + *right : none;
    else
      extras_.emplace(next, own[head + *right]);
  }
}

Witnesses::Text AlignedOutput::operator[](std::size_t line) const {
  const std::size_t partner = partners_.empty() ? line : partners_[line];
  if (partner == none)
    return std::nullopt;
  return own_ ? (*own_)[partner] : base_[line];
}

} // namespace hipshift::compare
