#pragma once

#include "cli/execution_options.h"
#include "cli/source_options.h"

namespace hipshift {

struct VerifyCommand {
  SourceOptions input;
  ExecutionOptions execution{.arguments = {}, .repeats = 3};
  CompareOptions options;
  std::vector<std::string> targets;
  fs::path existingPort;
  fs::path reference;
  fs::path keep;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift
