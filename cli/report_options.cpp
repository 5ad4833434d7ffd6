#include "cli/report_options.h"

#include "lib/report/terminal.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift {

void ReportOptions::describe(CLI::App &) {}

void ReportOptions::prepare() const {
  if (!folder.empty())
    requireWritableFile(folder / "report.json");
}

Status ReportOptions::conclude(const Project &project, const Port &port, std::FILE *summary) const {
  fmt::print(stderr, "{}", formatFindings(port.findings));
  fmt::print(summary, "{}", formatSummary(project, port));
  if (port.count(Severity::Error) > 0)
    return Status::NeedsAttention;
  if (!port.checkedChips.empty() && project.units().empty())
    throw inconclusive("--check had nothing to compile: {} holds only headers", project.root.string());
  return Status::Success;
}

} // namespace hipshift
