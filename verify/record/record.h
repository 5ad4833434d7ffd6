#pragma once

#include "base/process.h"

#include <cstdint>

namespace hipshift {

/// What must be there for a program to run.
enum class Platform { Nvidia, Amd, EmulatedAmd };

struct EmulationOptions {
  int devices = 1;
  bool memoryChecks = true;
  bool lockstep = false;
};

struct Device {
  std::string name;
  /// "sm_90", "gfx942".
  std::string architecture;
  std::uint64_t memoryBytes = 0;
  int computeUnits = 0;
  int warpWidth = 0;
  std::string pciAddress;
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

  [[nodiscard]] bool isEmulated() const { return platform == Platform::EmulatedAmd; }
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
};

void writeJob(const fs::path &file, const Job &job);
Job readJob(const fs::path &file);
void writeRecord(const fs::path &file, const Record &record);
/// Refuses, by name, a file that is cut off, is not a record, or comes from a newer hipshift.
Record readRecord(const fs::path &file);

} // namespace hipshift
