#pragma once

#include "base/parallel.h"
#include "cli/command.h"
#include "lib/project/project.h"

namespace hipshift {

/// Which sources a command works on, and how they are compiled.
struct SourceOptions {
  fs::path source;
  Arguments compilerFlags;
  unsigned jobs = availableCores();
  ScanOptions scan{};
  /// The user's rule files, which override the built-in rules.
  std::vector<fs::path> ruleFiles{};

  void describe(CLI::App &app);
};

const RuleSet &builtInRules();
/// The built-in rules with the user's on top.
RuleSet rulesFor(const SourceOptions &input);
Project scanSources(const SourceOptions &input, const RuleSet &rules = builtInRules());

} // namespace hipshift
