#include "tools/hipshift/run_command.h"

#include "lib/rules/rules.h"
#include "lib/support/text.h"
#include "tools/hipshift/next_step.h"
#include "verify/build/bundle.h"
#include "verify/pipeline/single_run.h"
#include "verify/run/runner/runner.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift::cli {
namespace {

int runProgram(const RunCommand &command, const pipeline::ProgramEntry &program,
               const std::vector<run::Machine> &machines) {
  const pipeline::Placement placement = pipeline::parsePlacement(command.target, machines);
  const project::Project project = project::scanSources(command.input, project::rulesFor(command.input));
  pipeline::Version version =
      pipeline::versionOf(project, placement, command.execution, program, command.inputs);
  const unsigned jobs = command.input.jobs;
  if (const fs::path &folder = command.bundle; !folder.empty()) {
    build::prepareBundleFolder(project, folder);
    pipeline::bundleVersion(version, fs::absolute(folder), jobs);
    fmt::print(stderr, "hipshift: not run. Copy {} to the GPU's machine and start `{} RECORD` there.\n",
               folder.string(), (folder / run::bundle::runner).string());
    return 0;
  }
  if (command.record.empty()) {
    version.execution.trace.runs = 0;
    version.execution.emulation.raceChecks &= version.execution.emulation.schedules.has_value();
  } else {
    record::requireRecordPlace(command.record);
  }
  const record::Record record = pipeline::runAttached(version, jobs);
  if (!command.record.empty())
    record::writeRecord(command.record, record);
  const int status = run::reportOutcome(record);
  if (!command.record.empty() && record.notRun.empty())
    printNextStep(command.record);
  return status;
}

} // namespace

void RunCommand::describe(CLI::App &app) {
  addSourceOptions(app, input);
  addExecutionOptions(app, execution);
  configuration.describe(app, inputs);
  app.add_option("--on", target, "The target, as NAME[:CHIP][@MACHINE]: " + join(build::targetNames(), ", "))
      ->required();
  CLI::Option *keepsRecord = app.add_option("--record", record, "Keep the run in this file");
  app.add_option("--bundle", bundle, "Only build, into a folder that runs on another machine")
      ->excludes(keepsRecord);
}

int RunCommand::execute() const {
  const pipeline::Configuration chosen = configuration.load(input.source);
  if (chosen.programs.empty())
    return runProgram(*this, {}, chosen.machines);
  if (chosen.programs.size() > 1)
    throw badInput("{} lists {} programs; choose one, as in --only {}", chosen.file.string(),
                   chosen.programs.size(), shellCommand({chosen.programs.front().name}));
  return runProgram(configuration.apply(chosen.programs.front(), *this), chosen.programs.front(),
                    chosen.machines);
}

} // namespace hipshift::cli
