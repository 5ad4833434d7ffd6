#include "lib/port/check.h"

#include "base/parallel.h"
#include "base/text.h"
#include "lib/parse/invocations.h"

#include <fmt/format.h>

#include <atomic>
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

void checkPort(const Project &project, const Destination &destination, Port &port,
               const PortOptions &options) {
  const std::vector<std::string> &chips = port.checkedChips;
  std::atomic<std::size_t> done = 0;
  const std::vector<std::size_t> units = project.units();
  const TemporaryFolder objects;
  std::vector<std::optional<Finding>> failures(units.size() * chips.size());
  parallelFor(failures.size(), options.jobs, [&](std::size_t index) {
    const std::size_t unit = units[index / chips.size()];
    const std::string &chip = chips[index % chips.size()];
    Arguments command = amdCompileCommand(project, unit, chip, destination.root());
    command.back() = destination.pathOf(unit);
    const ProcessResult compiler =
        runProcess({.arguments = command + Arguments{"-w", "-o", objects.path() / std::to_string(index)}});
    if (!compiler.succeeded())
      failures[index] = firstError(compiler, destination.pathOf(unit), chip);
    options.progress("Compiling", ++done, failures.size());
  });
  for (std::size_t index = 0; index < failures.size(); ++index) {
    if (failures[index])
      port.findings.push_back(*failures[index]);
    for (const std::size_t source : project.reachableFrom(units[index / chips.size()]))
      port.files[source].compiled = port.files[source].compiled.value_or(true) && !failures[index];
  }
}

} // namespace hipshift
