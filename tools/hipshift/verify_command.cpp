#include "tools/hipshift/verify_command.h"

#include "lib/support/text.h"
#include "tools/hipshift/judgement_options.h"
#include "tools/hipshift/verification_printer.h"
#include "verify/pipeline/program_verifier.h"
#include "verify/pipeline/suite.h"
#include "verify/report/verification_report.h"

#include <CLI/CLI.hpp>

namespace hipshift {
namespace {

Suite suiteOf(const VerifyCommand &command, const Configuration &configuration) {
  Suite suite{.configuration = configuration, .given = command, .resume = command.resume};
  for (const ProgramEntry &program : configuration.programs)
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
      ->default_str(fmt::format("{}, or {} when emulated", repeatsOnGpu, repeatsWhenEmulated));
  addJudgementOptions(app, judgement);
  configuration.describe(app, inputs);
  addTargetList(app, targets, "Targets, the reference first, as NAME[:CHIP][@MACHINE]");
  app.add_option("--hip", existingPort, "Verify this port instead of making one");
  app.add_option("--reference", reference, "Compare with this record instead of running the original");
  app.add_option("--keep", keep, "Keep the port and the records in this folder");
  app.add_flag("--resume", resume, "Skip the programs that passed or failed last time and have not changed")
      ->group(std::string(configurationName));
}

Status VerifyCommand::execute() const {
  judgement.validate();
  const Configuration chosen = configuration.load(input.source);
  VerificationPrinter printer;
  if (!chosen.programs.empty()) {
    const std::vector<ProgramReport> reports = verifySuite(suiteOf(*this, chosen), printer);
    printSuiteSummary(reports);
    Verdict worst = Verdict::Pass;
    for (const ProgramReport &report : reports)
      worst = worseOf(worst, report.verdict);
    return statusOf(worst);
  }
  if (resume)
    throw badInput("--resume needs a {}, and {} has none", configurationName, input.source.string());
  const ProgramResult result = ProgramVerifier(chosen.machines, printer).verify(*this, {});
  if (!judgement.report.empty())
    writeVerificationReport(judgement.report, result.name, {ProgramReport::of(result)});
  return statusOf(result.verdict);
}

} // namespace hipshift
