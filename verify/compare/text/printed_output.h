#pragma once

#include "verify/compare/comparison.h"

namespace hipshift::compare {

/// Throws if one of the options' patterns is malformed.
void validate(const CompareOptions &options);

/// Holds what every repeat of both records printed against the reference's first. Gives only rows and
/// measurements.
Comparison comparePrintedOutput(const record::Record &reference, const record::Record &candidate,
                                const CompareOptions &options);

} // namespace hipshift::compare
