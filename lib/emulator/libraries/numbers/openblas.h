#pragma once

#include "lib/emulator/libraries/numbers/data.h"

#include <variant>
#include <vector>

namespace hipshift::emulator::libraries {

using FortranArgument = std::variant<char, Index, Data>;

/// Calls OpenBLAS's routine for a standard type, as "gemm" or "potrf", with Fortran's arguments. For complex
/// types a name may be followed by another, as in "syevd heevd".
void fortran(Element type, std::string_view routine, const std::vector<FortranArgument> &arguments);

/// A matrix, and 'N', 'T' or 'C' for what is done to it first.
struct Operated {
  Data data;
  Index step = 0;
  char operation = 'N';

  /// As it is stored, given its size afterwards.
  [[nodiscard]] Shape shape(Index rows, Index columns) const {
    return operation == 'N' ? Shape{rows, columns, step} : Shape{columns, rows, step};
  }
  [[nodiscard]] Number get(Index row, Index column) const {
    return operation == 'N' ? data.get(column * step + row)
                            : data.get(row * step + column).conjugated(operation == 'C');
  }
};

/// The packed product of an m by k matrix and a k by n one, of any one type. Sums of narrow floating types
/// are made in float, and those of integers exactly.
Data product(const Operated &a, const Operated &b, Index m, Index n, Index k);

/// LU in place. With no pivots, rows stay where they are. Returns the first zero pivot from 1, or 0.
/// LAPACK takes the largest sum of a complex number's parts for a pivot, and `byModulus` the largest number.
Index factorLu(const Data &a, Shape shape, const Data &pivots, bool byModulus = false);
void solveLu(char operation, const Data &a, Shape square, const Data &pivots, const Data &b, Shape sides);

} // namespace hipshift::emulator::libraries
