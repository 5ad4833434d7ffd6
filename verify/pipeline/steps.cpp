#include "verify/pipeline/steps.h"

#include "lib/frontend/declared_types.h"
#include "lib/support/text.h"
#include "verify/build/builder.h"
#include "verify/run/runner/runner.h"

#include <fmt/format.h>

namespace hipshift::pipeline {

record::Job buildJob(const project::Project &project, const build::Target &target, const fs::path &folder,
                     unsigned jobs, const ExecutionOptions &execution) {
  return completeJob(build::buildProgram(project, target, folder, jobs, execution.build), project, folder,
                     jobs, execution);
}

record::Job completeJob(record::Job job, const project::Project &project, const fs::path &folder,
                        unsigned jobs, const ExecutionOptions &execution) {
  job.arguments = execution.arguments;
  job.repeats = execution.repeats;
  job.secondsAllowed = execution.secondsAllowed;
  job.emulation = execution.emulation;
  job.warmUps = execution.warmUps;
  job.kernelTimings = execution.kernelTimes ? execution.repeats : 0;
  job.launcher = execution.launcher;
  job.trace = execution.trace;
  job.keptLinks.assign(execution.build.links.kept.begin(), execution.build.links.kept.end());
  if (job.trace.runs > 0)
    job.types = frontend::readDeclaredTypes(project, folder, jobs);
  fmt::print(stderr, "hipshift: {}: built {} with {}\n", job.target, job.program, job.compiler);
  return job;
}

record::Record notRun(const build::Target &target, const Error &error) {
  const std::vector<std::string_view> lines = splitLines(error.what());
  // One mistake gives hundreds of lines, of which the first name it and the last say which command failed.
  constexpr std::size_t first = 20;
  constexpr std::size_t last = 4;
  if (lines.size() > 2 * (first + last))
    fmt::print(stderr, "hipshift: {}\n({} more lines; `hipshift run` with `--on {}` prints them all)\n{}\n",
               join({lines.begin(), lines.begin() + first}, "\n"), lines.size() - first - last, target.name(),
               join({lines.end() - last, lines.end()}, "\n"));
  else if (lines.size() > 1)
    fmt::print(stderr, "hipshift: {}\n", error.what());
  record::Record record;
  record.job.target = target.name();
  record.job.platform = target.platform();
  record.notRun = lines.front();
  const auto cause = std::find_if(lines.begin() + 1, lines.end(), [](std::string_view line) {
    return contains(replaceAll(line, "-Werror", ""), "error");
  });
  if (cause != lines.end())
    record.notRun += fmt::format(": {}", *cause);
  return record;
}

bool hasDevice(const build::Target &target) {
  record::Job job;
  job.platform = target.platform();
  job.architecture = target.architecture();
  return run::surveyFor(job).problem.empty();
}

} // namespace hipshift::pipeline
