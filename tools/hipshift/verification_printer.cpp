#include "tools/hipshift/verification_printer.h"

#include "lib/report/terminal.h"
#include "lib/support/text.h"
#include "verify/report/table.h"

#include <fmt/format.h>

namespace hipshift::cli {

using compare::Verdict;
using verify_report::ProgramReport;

Progress VerificationPrinter::startsPorting() { return bar_.emplace().callback(); }

void VerificationPrinter::ported(const project::Project &project, const port::Port &port,
                                 const port::Destination &written) {
  bar_.reset();
  fmt::print(stderr, "{}", report::formatFindings(port.findings));
  fmt::print("{}", report::formatSummary(report::Coverage(project, port, &written), "Ported"));
  std::fflush(stdout);
}

void VerificationPrinter::judged(const compare::ProgramResult &result) {
  fmt::print("\n{}", verify_report::formatJudgements(result));
}

void VerificationPrinter::startsProgram(const std::string &name, std::size_t index, std::size_t count) {
  fmt::print("{}== {} ({} of {})\n", index > 0 ? "\n" : "", printable(name), index + 1, count);
  std::fflush(stdout);
}

void VerificationPrinter::resumedProgram() { fmt::print("unchanged since its last result\n"); }

void VerificationPrinter::programFailed(const std::string &error) {
  bar_.reset();
  fmt::print(stderr, "hipshift: error: {}\n", error);
}

void printSuiteSummary(const std::vector<ProgramReport> &reports) {
  std::size_t width = 0;
  for (const ProgramReport &report : reports)
    width = std::max(width, report.name.size());
  fmt::print("\n");
  for (const ProgramReport &report : reports)
    fmt::print("{:<{}}  {:<12}  {}{}\n", printable(report.name), width, nameOf(report.verdict),
               report.resumed ? "(resumed) " : "", printable(split(report.reason, '\n').front()));
  const auto count = [&](Verdict verdict) {
    return std::ranges::count(reports, verdict, &ProgramReport::verdict);
  };
  fmt::print("{}: {} passed, {} failed, {} inconclusive\n", counted(reports.size(), "program"),
             count(Verdict::Pass), count(Verdict::Fail), count(Verdict::Inconclusive));
}

} // namespace hipshift::cli
