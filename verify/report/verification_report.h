#pragma once

#include "base/files.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift {

/// Fails early where `writeVerificationReport` would after a long job.
void requireWritableReport(const fs::path &folder);

/// Writes report.json, junit.xml and index.html. `programs` is an array of what `jsonOf(ProgramResult)`
/// gives.
void writeVerificationReport(const fs::path &folder, const std::string &title,
                             const nlohmann::json &programs);

// The parts, from report.json's document.
std::string formatJUnit(const nlohmann::json &report);
std::string formatVerificationPage(nlohmann::json report);

} // namespace hipshift
