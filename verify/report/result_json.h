#pragma once

#include "verify/compare/verdict/program_result.h"

#include <nlohmann/json_fwd.hpp>

namespace hipshift::verify_report {

/// One element of report.json's `programs`. It holds all that the other reports show, so a stored one can
/// stand in for a run.
struct ProgramReport {
  std::string name;
  compare::Verdict verdict = compare::Verdict::Inconclusive;
  std::string reason;
  bool resumed = false;
  std::shared_ptr<const nlohmann::json> element;

  static ProgramReport of(const compare::ProgramResult &result);
  /// For an element that an earlier verification stored.
  static ProgramReport resume(nlohmann::json element);
};

} // namespace hipshift::verify_report
