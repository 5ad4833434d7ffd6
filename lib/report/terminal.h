#pragma once

#include "lib/port/port.h"

namespace hipshift {

/// Findings as a compiler prints diagnostics. Each kind's reason and mend are given once.
std::string formatFindings(const std::vector<Finding> &findings);

/// What was ported and how far it was checked.
std::string formatSummary(const Project &project, const Port &port);

} // namespace hipshift
