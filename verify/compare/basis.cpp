#include "verify/compare/basis.h"

#include <fmt/format.h>

#include <array>

namespace hipshift::compare {

std::string_view nameOf(JudgedHazard::Side side) {
  constexpr std::array<std::string_view, 3> names = {"candidate", "both", "reference"};
  return names.at(static_cast<std::size_t>(side));
}

std::string describeLines(const emulator::SourceLines &lines, std::size_t mostRanges) {
  std::string text;
  std::size_t ranges = 0;
  for (const auto &[file, numbers] : lines)
    for (auto line = numbers.begin(); line != numbers.end();) {
      const std::string lead = line == numbers.begin() ? (text.empty() ? "" : "; ") + file + ":" : ", ";
      const unsigned first = *line;
      unsigned last = first;
      for (++line; line != numbers.end() && *line == last + 1; ++line)
        last = *line;
      if (++ranges <= mostRanges)
        text += first == last ? fmt::format("{}{}", lead, first) : fmt::format("{}{}-{}", lead, first, last);
    }
  return ranges > mostRanges ? fmt::format("{}; and {} more", text, ranges - mostRanges) : text;
}

} // namespace hipshift::compare
