#include "cli/port_command.h"

#include "lib/port/check.h"
#include "lib/report/terminal.h"
#include "lib/rules/rules.h"
#include "toolchain/rocm.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift {

void PortCommand::describe(CLI::App &app) {
  input.describe(app);
  app.add_option("-o,--output", output, "The folder, or for one source the file, to write")->required();
  app.add_flag("--check", check, "Compile the port for AMD");
  app.add_option("--arch", chips, "The chips for --check (default gfx942)")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--no-parse", skipParsing, "Port from tokens alone; needs no CUDA headers");
  app.add_option("--warp", warp,
                 "cuda keeps warps at 32 lanes; native leaves them, and reports each assumption")
      ->check(CLI::IsMember({"cuda", "native"}));
  app.add_flag("--force", overwrite, "Replace output files that were changed by hand");
  app.footer("Further compiler flags follow --.");
}

Status PortCommand::execute() const {
  std::vector<std::string> checkedChips = chips;
  if (check && chips.empty())
    checkedChips.emplace_back(defaultAmdChip);
  std::ranges::for_each(checkedChips, requireAmdChipName);
  if (!check)
    checkedChips.clear();

  RuleSet rules = rulesFor(input);
  if (warp == "native")
    rules.useNativeWarps();
  const Project project = scanSources(input, rules);
  const Destination destination(project, output);
  const PortOptions options{.parse = !skipParsing, .jobs = input.jobs};
  Port port = portProject(project, rules, options);
  destination.write(port, overwrite);
  port.checkedChips = checkedChips;
  checkPort(project, destination, port, options);
  fmt::print(stderr, "{}", formatFindings(port.findings));
  fmt::print("{}", formatSummary(project, port));
  if (port.count(Severity::Error) > 0)
    return Status::NeedsAttention;
  if (check && project.units().empty())
    throw inconclusive("--check had nothing to compile: {} holds only headers", input.source.string());
  return Status::Success;
}

} // namespace hipshift
