#pragma once

#include "verify/compare/comparison.h"

namespace hipshift::verify_report {

/// A line for each buffer and output file, and then the first divergence in full. Empty if there are none.
std::string formatBuffers(const compare::Comparison &comparison);

} // namespace hipshift::verify_report
