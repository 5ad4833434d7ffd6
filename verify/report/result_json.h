#pragma once

#include "verify/report/program_result.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift {

/// "pass", "fail" or "inconclusive".
std::string_view verdictName(Status verdict);

/// One element of report.json's `programs`. It holds all that the other reports show, so a stored one can
/// stand in for a run.
nlohmann::json jsonOf(const ProgramResult &result);

/// The verdict of such an element.
Status verdictOf(const nlohmann::json &program);

} // namespace hipshift
