#include "tools/hipshift/verify_command.h"

#include "lib/support/text.h"
#include "tools/hipshift/judgement_options.h"
#include "tools/hipshift/next_step.h"
#include "tools/hipshift/verification_printer.h"
#include "verify/pipeline/program_verifier.h"
#include "verify/pipeline/suite.h"
#include "verify/report/verification_report.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {
namespace {

pipeline::Suite suiteOf(const VerifyCommand &command, const pipeline::Configuration &configuration) {
  pipeline::Suite suite{.configuration = configuration, .given = command, .resume = command.resume};
  for (const pipeline::ProgramEntry &program : configuration.programs)
    suite.requests.push_back(command.configuration.apply(program, command));
  for (const auto &[option, values] : command.configuration.given)
    if (!isOneOf(option, {"SRC", "--resume", "--only", "--report", "--jobs", "--machines"}))
      suite.givenOptions.push_back(Arguments{option} + values);
  return suite;
}

} // namespace

void VerifyCommand::describe(CLI::App &app) {
  addSourceOptions(app, input);
  addExecutionOptions(app, execution);
  app.get_option("--repeat")
      ->default_str(
          fmt::format("{}, or {} when emulated", pipeline::repeatsOnGpu, pipeline::repeatsWhenEmulated));
  addJudgementOptions(app, judgement);
  configuration.describe(app, inputs);
  addTargetList(app, targets, "Targets, the reference first, as NAME[:CHIP][@MACHINE]");
  app.add_option("--hip", existingPort, "Verify this port instead of making one");
  app.add_flag("--keep-cuda", input.scan.keepsCuda, "Verify a port that keeps CUDA's names")
      ->excludes("--hip");
  app.add_option("--reference", reference, "Compare with this record instead of running the original");
  app.add_option("--keep", keep, "Keep the port and the records in this folder");
  app.add_flag("--resume", resume, "Skip the programs that passed or failed last time and have not changed")
      ->group(std::string(pipeline::configurationName));
}

Status VerifyCommand::execute() const {
  judgement.validate();
  const pipeline::Configuration chosen = configuration.load(input.source);
  VerificationPrinter printer;
  if (!chosen.programs.empty()) {
    const std::vector<verify_report::ProgramReport> reports =
        pipeline::verifySuite(suiteOf(*this, chosen), printer);
    printSuiteSummary(reports);
    printNextStepToReport(judgement.report);
    compare::Verdict worst = compare::Verdict::Pass;
    for (const verify_report::ProgramReport &report : reports)
      worst = compare::worseOf(worst, report.verdict);
    return statusOf(worst);
  }
  if (resume)
    throw badInput("--resume needs a {}, and {} has none", pipeline::configurationName,
                   input.source.string());
  const compare::ProgramResult result = pipeline::ProgramVerifier(chosen.machines, printer).verify(*this, {});
  if (!judgement.report.empty())
    verify_report::writeVerificationReport(judgement.report, result.name,
                                           {verify_report::ProgramReport::of(result)});
  printNextStep(result, judgement.report);
  return statusOf(result.verdict);
}

} // namespace hipshift::cli
