#include "tools/hipshift/analysis_options.h"

#include "lib/port/check/check.h"
#include "lib/rules/rules.h"
#include "lib/toolchain/rocm.h"
#include "tools/hipshift/progress_bar.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "lib/support/error.h"
#include "lib/support/text.h"
#include <algorithm>

namespace hipshift::cli {

using project::SourceOptions;
using rules::RuleSet;

void AnalysisOptions::describe(CLI::App &app) {
  app.add_flag("--check", check, "Compile the port for AMD");
  app.add_option("--arch", chips, "The chips for --check (default gfx942)")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--no-parse", skipParsing, "Port from tokens alone; needs no CUDA headers");
  app.add_option("--warp", warp,
                 "cuda keeps warps at 32 lanes; native leaves them, and reports each assumption")
      ->check(CLI::IsMember({"cuda", "native"}));
  app.add_option("--rocm", rocm,
                 "The oldest ROCm that the port must work with, such as 6.4 (default: the one found)");
  app.footer("Further compiler flags follow --.");
}

RuleSet AnalysisOptions::rules(const SourceOptions &input) const {
  std::ranges::for_each(chips, toolchain::requireAmdChipName);
  if (!chips.empty() && !check)
    fmt::print(stderr, "hipshift: --arch has no effect without --check\n");
  RuleSet rules = project::rulesFor(input);
  if (!rocm.empty()) {
    const std::optional<rules::RocmVersion> version = rules::RocmVersion::parse(rocm);
    if (!version || *version < rules::oldestRocm)
      throw badInput("--rocm takes a version of ROCm from {} on, such as 7.2, and not '{}'",
                     rules::oldestRocm.text(), printable(rocm));
    rules.rocm = *version;
  }
  if (warp == "native")
    rules.useNativeWarps();
  return rules;
}

port::Port AnalysisOptions::port(const SourceOptions &input, const project::Project &project,
                                 const RuleSet &rules) const {
  ProgressBar bar;
  return port::portProject(project, rules,
                           {.parse = !skipParsing, .jobs = input.jobs, .progress = bar.callback()});
}

AnalysisOptions::Analysis AnalysisOptions::analyse(const SourceOptions &input) const {
  const RuleSet ruleSet = rules(input);
  Analysis analysis{.project = project::scanSources(input, ruleSet), .port = {}};
  analysis.port = port(input, analysis.project, ruleSet);
  return analysis;
}

void AnalysisOptions::checkWritten(const SourceOptions &input, const project::Project &project,
                                   const port::Destination &destination, port::Port &port) const {
  ProgressBar bar;
  port.checkedChips = chipsToCheck();
  port::checkPort(project, destination, port, {.jobs = input.jobs, .progress = bar.callback()});
}

void AnalysisOptions::checkUnwritten(const SourceOptions &input, const project::Project &project,
                                     port::Port &port) const {
  ProgressBar bar;
  port.checkedChips = chipsToCheck();
  port::checkUnwrittenPort(project, port, {.jobs = input.jobs, .progress = bar.callback()});
}

std::vector<std::string> AnalysisOptions::chipsToCheck() const {
  if (!check)
    return {};
  return chips.empty() ? std::vector{std::string(toolchain::defaultAmdChip)} : chips;
}

} // namespace hipshift::cli
