#pragma once

#include "verify/compare/verdict/program_result.h"

namespace hipshift::verify_report {

/// The two outputs side by side, the buffers, the measurements' ratios, and the verdict.
std::string formatJudgement(const record::Record &reference, const record::Record &candidate,
                            const compare::Judgement &judgement);

/// Each of the program's judgements in that form.
std::string formatJudgements(const compare::ProgramResult &result);

/// A measured value in up to four digits, without an exponent in the usual range; "-" for NaN.
std::string formatValue(double value);

} // namespace hipshift::verify_report
