#pragma once

#include "lib/support/own_file.h"
#include "verify/bench/results.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift::bench {

/// The checks, the headline values, the ports against their originals, and the GPUs' health.
std::string formatTable(const Results &results);

/// The contents of report.json.
nlohmann::json jsonOf(const Results &results);

/// Every value, a line for each row and column.
std::string formatValuesAsCsv(const Results &results);
std::string formatChecksAsCsv(const Results &results);

std::string formatPage(const Results &results);

/// One sentence on the whole run.
std::string summaryOf(const Results &results);

/// As in "Host to device, pinned, 256 MiB".
std::string labelOf(const Quantity &quantity);

/// The value with its share of peak, and its ratio to the baseline's; empty where the column has none.
std::string formatCell(const Results &results, const Row &row, std::size_t column);

/// Throws if the report cannot be written there, or would replace a file that is not hipshift's.
ReportFolder reportFolder(const fs::path &folder);

/// Writes report.json, results.csv, checks.csv and index.html.
void writeReport(const Results &results, const fs::path &folder);

} // namespace hipshift::bench
