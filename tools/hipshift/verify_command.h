#pragma once

#include "cli/configuration_options.h"
#include "cli/judgement_options.h"

namespace hipshift {

struct VerifyCommand {
  SourceOptions input;
  /// With no number of repeats, each target gets what suits it.
  ExecutionOptions execution{.arguments = {}, .repeats = 0, .warmUps = 1};
  JudgementOptions judgement;
  ConfigurationOptions configuration;
  std::vector<std::string> targets;
  fs::path existingPort;
  fs::path reference;
  fs::path keep;
  bool resume = false;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift
