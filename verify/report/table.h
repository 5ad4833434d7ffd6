#pragma once

#include "verify/compare/judgement.h"

namespace hipshift {

/// The two outputs side by side, the buffers, the measurements' ratios, and the verdict.
std::string formatJudgement(const Record &reference, const Record &candidate, const Judgement &judgement);

/// A measured value in up to four digits, without an exponent in the usual range; "-" for NaN.
std::string formatValue(double value);

} // namespace hipshift
