#include "verify/run/runner/runner.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/rocm.h"
#include "verify/run/runner/emulation.h"

#include <fmt/chrono.h>

namespace hipshift::run {

using record::Job;
using record::Record;

namespace {

/// Beside a bundle's runner, or else in the installation. Those of another bundle may be older, and not fit.
fs::path ownFile(std::string_view inBundle, const fs::path &installed) {
  const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  return fs::exists(folder / bundle::job) ? folder / inBundle : installedPath(installed);
}

fs::path tracer() {
  fs::path found = ownFile(bundle::tracer, "lib/hipshift" / fs::path(bundle::tracer));
  if (!fs::exists(found))
    throw inconclusive("the tracer {} is missing; pass --no-trace to do without", found.string());
  return found;
}

} // namespace

JobRun::JobRun(const record::Job &job, fs::path bundleFolder, Folder workingFolder, bool attached,
               fs::path machineRocm)
    : bundleFolder_(std::move(bundleFolder)), bundleForLoader_(std::make_unique<LoaderPath>(bundleFolder_)),
      machineRocm_(std::move(machineRocm)), attached_(attached) {
  if (auto *contents = std::get_if<FolderPlan>(&workingFolder))
    copy_ = std::make_unique<WorkingCopy>(std::move(*contents));
  workingFolder_ = copy_ ? copy_->path() : std::get<fs::path>(workingFolder);
  record_.job = job;
  // A launcher may name files of the program's folder.
  if (copy_)
    copy_->refresh();
  const DeviceSurvey survey =
      surveyAsProgram(job, {bundleFolder_ / bundle::program, surroundings(), machineRocm_,
                            ownFile(bundle::runner, "bin/hipshift-runner")});
  record_ = {.job = job,
             .startedAt = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
             .driver = survey.driver,
             .devices = survey.devices,
             .notRun = survey.problem,
             .runs = {},
             .simulated = survey.simulated};
  starter_ = survey.starter;
  if (!record_.notRun.empty())
    return;
  const auto plan = [&](int count, Purpose purpose) {
    left_.insert(left_.begin(), std::max(count, 0), purpose);
  };
  plan(record_.ranOnGpu() ? job.warmUps : 0, Purpose::WarmUp);
  // An emulated run is slow and is not timed, so a traced one serves as a repeat too. Tracing every launch
  // changes how a program runs.
  const int both =
      job.isEmulated() && !attached && !job.trace.everyLaunch ? std::min(job.repeats, job.trace.runs) : 0;
  plan(both, Purpose::TracedRepeat);
  plan(job.repeats - both, Purpose::Repeat);
  plan(record_.ranOnGpu() ? job.kernelTimings : 0, Purpose::KernelTiming);
  plan(job.trace.runs - both, Purpose::Trace);
  if (job.trace.runs > 0 && !copy_)
    untouchedFiles_ = surveyFiles(workingFolder_);
}

Command JobRun::surroundings() const {
  Arguments folders = {fmt::format("{}/{}", bundleForLoader_->name(), bundle::libraries),
                       environmentVariable("LD_LIBRARY_PATH"), machineRocm_};
  std::erase(folders, "");
  return {.arguments = {},
          .folder = workingFolder_,
          .environment = {{"LD_LIBRARY_PATH", join(folders, ":")}},
          .secondsAllowed = record_.job.secondsAllowed};
}

const ProcessResult &JobRun::repeat(Command timed) {
  timed.attached = attached_ && record_.runs.empty();
  record_.runs.push_back(record_.job.isEmulated() ? runEmulated(timed, record_) : runProcess(timed));
  // Programs print their own name, and the folder that they were given differs from run to run.
  for (std::string *text : {&record_.runs.back().out, &record_.runs.back().err}) {
    *text = replaceAll(*text, (bundleFolder_ / "").string(), "./");
    if (copy_)
      *text = replaceAll(*text, (workingFolder_.parent_path() / "").string(), "./");
  }
  if (record_.runs.back().ending != Ending::Exited || !record_.fault.empty() || !record_.notRun.empty())
    left_.clear();
  return record_.runs.back();
}

void JobRun::trace(const Command &command) {
  // What stops a traced run leaves the timed ones as they are.
  Record stopped;
  stopped.job = record_.job;
  addTracedRun(record_, command, LoaderPath(tracer()).name(), untouchedFiles_, [&](const Command &traced) {
    return record_.job.isEmulated() ? runEmulated(traced, stopped) : runProcess(traced);
  });
  record_.trace->stop = stopped.fault + stopped.notRun;
  if (record_.trace->runs.back().ending != Ending::Exited || !record_.trace->stop.empty())
    left_.clear();
}

bool JobRun::step() {
  if (left_.empty())
    return false;
  const Purpose purpose = left_.back();
  left_.pop_back();
  if (copy_) {
    copy_->refresh();
    if (purpose == Purpose::TracedRepeat || purpose == Purpose::Trace)
      untouchedFiles_ = surveyFiles(workingFolder_);
  }
  Command command = surroundings();
  command.arguments =
      record_.job.launcher + starter_ + Arguments{bundleFolder_ / bundle::program} + record_.job.arguments;
  if (purpose == Purpose::Repeat)
    repeat(command);
  else if (purpose == Purpose::TracedRepeat)
    addTracedRun(record_, command, LoaderPath(tracer()).name(), untouchedFiles_,
                 [&](const Command &traced) { return repeat(traced); });
  else if (purpose == Purpose::Trace)
    trace(command);
  else if (purpose == Purpose::KernelTiming)
    addKernelTimes(record_, command, LoaderPath(tracer()).name());
  else if (runProcess(command).ending != Ending::Exited)
    std::erase(left_, purpose);
  return true;
}

Record JobRun::finish() {
  while (step()) {
  }
  return record_;
}

JobRun openBundle(const fs::path &folder, bool attached) {
  const Job job = record::readJob(folder / bundle::job);
  const LinkRules links{.kept = {job.keptLinks.begin(), job.keptLinks.end()}};
  return {job, folder, FolderPlan::ofAll(folder / bundle::workingFolder, links), attached,
          job.platform == record::Platform::Amd ? toolchain::machineHipRuntimeFolder() : fs::path()};
}

Record runJob(const Job &job, const fs::path &bundleFolder, const fs::path &workingFolder, bool attached) {
  return JobRun(job, bundleFolder, workingFolder, attached).finish();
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

} // namespace hipshift::run
