#pragma once

#include "cli/execution_options.h"

namespace hipshift {

struct CompareCommand {
  fs::path reference;
  fs::path candidate;
  CompareOptions options;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift
