#include "tools/hipshift/compare_command.h"

#include "tools/hipshift/next_step.h"
#include "verify/report/table.h"
#include "verify/report/verification_report.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {

void CompareCommand::describe(CLI::App &app) {
  app.add_option("A", reference, "The reference's record")->required();
  app.add_option("B", candidate, "The other record")->required();
  addJudgementOptions(app, judgement);
}

Status CompareCommand::execute() const {
  judgement.validate();
  std::vector<record::Record> records;
  for (const fs::path &file : {reference, candidate})
    records.push_back(record::readRecord(file));
  const std::string program = records.front().job.program;
  const compare::ProgramResult result =
      compare::judgeProgram(program.empty() ? reference.stem().string() : program, std::move(records),
                            judgement.results, judgement.speed);
  fmt::print("{}", verify_report::formatJudgements(result));
  if (!judgement.report.empty())
    verify_report::writeVerificationReport(judgement.report, result.name,
                                           {verify_report::ProgramReport::of(result)});
  printNextStep(result, judgement.report);
  return statusOf(result.verdict);
}

} // namespace hipshift::cli
