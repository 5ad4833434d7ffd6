#include "tools/hipshift/run_command.h"

#include "lib/rules/rules.h"
#include "lib/support/text.h"
#include "verify/build/bundle.h"
#include "verify/pipeline/single_run.h"
#include "verify/run/runner/runner.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift {
namespace {

int runProgram(const RunCommand &command, const ProgramEntry &program, const std::vector<Machine> &machines) {
  const Placement placement = parsePlacement(command.target, machines);
  const Project project = scanSources(command.input, rulesFor(command.input));
  Version version = versionOf(project, placement, command.execution, program, command.inputs);
  const unsigned jobs = command.input.jobs;
  if (const fs::path &folder = command.bundle; !folder.empty()) {
    prepareBundleFolder(project, folder);
    bundleVersion(version, fs::absolute(folder), jobs);
    fmt::print(stderr, "hipshift: not run. Copy {} to the GPU's machine and start `{} RECORD` there.\n",
               folder.string(), (folder / bundle::runner).string());
    return 0;
  }
  if (command.record.empty())
    version.execution.trace.runs = 0;
  else
    requireRecordPlace(command.record);
  const Record record = runAttached(version, jobs);
  if (!command.record.empty())
    writeRecord(command.record, record);
  return reportOutcome(record);
}

} // namespace

void RunCommand::describe(CLI::App &app) {
  addSourceOptions(app, input);
  addExecutionOptions(app, execution);
  configuration.describe(app, inputs);
  app.add_option("--on", target, "The target, as NAME[:CHIP][@MACHINE]: " + join(targetNames(), ", "))
      ->required();
  CLI::Option *keepsRecord = app.add_option("--record", record, "Keep the run in this file");
  app.add_option("--bundle", bundle, "Only build, into a folder that runs on another machine")
      ->excludes(keepsRecord);
}

int RunCommand::execute() const {
  const Configuration chosen = configuration.load(input.source);
  if (chosen.programs.empty())
    return runProgram(*this, {}, chosen.machines);
  if (chosen.programs.size() > 1)
    throw badInput("{} lists {} programs; choose one, as in --only {}", chosen.file.string(),
                   chosen.programs.size(), shellCommand({chosen.programs.front().name}));
  return runProgram(configuration.apply(chosen.programs.front(), *this), chosen.programs.front(),
                    chosen.machines);
}

} // namespace hipshift
