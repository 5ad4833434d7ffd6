#pragma once

#include "verify/report/result_json.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift {

/// Fails early where `writeVerificationReport` would after a long job.
void requireWritableReport(const fs::path &folder);

/// Writes report.json, junit.xml and index.html.
void writeVerificationReport(const fs::path &folder, const std::string &title,
                             const std::vector<ProgramReport> &programs);

// The parts, from report.json's document.
std::string formatJUnit(const nlohmann::json &report);
std::string formatVerificationPage(nlohmann::json report);

} // namespace hipshift
