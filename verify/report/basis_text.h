#pragma once

#include "verify/compare/comparison.h"

namespace hipshift::verify_report {

/// What a verdict rests on, as labels with their texts. The terminal and the page show the same.
std::vector<std::pair<std::string, std::string>> describeBasis(const compare::Basis &basis);

/// "race ... in both versions", with a line for each of its accesses.
std::string describeHazard(const compare::JudgedHazard &judged);

/// The options that would accept differences which may be rounding.
std::vector<std::string> suggestedRules(const compare::Comparison &comparison);

/// All three, for the terminal.
std::string formatBasis(const compare::Comparison &comparison);

} // namespace hipshift::verify_report
