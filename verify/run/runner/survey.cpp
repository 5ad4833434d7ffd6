#include "verify/run/runner/survey.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/run/runner/emulation.h"
#include "verify/run/runner/hip_runtime.h"

#include <fmt/format.h>

namespace hipshift::run {
namespace {

DeviceSurvey surveyPlatform(const record::Job &job) {
  if (job.isEmulated())
    return surveyEmulated(job);
  return job.platform == record::Platform::Nvidia ? surveyNvidia() : surveyAmd();
}

DeviceSurvey withChipChecked(const record::Job &job, DeviceSurvey survey) {
  const std::string_view chip = split(job.architecture, ':').front();
  // A simulator may not say which chip it is.
  const auto runsJob = [&](const record::Device &device) {
    return chip.empty() || device.architecture.empty() || device.architecture == chip;
  };
  if (!survey.devices.empty() && std::ranges::none_of(survey.devices, runsJob))
    survey.problem =
        fmt::format("built for {}, and the GPU here is {}", chip, survey.devices.front().architecture);
  return survey;
}

/// The HIP runtime that the loader gives the program; empty if it needs none. Throws if it cannot be loaded.
std::string hipRuntimeOf(const fs::path &program, Command command, const fs::path &machineRocm) {
  constexpr std::string_view cure =
      "install the ROCm that it was built for, or load its module, and set ROCM_PATH";
  command.arguments = {"ldd", program};
  const ProcessResult listing = runProcess(command);
  const std::string text = listing.out + listing.err;
  std::string runtime;
  for (const std::string_view line : splitLines(text)) {
    if (contains(line, "not found"))
      throw inconclusive("the program cannot start here ({}): {}", trim(line), cure);
    if (trim(line).starts_with("libamdhip64.so") && contains(line, " => /"))
      runtime = line.substr(line.find('/'), line.rfind(" (") - line.find('/'));
  }
  // On a shared disk the program would find the runtime that it was linked with, which is only fit for
  // linking.
  const std::vector<std::string_view> searched = split(command.environment.at("LD_LIBRARY_PATH"), ':');
  const auto holdsRuntime = [&](const fs::path &folder) {
    return fs::exists(folder / fs::path(runtime).filename());
  };
  if (!runtime.empty() && !machineRocm.empty() && std::ranges::none_of(searched, holdsRuntime))
    throw inconclusive("the program needs {}, and the ROCm in {} is of another version: {}",
                       fs::path(runtime).filename().string(), machineRocm.string(), cure);
  return runtime;
}

} // namespace

DeviceSurvey surveyFor(const record::Job &job) { return withChipChecked(job, surveyPlatform(job)); }

DeviceSurvey surveyAsProgram(const record::Job &job, const ProgramStart &start) {
  DeviceSurvey own = surveyFor(job);
  const bool isAmd = job.platform == record::Platform::Amd;
  if (job.launcher.empty() && (!isAmd || !own.problem.empty()))
    return own;
  try {
    const TemporaryFolder folder;
    const fs::path question = folder.path() / "job.json";
    const fs::path answer = folder.path() / "answer.json";
    record::writeJob(question, job);
    Command command = start.surroundings;
    // Loading a runtime can take longer than a small program is allowed.
    command.secondsAllowed = std::max(command.secondsAllowed, 120.0);
    command.arguments =
        job.launcher +
        Arguments{start.runner, std::string(surveyOption), question,
                  isAmd ? hipRuntimeOf(start.program, start.surroundings, start.machineRocm) : "", answer};
    const ProcessResult result = runProcess(command);
    if (!fs::exists(answer))
      throw inconclusive("{} {}{}",
                         job.launcher.empty() ? "asked for its GPUs, the HIP runtime"
                                              : "the launcher `" + shellCommand(job.launcher) +
                                                    "` did not start a program: it",
                         result.describeEnding(),
                         result.err.empty() ? "" : ": " + std::string(splitLines(result.err).back()));
    const record::Record seen = record::readRecord(answer);
    const auto isOwn = [&](const record::Device &device) {
      return std::ranges::any_of(own.devices, [&](const record::Device &other) {
        return other.pciAddress == device.pciAddress && other.architecture == device.architecture;
      });
    };
    return {seen.driver, seen.devices, seen.notRun,
            !job.launcher.empty() && !std::ranges::all_of(seen.devices, isOwn)};
  } catch (const Error &error) {
    return {.driver = {}, .devices = {}, .problem = error.what()};
  }
}

void answerSurvey(const Arguments &arguments) {
  if (arguments.size() != 3)
    throw badInput("{} is only for the runs that hipshift starts", surveyOption);
  record::Record answer;
  answer.job = record::readJob(arguments[0]);
  DeviceSurvey survey = surveyPlatform(answer.job);
  if (!arguments[1].empty())
    survey = askHipRuntime(arguments[1], std::move(survey));
  survey = withChipChecked(answer.job, std::move(survey));
  answer.driver = survey.driver;
  answer.devices = survey.devices;
  answer.notRun = survey.problem;
  answer.runs.emplace_back();
  record::writeRecord(arguments[2], answer);
}

} // namespace hipshift::run
