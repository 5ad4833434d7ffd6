#pragma once

#include "lib/support/process.h"
#include "lib/types/source_types.h"
#include "verify/record/readings.h"

#include "lib/emulator/protocol/observations.h"
#include <cstdint>
#include <memory>

namespace hipshift::record {

/// What must be there for a program to run.
enum class Platform { Nvidia, Amd, EmulatedAmd, EmulatedNvidia };

inline bool isEmulated(Platform platform) {
  return platform == Platform::EmulatedAmd || platform == Platform::EmulatedNvidia;
}
inline bool isNvidia(Platform platform) {
  return platform == Platform::Nvidia || platform == Platform::EmulatedNvidia;
}

struct EmulationOptions {
  int devices = 1;
  bool memoryChecks = true;
  bool lockstep = false;
  bool raceChecks = true;
  /// How many more runs look for races, each in another order of blocks and wavefronts. Unset, there is one
  /// if threads hand data over through locks or flags.
  std::optional<int> schedules{};
  /// For a program that counts on fresh allocations being zero.
  bool zeroedMemory = false;
};

/// The runs that record buffers and output files. They come after the timed ones.
struct TraceOptions {
  /// 0 turns tracing off. It takes two to see what varies by itself.
  int runs = 2;
  /// Also record what each launch leaves in the buffers that it may write.
  bool everyLaunch = false;
  /// The size of the trace at which recording stops.
  std::uint64_t bytesAllowed = std::uint64_t{8} << 30;
  /// Also run with other clocks and another device's description, as a reference must.
  bool experiments = true;
};

struct Device {
  std::string name;
  /// "sm_90", "gfx942".
  std::string architecture;
  std::uint64_t memoryBytes = 0;
  int computeUnits = 0;
  int warpWidth = 0;
  std::string pciAddress;
  DeviceReadings readings{};
};

/// A built program and how to run it: the contents of a bundle's bundle.json, and the head of a record.
struct Job {
  std::string program;
  std::string target;
  Platform platform = Platform::Nvidia;
  /// The chip that the program was compiled for; empty when it runs on any of the platform's.
  std::string architecture;
  std::string sourcesHash;
  std::string compiler;
  std::vector<std::string> buildCommands;
  Arguments arguments;
  int repeats = 1;
  double secondsAllowed = 0;
  EmulationOptions emulation{};
  /// Runs before the timed ones that are not recorded. An emulated job has none.
  int warmUps = 0;
  /// Runs after the timed ones that time each kernel. An emulated job has none.
  int kernelTimings = 0;
  TraceOptions trace{.runs = 0};
  types::SourceTypes types{};
  /// Links in the working folder that may lead out of its copies.
  std::vector<std::string> keptLinks{};
  /// The command that the program is started through, such as numactl or a simulator.
  Arguments launcher{};

  [[nodiscard]] bool isEmulated() const { return record::isEmulated(platform); }
};

struct KernelTime {
  /// Demangled, without parameters.
  std::string name;
  std::uint64_t launches = 0;
  /// The total of its launches, for each timing run.
  std::vector<double> seconds;
};

/// A run with the tracer. Its clocks are steady, unless the record is from before there were experiments.
struct TracedOutcome : ProcessResult {
  /// Set only by `readRecord`, which then leaves `out` empty: it is that of the record's first run.
  bool printedAsFirst = false;
};

/// A traced run in which one thing was changed, to see what follows from it.
struct Experiment {
  enum class Change { Clocks, Device };

  Change change = Change::Clocks;
  TracedOutcome outcome{};
};

/// The file of buffers and output files that belongs to a record.
struct TraceFile {
  fs::path path{};
  std::uint64_t bytes = 0;
  /// Also stands at the start of the file, which ties the two together.
  std::string identity{};
  /// The file has these runs, and then those of the experiments.
  std::vector<TracedOutcome> runs{};
  std::vector<Experiment> experiments{};
  /// Why the last of the runs was stopped by an emulator, if it was.
  std::string stop{};
  /// Holds the file of a record that has not been written.
  std::shared_ptr<TemporaryFolder> owner{};
};

struct Record {
  Job job;
  /// In UTC, as ISO 8601.
  std::string startedAt;
  std::string driver;
  std::vector<Device> devices;
  /// Why the program was not run, or not to its end; empty if it was.
  std::string notRun;
  std::vector<ProcessResult> runs;
  /// The fault at which an emulator stopped the last run, if any.
  std::string fault{};
  /// Where it ran.
  std::string machine{};
  /// Records whose runs took turns on one device share this; otherwise it is empty.
  std::string session{};
  std::vector<KernelTime> kernels{};
  std::optional<TraceFile> trace{};
  /// The launcher showed the program other devices than the machine has.
  bool simulated = false;
  /// False in an older record, which knows nothing of experiments, inputs and the kernels that never ran.
  bool hasEvidence = false;
  std::optional<emulator::Observations> observations{};

  [[nodiscard]] std::string_view outputOf(const TracedOutcome &run) const {
    return run.printedAsFirst ? runs.front().out : run.out;
  }
  /// Only then do its times say something of a GPU.
  [[nodiscard]] bool ranOnGpu() const { return !job.isEmulated() && !simulated; }
};

void writeJob(const fs::path &file, const Job &job);
Job readJob(const fs::path &file);
/// Throws, as before a long job, if `writeRecord` cannot write there or would replace what is no record or
/// trace.
void requireRecordPlace(const fs::path &file);
/// A record's trace is written beside it, as FILE.trace.
void writeRecord(const fs::path &file, const Record &record);
/// Refuses, by name, a file that is cut off, is not a record, comes from a newer hipshift, or has lost its
/// trace.
Record readRecord(const fs::path &file);

} // namespace hipshift::record
