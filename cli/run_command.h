#pragma once

#include "cli/execution_options.h"
#include "cli/source_options.h"

namespace hipshift {

struct RunCommand {
  SourceOptions input;
  ExecutionOptions execution;
  std::string target;
  fs::path record;
  fs::path bundle;

  void describe(CLI::App &app);
  /// Returns the program's exit status.
  [[nodiscard]] int execute() const;
};

} // namespace hipshift
