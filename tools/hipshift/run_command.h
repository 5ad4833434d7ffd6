#pragma once

#include "tools/hipshift/configuration_options.h"

namespace hipshift::cli {

struct RunCommand {
  project::SourceOptions input;
  pipeline::ExecutionOptions execution;
  ConfigurationOptions configuration;
  std::vector<fs::path> inputs;
  std::string target;
  fs::path record;
  fs::path bundle;

  void describe(CLI::App &app);
  /// Returns the program's exit status.
  [[nodiscard]] int execute() const;
};

} // namespace hipshift::cli
