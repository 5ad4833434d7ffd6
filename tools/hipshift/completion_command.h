#pragma once

#include "tools/hipshift/command.h"

#include <string>

namespace hipshift::cli {

struct CompletionCommand {
  std::string shell;
  /// The program whose commands and options are completed.
  const CLI::App *program = nullptr;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
