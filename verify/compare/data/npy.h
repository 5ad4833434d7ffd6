#pragma once

#include "lib/types/source_types.h"
#include "verify/compare/data/stored_trace.h"

namespace hipshift::compare {

/// What the header of one of NumPy's .npy files says.
struct NpyArray {
  std::uint64_t dataOffset = 0;
  /// As it is written, such as "<f4".
  std::string type{};
  /// Empty for structures, strings and big-endian numbers.
  types::Layout element{};
  std::vector<std::uint64_t> shape{};
  bool isColumnMajor = false;

  /// "<f4 of shape (2, 3)".
  [[nodiscard]] std::string describe() const;
  /// "[1, 2]" for the element that is stored at `index`.
  [[nodiscard]] std::string placeOf(std::uint64_t index) const;
};

/// Nothing unless the bytes start with such a header.
std::optional<NpyArray> readNpyHeader(StoredBytes bytes);

} // namespace hipshift::compare
