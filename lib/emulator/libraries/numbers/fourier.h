#pragma once

#include "lib/emulator/libraries/numbers/data.h"

#include <vector>

namespace hipshift::emulator::libraries {

/// One side of a transform.
struct Signal {
  Data data;
  /// In elements, for each dimension.
  std::vector<Index> strides;
};

/// An unscaled transform, whose last dimension is the fastest. If one side is real, the other holds only the
/// first half of that dimension and one more.
void transform(const std::vector<Index> &lengths, const Signal &from, const Signal &to, bool isForward);

} // namespace hipshift::emulator::libraries
