#pragma once

#include "lib/project/project.h"
#include "lib/support/parallel.h"

namespace hipshift::project {

/// Which sources a command works on, and how they are compiled.
struct SourceOptions {
  fs::path source;
  Arguments compilerFlags;
  unsigned jobs = availableCores();
  ScanOptions scan{};
  /// The user's rule files, which override the built-in rules.
  std::vector<fs::path> ruleFiles{};
};

/// The built-in rules with the user's on top, for the machine's ROCm or else the newest.
rules::RuleSet rulesFor(const SourceOptions &input);

Project scanSources(const SourceOptions &input, const rules::RuleSet &rules);
/// With the built-in rules.
Project scanSources(const SourceOptions &input);

} // namespace hipshift::project
