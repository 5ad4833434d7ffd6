#pragma once

#include "cli/command.h"
#include "verify/compare/comparison.h"

namespace hipshift {

struct ExecutionOptions {
  Arguments arguments;
  int repeats = 1;
  double secondsAllowed = 300;
  EmulationOptions emulation{};
};

void addExecutionOptions(CLI::App &app, ExecutionOptions &execution);
void addCompareOptions(CLI::App &app, CompareOptions &options);
void addTargetList(CLI::App &app, std::vector<std::string> &targets, const std::string &help);

} // namespace hipshift
