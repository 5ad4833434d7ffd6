#pragma once

#include "tools/hipshift/command.h"

namespace hipshift::cli {

/// Runs a command, such as a port's own make, with hipshift's ROCm; or prints the variables that do so.
struct EnvCommand {
  Arguments words{};

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
