#pragma once

#include "verify/compare/comparison.h"

namespace hipshift::compare {

/// Holds every repeat of both records against the reference's first. Throws if a trace is corrupt.
Comparison compareRecords(const record::Record &reference, const record::Record &candidate,
                          const CompareOptions &options);

} // namespace hipshift::compare
