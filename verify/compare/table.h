#pragma once

#include "verify/compare/comparison.h"

namespace hipshift {

/// The two outputs side by side, the measurements' ratios, and the verdict.
std::string formatComparison(const Record &reference, const Record &candidate, const Comparison &comparison);

} // namespace hipshift
