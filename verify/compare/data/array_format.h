#pragma once

#include "verify/compare/tolerance.h"

namespace hipshift::compare {

struct ArrayFormat {
  const types::Layout *element = nullptr;
  /// How far into an element the first byte lies.
  std::uint64_t phase = 0;
  Tolerance tolerance{};
  /// Only what was set for this very array.
  Tolerance forIntegers{};
  /// Whether a column of small values gets its own tolerance, and whole numbers in floats must be equal. It
  /// is off if the user has set a tolerance, and for an old record.
  bool looksAtColumns = false;
};

} // namespace hipshift::compare
