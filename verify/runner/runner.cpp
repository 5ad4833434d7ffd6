#include "verify/runner/runner.h"

#include "base/error.h"
#include "base/text.h"
#include "verify/runner/emulation.h"

#include <fmt/chrono.h>

namespace hipshift {

DeviceSurvey surveyFor(const Job &job) {
  if (job.isEmulated())
    return surveyEmulated(job);
  DeviceSurvey survey = job.platform == Platform::Nvidia ? surveyNvidia() : surveyAmd();
  const std::string_view chip = split(job.architecture, ':').front();
  const auto runsJob = [&](const Device &device) { return chip.empty() || device.architecture == chip; };
  if (!survey.devices.empty() && std::ranges::none_of(survey.devices, runsJob))
    survey.problem =
        fmt::format("built for {}, and the GPU here is {}", chip, survey.devices.front().architecture);
  return survey;
}

Record runJob(const Job &job, const fs::path &bundleFolder, const fs::path &workingFolder, bool attached) {
  const DeviceSurvey survey = surveyFor(job);
  Record record{.job = job,
                .startedAt = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                .driver = survey.driver,
                .devices = survey.devices,
                .notRun = survey.problem,
                .runs = {}};
  if (!record.notRun.empty())
    return record;

  Command command{.arguments = Arguments{bundleFolder / bundle::program} + job.arguments,
                  .folder = workingFolder,
                  .secondsAllowed = job.secondsAllowed};
  const std::string inherited = environmentVariable("LD_LIBRARY_PATH");
  command.environment["LD_LIBRARY_PATH"] =
      (bundleFolder / bundle::libraries).string() + (inherited.empty() ? "" : ":" + inherited);
  for (int repeat = 0; repeat < job.repeats; ++repeat) {
    command.attached = attached && repeat == 0;
    record.runs.push_back(job.isEmulated() ? runEmulated(command, record) : runProcess(command));
    if (record.runs.back().ending != Ending::Exited || !record.fault.empty() || !record.notRun.empty())
      break;
  }
  return record;
}

int reportOutcome(const Record &record) {
  if (!record.notRun.empty()) {
    fmt::print(stderr, "hipshift: {}: {}: {}\n", record.job.target,
               record.runs.empty() ? "not run" : "inconclusive", record.notRun);
    return static_cast<int>(Status::Inconclusive);
  }
  const auto failed = std::ranges::find_if_not(record.runs, &ProcessResult::succeeded);
  if (failed == record.runs.end())
    return 0;
  const std::string cause =
      record.fault.empty() ? record.job.program + " " + failed->describeEnding() : "fault: " + record.fault;
  fmt::print(stderr, "hipshift: {}: {}\n", record.job.target, cause);
  return failed->status;
}

int runnerMain(int argc, char **argv) {
  if (argc != 2 || argv[1][0] == '-')
    throw badInput("usage: {} RECORD\nRuns this bundle's program and writes the record to that file.",
                   argv[0]);
  const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  requireWritableFile(argv[1]);
  const Record record = runJob(readJob(folder / bundle::job), folder, folder / bundle::workingFolder, true);
  writeRecord(argv[1], record);
  return reportOutcome(record);
}

} // namespace hipshift
