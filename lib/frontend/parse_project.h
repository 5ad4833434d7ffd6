#pragma once

#include "base/progress.h"
#include "lib/parse/facts.h"
#include "lib/project/project.h"

namespace hipshift {

/// Parses every unit, and then every header that no unit reached.
ProjectFacts parseProject(const Project &project, const RuleSet &rules, unsigned jobs,
                          const Progress &progress);

} // namespace hipshift
