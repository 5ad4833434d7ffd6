#pragma once

#include "lib/report/coverage.h"
#include "lib/support/own_file.h"

#include <nlohmann/json_fwd.hpp>

// docs/reports.md describes the formats.
namespace hipshift::report {

nlohmann::json coverageJson(const Coverage &coverage);

/// The findings as a SARIF 2.1.0 log.
nlohmann::json sarifLog(const Coverage &coverage);

/// Throws if the report cannot be written there, or would replace a file that is not hipshift's.
ReportFolder coverageFolder(const fs::path &folder);

/// Writes report.json, report.sarif and index.html.
void writeReportFiles(const Coverage &coverage, const fs::path &folder);

} // namespace hipshift::report
