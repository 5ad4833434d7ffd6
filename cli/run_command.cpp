#include "cli/run_command.h"

#include "base/text.h"
#include "cli/steps.h"
#include "verify/build/bundle.h"
#include "verify/runner/runner.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift {

void RunCommand::describe(CLI::App &app) {
  input.describe(app);
  addExecutionOptions(app, execution);
  app.add_option("--on", target, "The target, as NAME or NAME:CHIP: " + join(targetNames(), ", "))
      ->required();
  CLI::Option *keepsRecord = app.add_option("--record", record, "Keep the run in this file");
  app.add_option("--bundle", bundle, "Only build, into a folder that runs on another machine")
      ->excludes(keepsRecord);
}

int RunCommand::execute() const {
  const std::unique_ptr<Target> chosen = makeTarget(target);
  const Project project = scanSources(input);
  if (!bundle.empty()) {
    prepareBundleFolder(project, bundle);
    completeBundle(project, buildJob(project, *chosen, fs::absolute(bundle), input.jobs, execution), bundle);
    fmt::print(stderr, "hipshift: not run. Copy {} to the GPU's machine and start `{} RECORD` there.\n",
               bundle.string(), (bundle / bundle::runner).string());
    return 0;
  }
  if (!record.empty())
    requireWritableFile(record);
  ExecutionOptions runs = execution;
  if (record.empty())
    runs.trace.runs = 0;
  const TemporaryFolder folder;
  const Job job = buildJob(project, *chosen, folder.path(), input.jobs, runs);
  const Record result = runJob(job, folder.path(), project.root, true);
  if (!record.empty())
    writeRecord(record, result);
  return reportOutcome(result);
}

} // namespace hipshift
