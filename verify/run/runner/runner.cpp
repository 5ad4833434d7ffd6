#include "verify/run/runner/runner.h"

#include "lib/emulator/protocol/protocol.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/rocm.h"
#include "verify/run/runner/emulation.h"

#include "lib/support/paths.h"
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

fs::path preloadedFile(std::string_view library) {
  fs::path found = ownFile(library, "lib/hipshift" / fs::path(library));
  if (!fs::exists(found))
    throw inconclusive("{} is missing; pass --no-trace to do without", found.string());
  return found;
}

/// The user may have sent hipshift's own output into the folder.
bool isOwnOutput(const fs::path &file) {
  std::error_code unlike;
  return fs::equivalent(file, "/dev/stdout", unlike) || fs::equivalent(file, "/dev/stderr", unlike);
}

bool isHidden(const fs::path &path) {
  return std::ranges::any_of(
      path, [](const fs::path &part) { return part.native().starts_with('.') && part != ".."; });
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
             .simulated = survey.simulated,
             .hasEvidence = true};
  starter_ = survey.starter;
  if (record_.notRun.empty() && fs::exists(bundleFolder_ / bundle::preparation))
    record_.notRun = prepare();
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
  for (const Purpose experiment : {Purpose::OtherClocks, Purpose::OtherDevice})
    plan(job.trace.runs > 0 && job.trace.experiments ? 1 : 0, experiment);
  plan(job.isEmulated() && job.emulation.raceChecks ? job.emulation.schedules.value_or(1) : 0,
       Purpose::OtherSchedule);
  if (job.trace.runs > 0 && !copy_)
    untouchedFiles_ = surveyFiles(workingFolder_);
}

