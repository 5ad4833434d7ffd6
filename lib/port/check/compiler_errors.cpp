#include "lib/port/check/compiler_errors.h"

#include "lib/support/text.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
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

std::string withAbsolutePaths(std::string_view diagnostics, const fs::path &folder) {
  std::string text;
  for (std::string_view line : splitLines(diagnostics)) {
    // The lines that quote the source are indented.
    if (line.starts_with(' '))
      continue;
    if (line.starts_with(includeMarker)) {
      text += includeMarker;
      line.remove_prefix(includeMarker.size());
    }
    const fs::path file = line.substr(0, line.find(':'));
    std::error_code noFile;
    text += fs::is_regular_file(folder / file, noFile) ? (folder / file).lexically_normal() : file;
    text.append(line.substr(file.native().size())) += '\n';
  }
  return text;
}

rules::Finding describeCompilerFailure(const ProcessResult &compiler, const fs::path &unit,
                                       std::string_view chip,
                                       const std::function<bool(const fs::path &)> &isUsers) {
  const CompilerError error =
      firstCompilerError(compiler.err, isUsers)
          .value_or(CompilerError{.message = "the compiler " + compiler.describeEnding()});
  std::string message =
      fmt::format("{} does not compile for {}: {}", unit.filename().string(), chip, error.message);
  if (error.reported && !isUsers(error.reported->file))
    message +=
        fmt::format(" (in {}:{})", error.reported->file.filename().string(), error.reported->position.line);
  if (error.furtherErrors > 0)
    message += fmt::format("; {} after it", counted(error.furtherErrors, "error"));
  const Place place = error.cause.value_or(Place{.file = unit});
  return rules::Finding::of("does-not-compile", place.file, place.position, message);
}

} // namespace hipshift::port
