#include "lib/port/check.h"

#include "base/parallel.h"
#include "base/text.h"
#include "lib/parse/invocations.h"

#include <fmt/format.h>

#include <charconv>

namespace hipshift {
namespace {

/// Removes ":<number>" from the end of `text` and returns the number.
unsigned takeTrailingNumber(std::string_view &text) {
  const std::size_t colon = text.rfind(':');
  unsigned number = 0;
  if (colon != std::string_view::npos &&
      std::from_chars(text.data() + colon + 1, text.data() + text.size(), number).ec == std::errc())
    text = text.substr(0, colon);
  return number;
}

Finding firstError(const ProcessResult &compiler, const fs::path &unit, std::string_view chip) {
  Finding finding = Finding::of("does-not-compile", unit, {}, "the compiler " + compiler.describeEnding());
  for (const std::string_view line : splitLines(compiler.err)) {
    const std::size_t marker = line.find("error: ");
    if (marker == std::string_view::npos)
      continue;
    finding.message = line.substr(marker + std::string_view("error: ").size());
    std::string_view place = line.substr(0, line.rfind(": ", marker));
    const unsigned column = takeTrailingNumber(place);
    if (const unsigned number = takeTrailingNumber(place); number != 0) {
      finding.file = place;
      finding.position = {number, column};
    }
    break;
  }
  finding.message =
      fmt::format("{} does not compile for {}: {}", unit.filename().string(), chip, finding.message);
  return finding;
}

} // namespace

std::vector<Finding> checkPort(const Project &project, const Destination &destination,
                               const std::vector<std::string> &chips, unsigned jobs) {
  const std::vector<std::size_t> units = project.units();
  const TemporaryFolder objects;
  std::vector<std::optional<Finding>> failures(units.size() * chips.size());
  parallelFor(failures.size(), jobs, [&](std::size_t index) {
    const std::size_t unit = units[index / chips.size()];
    const std::string &chip = chips[index % chips.size()];
    Arguments command = amdCompileCommand(project, unit, chip, destination.root());
    command.back() = destination.pathOf(unit);
    const ProcessResult compiler =
        runProcess({.arguments = command + Arguments{"-w", "-o", objects.path() / std::to_string(index)}});
    if (!compiler.succeeded())
      failures[index] = firstError(compiler, destination.pathOf(unit), chip);
  });
  std::vector<Finding> findings;
  for (const std::optional<Finding> &failure : failures)
    if (failure)
      findings.push_back(*failure);
  return findings;
}

} // namespace hipshift
