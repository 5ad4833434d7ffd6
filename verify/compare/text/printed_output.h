#pragma once

#include "verify/compare/comparison.h"
#include "verify/compare/evidence.h"

namespace hipshift::compare {

/// Throws if one of the options' patterns is malformed.
void validate(const CompareOptions &options);

/// Holds what every repeat of both records printed against the reference's first. Fills in the comparison's
/// output, errors and measurements.
void comparePrintedOutput(const record::Record &reference, const record::Record &candidate,
                          const Evidence &evidence, const CompareOptions &options, Comparison &comparison);

} // namespace hipshift::compare
