#include "verify/run/runner/emulation.h"

#include "lib/emulator/protocol/chips.h"
#include "lib/emulator/protocol/protocol.h"
#include "lib/support/text.h"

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

ProcessResult runEmulated(Command command, record::Record &record) {
  constexpr double secondsToReport = 0.5;
  const TemporaryFolder folder;
  const fs::path verdictFile = folder.path() / "verdict";
  const record::EmulationOptions &options = record.job.emulation;
  command.environment[protocol::chip] = record.job.architecture;
  command.environment[protocol::devices] = std::to_string(options.devices);
  command.environment[protocol::memoryChecks] = options.memoryChecks ? "1" : "0";
  command.environment[protocol::lockstep] = options.lockstep ? "1" : "0";
  command.environment[protocol::repeatable] = record.job.trace.runs > 0 || record.job.repeats > 1 ? "1" : "0";
  command.environment[protocol::seconds] = fmt::to_string(command.secondsAllowed);
  command.environment[protocol::verdictFile] = verdictFile;
  command.secondsAllowed += secondsToReport;
  ProcessResult result = runProcess(command);
  if (fs::exists(verdictFile)) {
    const std::string verdict = readFile(verdictFile);
    (verdict.starts_with(protocol::fault) ? record.fault : record.notRun) =
        verdict.substr(verdict.find(' ') + 1);
  }
  return result;
}

} // namespace hipshift::run
