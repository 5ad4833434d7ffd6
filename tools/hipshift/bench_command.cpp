#include "tools/hipshift/bench_command.h"

#include "lib/support/text.h"
#include "tools/hipshift/execution_options.h"
#include "tools/hipshift/next_step.h"
#include "tools/hipshift/numbers.h"
#include "verify/bench/collection.h"
#include "verify/bench/health.h"
#include "verify/bench/report.h"
#include "verify/bench/runs.h"
#include "verify/run/runner/runner.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iterator>
#include <set>

namespace hipshift::cli {

void BenchCommand::describe(CLI::App &app) {
  std::vector<std::string> names(bench::suite.size());
  std::ranges::transform(bench::suite, names.begin(), &bench::Benchmark::name);
  addTargetList(app, targets, "Targets, as NAME[:CHIP][@MACHINE]; by default those that this machine has");
  app.add_option("--only", benchmarks, "Which benchmarks")->delimiter(',')->check(CLI::IsMember(names));
  app.add_flag("--quick", quick, "Small sizes, to check results only");
  app.add_option("--repeat", repeats, "How often to run each benchmark; by default 5, or once with --quick")
      ->check(CLI::Range(1, 1000));
  app.add_option("--timeout", secondsAllowed, "Seconds allowed for each run")
      ->check(numberBetween(0.001, 1e7))
      ->capture_default_str();
  app.add_option("-j,--jobs", jobs, "Files to work on at once")->check(CLI::Range(1, 512));
  app.add_option("--machines", machines, "Take machines from this file");
  CLI::Option *merges = app.add_option(
      "--from", from, "Add the records of these reports, bundles or files; without --on, nothing is run");
  CLI::Option *compares = app.add_option(
      "--baseline", baseline, "The column that ratios refer to: its number, or a part of its name");
  CLI::Option *reports =
      app.add_option("--report", report, "Write the page, JSON, CSV and the records to this folder");
  app.add_option("--bundle", bundle, "Only build, into a folder that runs on another machine")
      ->excludes(merges, compares, reports);
}

Status BenchCommand::execute() const {
  if (!bundle.empty()) {
    const bool allBuilt = bench::bundleBenchmarks(*this);
    fmt::print(
        stderr,
        "hipshift: not run. Copy {0} to the GPU's machine, start `{0}/{1}` there, bring {0}/{2} back, and "
        "give it to `hipshift bench --from`.\n",
        bundle.string(), run::bundle::runner, bench::recordsFolder);
    return allBuilt ? Status::Success : Status::Inconclusive;
  }
  bench::Results results = bench::collectResults(*this);
  // A slip in the baseline's name must not cost the results of a long run.
  const auto show = [&] {
    fmt::print("{}", bench::formatTable(results));
    if (!report.empty())
      bench::writeReport(results, report);
  };
  try {
    if (!baseline.empty())
      results.chooseBaseline(baseline);
  } catch (const Error &) {
    show();
    throw;
  }
  show();
  printNextStepToReport(report);
  return statusOf(bench::verdictWithHealth(results));
}

} // namespace hipshift::cli
