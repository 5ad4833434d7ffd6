#pragma once

#include "verify/compare/stored_trace.h"
#include "verify/record/source_types.h"

namespace hipshift {

/// The elements of a parameter as a kernel's signature spells it, such as "float const*". Empty unless they
/// are scalars or vectors of them.
Layout layoutBehind(std::string_view pointerType);

/// The type whose values two arrays most look like, where they first differ. `likelyDouble` settles the
/// cases that are too short to tell floats from doubles.
Scalar guessScalar(StoredBytes reference, StoredBytes candidate, bool likelyDouble = false);

} // namespace hipshift
