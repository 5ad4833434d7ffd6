#include "verify/run/runner/emulation.h"

#include "lib/emulator/protocol/chips.h"
#include "lib/emulator/protocol/protocol.h"
#include "lib/support/text.h"

#include "lib/support/cache.h"
#include "verify/trace/trace_events.h"
#include <fmt/format.h>

#include <condition_variable>
#include <fstream>
#include <thread>

namespace hipshift::run {

namespace protocol = emulator::protocol;

namespace {

/// Tells where a long run's time goes: first after a tenth of its limit or 15 s, and then ever more rarely.
void reportProgress(const std::stop_token &finished, const std::string &target, const fs::path &file,
                    double secondsAllowed) {
  const auto start = std::chrono::steady_clock::now();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  for (std::chrono::duration<double> elapsed(std::clamp(secondsAllowed / 10, 3.0, 15.0));
       !never.wait_until(lock, finished, start + elapsed, [&] { return finished.stop_requested(); });
       elapsed *= 2) {
    std::string sentence;
    std::getline(std::ifstream(file), sentence);
    fmt::print(stderr, "hipshift: {}: still running after {:.0f} s of the {:.0f} allowed{}{}\n", target,
               elapsed.count(), secondsAllowed, sentence.empty() ? "" : ": ", printable(sentence));
  }
}

} // namespace

DeviceSurvey surveyEmulated(const record::Job &job) {
  const emulator::Chip *chip = emulator::findChip(job.architecture);
  if (chip == nullptr)
    return {.driver = {}, .devices = {}, .problem = "the emulator has no chip " + job.architecture};
  const record::Device device{.name = std::string(chip->name),
                              .architecture = job.architecture,
                              .memoryBytes = chip->memoryBytes,
                              .computeUnits = chip->multiprocessors,
                              .warpWidth = static_cast<int>(chip->waveWidth),
                              .pciAddress = {}};
  return {.driver = "CPU emulator", .devices = std::vector(job.emulation.devices, device), .problem = {}};
}

EmulatedRun runEmulated(Command command, const record::Job &job, Watch watch, unsigned schedule) {
  constexpr double secondsToReport = 0.5;
  const TemporaryFolder folder;
  const fs::path verdictFile = folder.path() / "verdict";
  const fs::path observationsFile = folder.path() / "observations";
  const record::EmulationOptions &options = job.emulation;
  const protocol::Races races = watch == Watch::Nothing || !options.raceChecks ? protocol::Races::Off
                                : watch == Watch::Lines                        ? protocol::Races::Idle
                                                                               : protocol::Races::Watched;
  command.environment[protocol::chip] = job.architecture;
  command.environment[protocol::devices] = std::to_string(options.devices);
  command.environment[protocol::memoryChecks] = options.memoryChecks ? "1" : "0";
  command.environment[protocol::zeroedMemory] = options.zeroedMemory ? "1" : "0";
  command.environment[protocol::lockstep] = options.lockstep ? "1" : "0";
  command.environment[protocol::repeatable] = job.trace.runs > 0 || job.repeats > 1 ? "1" : "0";
  // The run that `hipshift run` shows prints real timings.
  if (environmentVariable(protocol::reuse).empty())
    command.environment[protocol::reuse] = job.trace.runs > 0 && !command.attached ? "1" : "0";
  command.environment[protocol::seconds] = fmt::to_string(command.secondsAllowed);
  command.environment[protocol::verdictFile] = verdictFile;
  command.environment[protocol::observationsFile] = watch == Watch::Nothing ? "" : observationsFile;
  command.environment[protocol::races] = std::to_string(static_cast<int>(races));
  command.environment[protocol::schedule] = std::to_string(schedule);
  command.environment[trace::variable::openFolders] += fmt::format(
      "{}\n{}\n", folder.path().string(), fs::absolute(cacheFolder()).lexically_normal().string());
  command.environment[protocol::progressFile] = folder.path() / "progress";
  std::jthread progress;
  if (!command.attached)
    progress = std::jthread(reportProgress, job.target, folder.path() / "progress", command.secondsAllowed);
  command.secondsAllowed += secondsToReport;
  EmulatedRun run{runProcess(command)};
  if (fs::exists(verdictFile)) {
    const std::string verdict = readFile(verdictFile);
    (verdict.starts_with(protocol::fault) ? run.fault : run.lack) = verdict.substr(verdict.find(' ') + 1);
  }
  if (fs::exists(observationsFile))
    run.observations = emulator::parseObservationLines(readFile(observationsFile));
  return run;
}

} // namespace hipshift::run
