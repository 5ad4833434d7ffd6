#pragma once

#include "lib/report/coverage.h"

namespace hipshift::report {

/// Findings as a compiler prints diagnostics. Each kind's reason and mend are given once.
std::string formatFindings(const std::vector<rules::Finding> &findings);

/// What was ported, how far it was checked, and what is left. It starts with `verb`, such as "Ported".
std::string formatSummary(const Coverage &coverage, std::string_view verb);

} // namespace hipshift::report
