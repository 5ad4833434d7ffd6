#pragma once

#include "tools/hipshift/command.h"
#include "verify/compare/comparison.h"
#include "verify/pipeline/execution.h"

namespace hipshift::cli {

/// --build and --build-arg.
void addBuildChoice(CLI::App &app, build::BuildOptions &build);
void addExecutionOptions(CLI::App &app, pipeline::ExecutionOptions &execution);
void addCompareOptions(CLI::App &app, compare::CompareOptions &options);
void addTargetList(CLI::App &app, std::vector<std::string> &targets, const std::string &help);

} // namespace hipshift::cli
