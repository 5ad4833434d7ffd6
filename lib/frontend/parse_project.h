#pragma once

#include "lib/frontend/ast_rules.h"
#include "lib/frontend/facts.h"
#include "lib/project/project.h"
#include "lib/support/progress.h"

namespace hipshift::frontend {

struct ParseOptions {
  /// The compute capability.
  int level = project::defaultLevel;
  /// Without them, only names and types are recorded.
  AstRules astRules = nullptr;
  unsigned jobs = 1;
  Progress progress = ignoreProgress;
};

/// Parses every unit, and then every header that no unit reached.
ProjectFacts parseProject(const project::Project &project, const rules::RuleSet &rules,
                          const ParseOptions &options);

} // namespace hipshift::frontend
