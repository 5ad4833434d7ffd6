#include "lib/port/check/compiler_errors.h"

#include "lib/support/text.h"

#include <algorithm>
#include <charconv>
#include <vector>

namespace hipshift::port {
namespace {

constexpr std::string_view errorMarker = "error: ";
constexpr std::string_view includeMarker = "In file included from ";

/// Removes ":<number>" from the end of `text` and returns the number.
unsigned takeTrailingNumber(std::string_view &text) {
  const std::size_t colon = text.rfind(':');
  unsigned number = 0;
  if (colon != std::string_view::npos &&
      std::from_chars(text.data() + colon + 1, text.data() + text.size(), number).ec == std::errc())
    text = text.substr(0, colon);
  return number;
}

/// The "file:line:column" before the `marker` of a diagnostic.
std::optional<Place> placeBefore(std::string_view marker, std::string_view line) {
  if (!contains(line, marker))
    return std::nullopt;
  std::string_view place = line.substr(0, line.rfind(": ", line.find(marker)));
  const unsigned column = takeTrailingNumber(place);
  const unsigned number = takeTrailingNumber(place);
  if (number == 0)
    return std::nullopt;
  return Place{fs::path(place).lexically_normal(), {number, std::max(column, 1U)}};
}

Place placeOfInclude(std::string_view line) {
  line = line.substr(includeMarker.size(), line.size() - includeMarker.size() - 1);
  const unsigned number = takeTrailingNumber(line);
  return {fs::path(line).lexically_normal(), {number, 1}};
}

bool isError(std::string_view line) { return line.starts_with(errorMarker) || contains(line, " error: "); }

} // namespace

std::optional<CompilerError> firstCompilerError(std::string_view diagnostics,
                                                const std::function<bool(const fs::path &)> &isUsers) {
  const std::vector<std::string_view> lines = splitLines(diagnostics);
  const auto first = std::ranges::find_if(lines, isError);
  if (first == lines.end())
    return std::nullopt;
  CompilerError error{.message = std::string(first->substr(first->find(errorMarker) + errorMarker.size())),
                      .reported = placeBefore(errorMarker, *first)};
  error.furtherErrors = std::count_if(first + 1, lines.end(), [](std::string_view line) {
    return isError(line) && placeBefore(errorMarker, line);
  });

  // Notes lead outwards from the error, and the includes above it lead inwards.
  std::vector<std::optional<Place>> trail = {error.reported};
  for (auto line = first + 1; line != lines.end() && !isError(*line); ++line)
    trail.push_back(placeBefore("note: ", *line));
  for (auto line = first; line != lines.begin() && (line - 1)->starts_with(includeMarker); --line)
    trail.emplace_back(placeOfInclude(*(line - 1)));
  const auto cause = std::ranges::find_if(
      trail, [&](const std::optional<Place> &place) { return place && isUsers(place->file); });
  if (cause != trail.end())
    error.cause = *cause;
  return error;
}

} // namespace hipshift::port
