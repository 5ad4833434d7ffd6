#include "verify/run/runner/survey.h"

#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/run/runner/emulation.h"
#include "verify/run/runner/hip_runtime.h"

#include "lib/toolchain/rocm.h"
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

/// The file in a line of the loader's listing; empty if it names none.
fs::path loadedFile(std::string_view line) {
  const std::size_t start = line.find(" => /");
  return start == std::string_view::npos ? fs::path() : line.substr(start + 4, line.rfind(" (") - start - 4);
}

struct LoadedRuntime {
  /// Empty if the program needs none.
  fs::path library;
  /// What the program must be started through, for the C library that this runtime needs.
  Arguments starter;
};

/// The HIP runtime that the loader gives the program. Throws if the program cannot be loaded.
LoadedRuntime hipRuntimeOf(const fs::path &program, Command command, const fs::path &machineRocm) {
  constexpr std::string_view cure =
      "install the ROCm that it was built for, or load its module, and set ROCM_PATH";
  const auto list = [&](const Arguments &lister) {
    command.arguments = lister + Arguments{program};
    const ProcessResult listing = runProcess(command);
    return listing.out + listing.err;
  };
  std::string listing = list({"ldd"});
  LoadedRuntime runtime;
  for (const std::string_view line : splitLines(listing))
    if (trim(line).starts_with("libamdhip64.so"))
      runtime.library = loadedFile(line);
  if (!runtime.library.empty())
    if (const fs::path starter = toolchain::starterOf(fs::canonical(runtime.library).parent_path() / "../..");
        !starter.empty()) {
      runtime.starter = {starter};
      listing = list({starter, "--list"});
    }
  for (const std::string_view line : splitLines(listing)) {
    if (contains(line, "not found") || contains(line, "error while loading"))
      throw inconclusive("the program cannot start here ({}): {}", trim(line), cure);
    if (const fs::path file = loadedFile(line);
        !file.empty() && fs::exists(fs::canonical(file).concat(".stub")))
      throw inconclusive("the program needs {}, which is too large for the set-up to fetch: {}",
                         file.filename().string(), cure);
  }
  // On a shared disk the program would find the runtime that it was linked with, which is only fit for
  // linking.
  const std::vector<std::string_view> searched = split(command.environment.at("LD_LIBRARY_PATH"), ':');
  const auto holdsRuntime = [&](const fs::path &folder) {
    return fs::exists(folder / runtime.library.filename());
  };
  if (!runtime.library.empty() && !machineRocm.empty() && std::ranges::none_of(searched, holdsRuntime))
    throw inconclusive("the program needs {}, and the ROCm in {} is of another version: {}",
                       runtime.library.filename().string(), machineRocm.string(), cure);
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
    const LoadedRuntime runtime =
        isAmd ? hipRuntimeOf(start.program, start.surroundings, start.machineRocm) : LoadedRuntime();
    command.arguments = job.launcher + runtime.starter +
                        Arguments{start.runner, std::string(surveyOption), question, runtime.library, answer};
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
            !job.launcher.empty() && !std::ranges::all_of(seen.devices, isOwn), runtime.starter};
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
