#include "cli/run_command.h"

#include "base/text.h"
#include "cli/placement.h"
#include "cli/steps.h"
#include "lib/rules/rules.h"
#include "verify/build/bundle.h"
#include "verify/runner/runner.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift {
namespace {

/// Runs in the program's own folder, unless inputs have to be put beside it.
Record runHere(const Version &version, unsigned jobs) {
  const TemporaryFolder folder;
  if (!version.inputs.empty())
    return prepareRun(version, folder.path(), jobs, true).finish();
  const Job job =
      buildJob(*version.project, *version.placement.target, folder.path(), jobs, version.execution);
  return runJob(job, folder.path(), version.project->root, true);
}

Record runElsewhere(const Version &version, unsigned jobs) {
  Record record = runVersions({version}, jobs).front();
  if (!record.runs.empty()) {
    fmt::print("{}", record.runs.front().out);
    fmt::print(stderr, "{}", record.runs.front().err);
  }
  return record;
}

int runProgram(const RunCommand &command, const ProgramEntry &program, const std::vector<Machine> &machines) {
  const Placement placement = parsePlacement(command.target, machines);
  const Project project = scanSources(command.input, rulesFor(command.input));
  Version version = versionOf(project, placement, command.execution, program, command.configuration.inputs);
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
    requireWritableFile(command.record);
  const Record record = placement.machine.isLocal() ? runHere(version, jobs) : runElsewhere(version, jobs);
  if (!command.record.empty())
    writeRecord(command.record, record);
  return reportOutcome(record);
}

} // namespace

void RunCommand::describe(CLI::App &app) {
  input.describe(app);
  addExecutionOptions(app, execution);
  configuration.describe(app);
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
