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
  /// Only by default, and not with an old record: a small column has its own scale, and whole numbers in
  /// floats must be equal.
  bool looksAtColumns = false;
};

} // namespace hipshift::compare
