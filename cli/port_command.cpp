#include "cli/steps.h"
#include "lib/port/check.h"
#include "lib/report/terminal.h"
#include "lib/rules/rules.h"
#include "toolchain/rocm.h"

#include <fmt/format.h>

namespace hipshift {

Status PortCommand::execute() const {
  std::vector<std::string> checkedChips = chips;
  if (check && chips.empty())
    checkedChips.emplace_back(defaultAmdChip);
  std::ranges::for_each(checkedChips, requireAmdChipName);
  if (!check)
    checkedChips.clear();

  const Project project = scanSources(input);
  const Destination destination(project, output);
  RuleSet rules = builtInRules();
  if (warp == "native")
    rules.useNativeWarps();
  Port port = portProject(project, rules, {.parse = !skipParsing, .jobs = input.jobs});
  destination.write(port, overwrite);
  fmt::print(stderr, "{}", formatFindings(port.findings));

  const std::vector<Finding> failures = checkPort(project, destination, checkedChips, input.jobs);
  fmt::print(stderr, "{}", formatFindings(failures));
  port.findings.insert(port.findings.end(), failures.begin(), failures.end());
  fmt::print("{}", formatSummary(project, port, checkedChips));
  if (port.count(Severity::Error) > 0)
    return Status::NeedsAttention;
  if (check && project.units().empty())
    throw inconclusive("--check had nothing to compile: {} holds only headers", input.source.string());
  return Status::Success;
}

} // namespace hipshift
