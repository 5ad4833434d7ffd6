#include "tools/hipshift/report_options.h"

#include "lib/report/report_files.h"
#include "lib/report/terminal.h"
#include "lib/support/text.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>

namespace hipshift::cli {
namespace {

/// Why the coverage misses the threshold; empty if it meets it.
std::string shortfall(const report::Coverage &coverage, double least) {
  if (const std::size_t skipped = coverage.project.skipped.size(); skipped > 0)
    return fmt::format("the coverage is unknown, with {}", counted(skipped, "skipped file"));
  const double percent = coverage.percent();
  return percent < least ? fmt::format("the coverage is {:.1f}%", percent) : "";
}

} // namespace

void ReportOptions::describe(CLI::App &app) {
  app.add_option("--report", folder, "Write report.json, report.sarif and index.html to this folder")
      ->type_name("DIR");
  app.add_option("--fail-under", leastCoverage, "Exit 1 also if the coverage is below this")
      ->type_name("PERCENT");
}

void ReportOptions::prepare() const {
  if (const double least = leastCoverage.value_or(0); std::isnan(least) || least < 0 || least > 100)
    throw badInput("--fail-under takes a percentage from 0 to 100, not {}", least);
  if (folder.empty())
    return;
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw badInput("--report takes a folder, and {} is a file", folder.string());
  report::coverageFolder(folder);
}

Status ReportOptions::conclude(const project::Project &project, const port::Port &port, std::FILE *summary,
                               const port::Destination *written) const {
  const report::Coverage coverage(project, port, written);
  fmt::print(stderr, "{}", report::formatFindings(port.findings));
  fmt::print(summary, "{}", report::formatSummary(coverage, verb));
  if (!folder.empty()) {
    report::writeReportFiles(coverage, folder);
    fmt::print(summary, "Report: {}\n", printable((folder / "index.html").string()));
  }
  if (leastCoverage) {
    const std::string problem = shortfall(coverage, *leastCoverage);
    fmt::print(summary, "--fail-under {} is {}.\n", *leastCoverage,
               problem.empty() ? "met" : "not met: " + problem);
    if (!problem.empty())
      return Status::NeedsAttention;
  }
  if (port.count(rules::Severity::Error) > 0 && !allowsErrors)
    return Status::NeedsAttention;
  if (!port.checkedChips.empty() && project.units().empty())
    throw inconclusive("--check had nothing to compile: {} holds only headers", project.root.string());
  return Status::Success;
}

} // namespace hipshift::cli
