#include "tools/hipshift/next_step.h"

#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::cli {
namespace {

void printNext(const std::string &step) {
  std::fflush(stdout);
  fmt::print(stderr, "Next: {}\n", printable(step));
}

std::string commandWith(const Arguments &arguments) { return "`hipshift " + shellCommand(arguments) + "`"; }

} // namespace

void printNextStep(const fs::path &source, const project::Project &project, const port::Port &port,
                   const fs::path &written) {
  const auto error = std::ranges::find(port.findings, rules::Severity::Error, &rules::Finding::severity);
  if (error != port.findings.end())
    return printNext(fmt::format("fix the errors, and run this again. {} says more about the first.",
                                 commandWith({"explain", error->id})));
  if (written.empty())
    return printNext(commandWith({"port", source, "-o", "OUT", "--check"}) +
                     ", with the same options, writes the port and compiles it.");
  if (project.usesPyTorch)
    return printNext("on GPUs, `hipshift verify` with `--command 'python test.py'` compares both versions.");
  if (written == source && !port.kept)
    return printNext(fmt::format("{} runs the port. To compare it with the original, pass a copy of that to "
                                 "`hipshift verify`, and this folder after --hip.",
                                 commandWith({"run", source, "--on", "hip-emu"})));
  printNext(
      commandWith(port.kept ? Arguments{"verify", written} : Arguments{"verify", source, "--hip", written}) +
      ", with the same -I, -D and --build-arg, runs both versions and compares them.");
}

void printNextStep(const compare::ProgramResult &result, const fs::path &report) {
  if (!report.empty())
    printNextStepToReport(report);
  else if (std::ranges::count(result.judgements, compare::Verdict::Fail, &compare::Judgement::verdict) > 0)
    printNext("add `--report DIR` to see both outputs and the kernel's source side by side.");
  else if (result.verdict == compare::Verdict::Pass &&
           std::ranges::none_of(result.records, [](const record::Record &record) {
             return record.job.platform == record::Platform::Amd;
           }))
    printNext("no AMD GPU took part. To confirm on one, use `hipshift verify` with `--on "
              "cuda@ssh:HOST,hip-amd@ssh:HOST`.");
}

void printNextStep(const fs::path &record) {
  printNext(commandWith({"compare", record, "OTHER.json"}) +
            " compares this run with a record of another version.");
}

void printNextStepToReport(const fs::path &report) {
  printNext(report.empty() ? "add `--report DIR` for a page with the details and charts."
                           : "open " + (report / "index.html").string());
}

} // namespace hipshift::cli
