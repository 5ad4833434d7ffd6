#include "tools/hipshift/analysis_options.h"

#include "lib/port/check/check.h"
#include "lib/port/keep/keep_cuda.h"
#include "lib/rules/rules.h"
#include "lib/toolchain/rocm.h"
#include "tools/hipshift/progress_bar.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "tools/hipshift/execution_options.h"
#include "verify/build/ask/kernel_cliffs.h"
#include "verify/build/ask/nvidia_side.h"
#include "verify/build/ask/ported_build.h"
#include "verify/build/own_build.h"
#include "verify/pipeline/configured_build.h"
#include <algorithm>
#include <utility>

namespace hipshift::cli {

using project::SourceOptions;
using rules::RuleSet;

void AnalysisOptions::describe(CLI::App &app) {
  app.add_flag("--check", check, "Compile the port for AMD");
  app.add_option("--arch", chips, "The chips for --check (default gfx942)")
      ->delimiter(',')
      ->allow_extra_args(false);
  app.add_flag("--keep-cuda", keepsCuda, "Keep CUDA's names, and make one tree that builds for both vendors");
  app.add_flag("--no-parse", skipParsing, "Port from tokens alone; needs no CUDA headers");
  app.add_option("--warp", warp,
                 "cuda keeps warps at 32 lanes; native leaves them, and reports each assumption")
      ->check(CLI::IsMember({"cuda", "native"}));
  app.add_option("--rocm", rocm,
                 "The oldest ROCm that the port must work with, such as 6.4 (default: the one found)");
  addBuildChoice(app, build);
  for (const char *name : {"--build", "--build-arg"})
    app.get_option(name)->each([this](const std::string &) { asksBuild = true; });
  app.footer("Further compiler flags follow --.");
}

rules::RuleSet AnalysisOptions::rules(const SourceOptions &input) const {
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

AnalysisOptions::Analysis AnalysisOptions::scan(SourceOptions input) const {
  input.scan.keepsCuda = keepsCuda;
  Analysis analysis{.rules = rules(input), .project = {}};
  analysis.project = project::scanSources(input, analysis.rules);
  // Only PyTorch's own build shows what its hipify and its options do to a port.
  const bool checksExtension =
      check && input.scan.database.empty() && build::isBuiltByPyTorch(analysis.project, {});
  if (!asksBuild && !checksExtension)
    return analysis;
  if (!input.scan.database.empty())
    throw badInput("-p and --build both say how the units are compiled; give one of them");
  const pipeline::ConfiguredBuild configured = pipeline::configuredBuild(analysis.project.root, build);
  analysis.build = build::askBuild(analysis.project, configured.original, input.jobs);
  if (!analysis.build && build.kind != build::BuildKind::Plain)
    throw badInput(
        "{} has no Makefile, no setup.py and no CMakeLists.txt with a project, so there is no build to ask",
        input.source.string());
  if (analysis.build) {
    analysis.build->portCommands = configured.portCommands;
    input.scan.build = analysis.build->asked;
    analysis.project = project::scanSources(input, analysis.rules);
  }
  return analysis;
}

port::Port AnalysisOptions::portWith(const SourceOptions &input, const Analysis &analysis,
                                     const port::LaunchBounds &bounds) const {
  ProgressBar bar;
  port::Port made = port::portProject(
      analysis.project, analysis.rules,
      {.parse = !skipParsing, .jobs = input.jobs, .progress = bar.callback(), .bounds = bounds});
  if (analysis.project.keepsCuda)
    port::keepCuda(analysis.project, analysis.rules, made);
  if (!asksBuild && !analysis.build && input.scan.database.empty())
    build::suggestAsking(analysis.project, input.source, made);
  return made;
}

void AnalysisOptions::port(const SourceOptions &input, Analysis &analysis) const {
  analysis.port = portWith(input, analysis, {});
}

AnalysisOptions::Analysis AnalysisOptions::analyse(const SourceOptions &input) const {
  Analysis analysis = scan(input);
  port(input, analysis);
  return analysis;
}

void AnalysisOptions::finish(const SourceOptions &input, Analysis &analysis, bool writesReport,
                             const Output *output) const {
  std::vector<rules::Finding> notes;
  const auto writeAndCheck = [&] {
    const std::vector<rules::Finding> earlier =
        std::exchange(notes, output->destination.write(analysis.port, output->overwrites));
    // A second write cannot tell what the first one removed.
    std::ranges::copy_if(earlier, std::back_inserter(notes),
                         [](const rules::Finding &note) { return note.id == "output-removed"; });
    std::ranges::copy(notes, std::back_inserter(analysis.port.findings));
    checkPort(input, analysis, analysis.port, writesReport, &output->destination);
  };
  const auto checkUnwritten = [&](port::Port &made) {
    checkPort(input, analysis, made, writesReport, nullptr);
  };
  // An earlier port's bounds stay until the new ones are known, since its files may hold hand edits.
  const bool writesFirst =
      output != nullptr && !(check && port::hasAddedBounds(output->destination, analysis.port));
  if (writesFirst)
    writeAndCheck();
  else
    checkUnwritten(analysis.port);

  // A tree for both vendors is ported again without a check, and must come out the same.
  port::LaunchBounds bounds;
  if (!analysis.project.keepsCuda)
    bounds = port::chooseBounds(
        analysis.port,
        std::bind_front(&AnalysisOptions::portWith, this, std::cref(input), std::cref(analysis)),
        checkUnwritten);
  if (output != nullptr && (!writesFirst || !bounds.empty())) {
    analysis.port = portWith(input, analysis, bounds);
    writeAndCheck();
  }
}

void AnalysisOptions::checkPort(const SourceOptions &input, const Analysis &analysis, port::Port &made,
                                bool writesReport, const port::Destination *written) const {
  if (!check && !analysis.build)
    return;
  if (check)
    made.checkedChips = chips.empty() ? std::vector{std::string(toolchain::defaultAmdChip)} : chips;
  const auto checkAmdSide = [&](const port::Destination &tree) {
    if (analysis.build)
      return build::checkPortedBuild(analysis.project, *analysis.build, tree, made, input.jobs);
    ProgressBar bar;
    return port::compileUnits(analysis.project, tree, made, {.jobs = input.jobs, .progress = bar.callback()});
  };
  const port::TreeCheck checkTree = [&](const port::Destination &tree) {
    std::vector<rules::Finding> findings = checkAmdSide(tree);
    std::ranges::move(build::findKernelCliffs(analysis.project, tree, made, writesReport, input.jobs),
                      std::back_inserter(findings));
    if (check && made.kept)
      std::ranges::move(build::checkNvidiaSide(analysis.project, analysis.build, tree, made, input.jobs),
                        std::back_inserter(findings));
    return findings;
  };
  std::ranges::move(written != nullptr ? checkTree(*written)
                                       : port::checkUnwrittenPort(analysis.project, made, checkTree),
                    std::back_inserter(made.findings));
}

} // namespace hipshift::cli
