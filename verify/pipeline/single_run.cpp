#include "verify/pipeline/single_run.h"

#include "verify/pipeline/steps.h"

#include <fmt/format.h>

namespace hipshift::pipeline {
namespace {

using record::Record;

Record runHere(const Version &version, unsigned jobs) {
  const TemporaryFolder folder;
  // What the build makes for a command must not land in the user's folder.
  if (!version.inputs.empty() || !version.execution.build.command.empty())
    return prepareRun(version, folder.path(), jobs, true).finish();
  const record::Job job =
      buildJob(*version.project, *version.placement.target, folder.path(), jobs, version.execution);
  return run::runJob(job, folder.path(), version.project->root, true);
}

Record runElsewhere(const Version &version, unsigned jobs) {
  Record record = runVersions({version}, jobs).front();
  if (!record.runs.empty()) {
    fmt::print("{}", record.runs.front().out);
    fmt::print(stderr, "{}", record.runs.front().err);
  }
  return record;
}

} // namespace

Record runAttached(const Version &version, unsigned jobs) {
  return version.placement.machine.isLocal() ? runHere(version, jobs) : runElsewhere(version, jobs);
}

} // namespace hipshift::pipeline
