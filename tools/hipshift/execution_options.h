#pragma once

#include "cli/command.h"
#include "verify/build/build_options.h"
#include "verify/compare/comparison.h"

namespace hipshift {

struct ExecutionOptions {
  Arguments arguments;
  int repeats = 1;
  double secondsAllowed = 300;
  EmulationOptions emulation{};
  /// Whether the user has said how many devices to emulate.
  bool choseDevices = false;
  int warmUps = 0;
  /// Time each kernel too, in as many runs again as there are repeats.
  bool kernelTimes = false;
  TraceOptions trace{};
  BuildOptions build{};
};

void addExecutionOptions(CLI::App &app, ExecutionOptions &execution);
void addCompareOptions(CLI::App &app, CompareOptions &options);
void addTargetList(CLI::App &app, std::vector<std::string> &targets, const std::string &help);

} // namespace hipshift
