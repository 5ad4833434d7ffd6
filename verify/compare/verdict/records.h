#pragma once

#include "verify/compare/comparison.h"

namespace hipshift {

/// Holds every repeat of both records against the reference's first. Throws if a trace is corrupt.
Comparison compareRecords(const Record &reference, const Record &candidate, const CompareOptions &options);

} // namespace hipshift
