#pragma once

#include "lib/support/own_file.h"
#include "verify/report/result_json.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift::verify_report {

/// Throws if the report cannot be written there, or would replace a file that is not hipshift's.
ReportFolder verificationFolder(const fs::path &folder);

/// Writes report.json, junit.xml and index.html.
void writeVerificationReport(const fs::path &folder, const std::string &title,
                             const std::vector<ProgramReport> &programs);

inline constexpr std::string_view junitMark = "<!-- Made by hipshift -->\n";

// The parts, from report.json's document.
std::string formatJUnit(const nlohmann::json &report);
std::string formatVerificationPage(nlohmann::json report);

} // namespace hipshift::verify_report