std::string JobRun::prepare() {
  constexpr double secondsForABuild = 6 * 3600;
  Command command = surroundings();
  command.arguments = Arguments{bundleFolder_ / bundle::preparation} + record_.job.arguments;
  command.secondsAllowed = secondsForABuild;
  const ProcessResult result = runProcess(command);
  if (!result.succeeded()) {
    fmt::print(stderr, "{}{}", result.out, result.err);
    return fmt::format("its build {}: {}", result.describeEnding(),
                       result.err.empty() ? "" : splitLines(result.err).back());
  }
  if (copy_)
    copy_->keepAsItIs({.kept = {record_.job.keptLinks.begin(), record_.job.keptLinks.end()}});
  return {};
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

bool JobRun::isNeeded(Purpose purpose) const {
  const std::optional<emulator::Observations> &seen = record_.observations;
  if (purpose == Purpose::OtherClocks)
    return !summary_ || summary_->readClock || (seen && seen->readClock);
  if (purpose == Purpose::OtherDevice)
    return !summary_ || summary_->askedAboutDevice;
  return purpose != Purpose::OtherSchedule || record_.job.emulation.schedules || (seen && seen->handedOver);
}

EmulatedRun JobRun::launch(Command command, Purpose purpose, const std::optional<Overlay> &overlay) {
  const Job &job = record_.job;
  const bool isOtherSchedule = purpose == Purpose::OtherSchedule;
  const Watch watch = job.trace.runs == 0 && !job.emulation.raceChecks ? Watch::Nothing
                      : command.attached && job.trace.runs > 0         ? Watch::Lines
                      : isOtherSchedule || !record_.observations       ? Watch::Everything
                                                                       : Watch::Lines;
  // The order of lanes decides a race, so all runs keep the order in which it was seen.
  if (record_.observations && std::ranges::count(record_.observations->hazards, emulator::Hazard::Kind::Race,
                                                 &emulator::Hazard::kind) > 0)
    command.environment[emulator::protocol::simd] =
        std::to_string(static_cast<int>(emulator::protocol::Simd::Never));
  EmulatedRun made = job.isEmulated() ? runEmulated(command, job, watch, isOtherSchedule ? ++schedules_ : 0)
                                      : EmulatedRun{runProcess(command)};
  if (isOtherSchedule && record_.observations)
    for (const emulator::Hazard &hazard : made.observations.hazards)
      record_.observations->add(hazard);
  else if (job.isEmulated() && watch == Watch::Everything)
    record_.observations = made.observations;
  if (overlay)
    overlay->addRankOutput(made.result);
  // Programs print their own name, and the folder that they were given differs from run to run.
  for (std::string *text : {&made.result.out, &made.result.err}) {
    *text = replaceAll(*text, (bundleFolder_ / "").string(), "./");
    if (copy_)
      *text = replaceAll(*text, (workingFolder_.parent_path() / "").string(), "./");
  }
  return made;
}

std::map<std::string, fs::path> JobRun::writtenFiles(const Overlay &overlay) const {
  std::map<std::string, fs::path> files;
  for (const auto &[path, state] : surveyFiles(copy_ ? workingFolder_.parent_path() : workingFolder_))
    if (const auto old = untouchedFiles_.find(path); (old == untouchedFiles_.end() || old->second != state) &&
                                                     path != record_.trace->path && !isOwnOutput(path))
      files[path.lexically_relative(workingFolder_)] = path;
  const fs::path folder = fs::canonical(workingFolder_);
  for (const auto &[meant, stored] : overlay.files()) {
    const fs::path name = liesIn(meant, folder) ? meant.lexically_relative(folder) : meant;
    // The user may name a file in a hidden folder.
    const auto namesIt = [&](const std::string &argument) {
      return contains(argument, meant.parent_path().native());
    };
    if (!isHidden(name) || std::ranges::any_of(record_.job.arguments, namesIt))
      files[name] = stored;
  }
  return files;
}

void JobRun::run(Purpose purpose) {
  using Change = record::Experiment::Change;
  const Job &job = record_.job;
  const bool isRepeat = purpose == Purpose::Repeat || purpose == Purpose::TracedRepeat;
  const bool isExtra = purpose >= Purpose::OtherClocks;
  const bool isTraced =
      purpose == Purpose::TracedRepeat || (purpose >= Purpose::Trace && purpose != Purpose::OtherSchedule);
  if (copy_) {
    copy_->refresh();
    if (isTraced)
      untouchedFiles_ = surveyFiles(workingFolder_);
  }
  Command command = surroundings();
  command.arguments = job.launcher + starter_ + Arguments{bundleFolder_ / bundle::program} + job.arguments;
  command.environment[trace::variable::program] = bundleFolder_ / bundle::program;
  command.attached = attached_ && isRepeat && record_.runs.empty();
  command.replaysInput = !command.attached || job.repeats > 1 || job.trace.runs > 0 || job.warmUps > 0;
  if (fs::exists(bundleFolder_ / bundle::input))
    command.input = bundleFolder_ / bundle::input;
  // A changed run may never end, and is not worth a long wait.
  if (isExtra)
    command.secondsAllowed = std::min(command.secondsAllowed, 4 * record_.runs.front().seconds + 20);

  // What `hipshift run` shows is the user's own run, and writes where the user means it to.
  std::optional<LoaderPath> overlayLibrary;
  std::optional<Overlay> overlay;
  if (job.trace.runs > 0 && (!attached_ || purpose >= Purpose::Trace))
    overlay.emplace(command, overlayLibrary.emplace(preloadedFile(bundle::overlay)).name(),
                    copy_ ? workingFolder_.parent_path() : fs::path(), !job.launcher.empty());
  std::optional<LoaderPath> tracer;
  if (isTraced || purpose == Purpose::KernelTiming)
    tracer.emplace(preloadedFile(bundle::tracer));
  if (purpose == Purpose::KernelTiming)
    return addKernelTimes(record_, command, tracer->name());
  std::optional<TracedRun> traced;
  if (isTraced)
    traced.emplace(record_, command, tracer->name(),
                   isExtra ? std::optional(purpose == Purpose::OtherClocks ? Change::Clocks : Change::Device)
                           : std::nullopt);
  if (purpose == Purpose::OtherDevice)
    command.environment[trace::variable::otherDevice] = std::to_string(
        static_cast<int>(summary_ && summary_->launches == 0 ? trace::OtherDevice::OtherFeatures
                                                             : trace::OtherDevice::OtherFigures));

  const EmulatedRun made = launch(command, purpose, overlay);
  if (isRepeat) {
    record_.runs.push_back(made.result);
    record_.fault = made.fault;
    record_.notRun = made.lack;
  } else if (purpose == Purpose::Trace) {
    // What stops a traced run leaves the timed ones as they are.
    record_.trace->stop = made.fault + made.lack;
  }
  if (traced) {
    const std::optional<trace::Summary> summary = traced->finish(made.result, writtenFiles(*overlay));
    summary_ = summary_ ? summary_ : summary;
  }
  if (isExtra || (made.result.ending == Ending::Exited && made.fault.empty() && made.lack.empty()))
    return;
  if (purpose == Purpose::WarmUp)
    std::erase(left_, purpose);
  else
    left_.clear();
}

bool JobRun::step() {
  while (!left_.empty() && !isNeeded(left_.back()))
    left_.pop_back();
  if (left_.empty())
    return false;
  const Purpose purpose = left_.back();
  left_.pop_back();
  const bool isFirst = record_.runs.empty();
  run(purpose);
  constexpr double secondsWorthTelling = 10;
  if (const double seconds = isFirst && !record_.runs.empty() ? record_.runs.front().seconds : 0;
      seconds > secondsWorthTelling)
    if (const std::size_t left =
            std::ranges::count_if(left_, [this](Purpose next) { return isNeeded(next); }))
      fmt::print(stderr, "hipshift: {}: a run took {:.0f} s; {} to go, in about {:.0f} s\n",
                 record_.job.target, seconds, counted(left, "run"), seconds * static_cast<double>(left));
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
  if (record.observations)
    for (const emulator::Hazard &hazard : record.observations->hazards)
      fmt::print(stderr, "hipshift: {}: warning: {}\n", record.job.target, hazard.describe());
  const auto failed = std::ranges::find_if_not(record.runs, &ProcessResult::succeeded);
  if (failed == record.runs.end())
    return 0;
  const std::string cause =
      record.fault.empty() ? record.job.program + " " + failed->describeEnding() : "fault: " + record.fault;
  fmt::print(stderr, "hipshift: {}: {}\n", record.job.target, cause);
  return failed->status;
}

} // namespace hipshift::run
