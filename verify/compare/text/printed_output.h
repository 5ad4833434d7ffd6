#pragma once

#include "verify/compare/comparison.h"

namespace hipshift {

/// Throws if one of the options' patterns is malformed.
void validate(const CompareOptions &options);

/// Holds what every repeat of both records printed against the reference's first. Gives only rows and
/// measurements.
Comparison comparePrintedOutput(const Record &reference, const Record &candidate,
                                const CompareOptions &options);

} // namespace hipshift
