#pragma once

#include "lib/types/source_types.h"
#include "verify/compare/data/stored_trace.h"

namespace hipshift::compare {

/// The type whose values two arrays most look like, where they first differ. `likelyDouble` settles the
/// cases that are too short to tell floats from doubles.
types::Scalar guessScalar(StoredBytes reference, StoredBytes candidate, bool likelyDouble = false);

} // namespace hipshift::compare
