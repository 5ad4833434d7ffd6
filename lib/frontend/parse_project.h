#pragma once

#include "lib/frontend/facts.h"
#include "lib/project/project.h"
#include "lib/support/progress.h"

namespace hipshift::frontend {

/// Parses every unit, and then every header that no unit reached.
ProjectFacts parseProject(const project::Project &project, const rules::RuleSet &rules, unsigned jobs,
                          const Progress &progress);

} // namespace hipshift::frontend
