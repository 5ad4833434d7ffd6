#include "verify/run/runner/emulation.h"

#include "lib/emulator/protocol/chips.h"
#include "lib/emulator/protocol/protocol.h"
#include "lib/support/text.h"

#include "lib/support/cache.h"
#include "verify/trace/trace_events.h"
#include <fmt/format.h>

namespace hipshift::run {

namespace protocol = emulator::protocol;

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
  command.environment[protocol::seconds] = fmt::to_string(command.secondsAllowed);
  command.environment[protocol::verdictFile] = verdictFile;
  command.environment[protocol::observationsFile] = watch == Watch::Nothing ? "" : observationsFile;
  command.environment[protocol::races] = std::to_string(static_cast<int>(races));
  command.environment[protocol::schedule] = std::to_string(schedule);
  command.environment[trace::variable::openFolders] += fmt::format(
      "{}\n{}\n", folder.path().string(), fs::absolute(cacheFolder()).lexically_normal().string());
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
