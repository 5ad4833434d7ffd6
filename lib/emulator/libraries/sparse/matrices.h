#pragma once

#include "lib/emulator/libraries/calls/work.h"

#ifdef HIPSHIFT_EMULATE_CUDA
#define DISABLE_CUSPARSE_DEPRECATED
#include <cusparse.h>
#else
#include <hipsparse/hipsparse.h>
#endif

#include <array>
#include <optional>

namespace hipshift::emulator::libraries {

template <> struct Statuses<LIB(sparseStatus_t)> {
  static constexpr std::array forReasons = {
      CONSTANT(SPARSE_STATUS_INVALID_VALUE), CONSTANT(SPARSE_STATUS_INVALID_VALUE),
      CONSTANT(SPARSE_STATUS_NOT_SUPPORTED), CONSTANT(SPARSE_STATUS_INVALID_VALUE),
      CONSTANT(SPARSE_STATUS_EXECUTION_FAILED)};
};

namespace sparse {

using Operation = LIB(sparseOperation_t);
using Format = LIB(sparseFormat_t);
inline constexpr Operation plain = CONSTANT(SPARSE_OPERATION_NON_TRANSPOSE);
inline constexpr Format byRows = CONSTANT(SPARSE_FORMAT_CSR);
inline constexpr Format byColumns = CONSTANT(SPARSE_FORMAT_CSC);
inline constexpr Format byPlaces = CONSTANT(SPARSE_FORMAT_COO);

struct Handle : Context {};
using Sparse = const Held<Handle> &;

/// An element of a sparse matrix, with indices from 0.
struct Cell {
  Index row = 0;
  Index column = 0;
  Number value{};
  /// Where it is stored.
  Index place = 0;
};
using Cells = std::vector<Cell>;

/// The older routines' description of a matrix.
struct Properties : Object {
  int type = 0;
  int base = 0;
  int fill = 0;
  int diagonal = 0;
};

struct Matrix : Object {
  Format format = byRows;
  Index rows = 0;
  Index columns = 0;
  Index count = 0;
  /// Offsets, or for coordinates the rows.
  Data major{};
  Data minor{};
  /// With no start, only the pattern counts.
  Data values{};
  int base = 0;
  int members = 1;
  LIB(sparseFillMode_t) fill = CONSTANT(SPARSE_FILL_MODE_LOWER);
  LIB(sparseDiagType_t) diagonal = CONSTANT(SPARSE_DIAG_TYPE_NON_UNIT);

  /// What hipSPARSE 4 keeps here of the first product with a vector.
  struct FirstProduct {
    Operation operation;
    int algorithm;
    bool wasSized = false;
    bool hasRun = false;
    bool isSpoilt = false;
  };
  std::optional<FirstProduct> firstProduct{};

  /// From the older routines' arguments.
  static Matrix ofRows(Index rows, Index columns, Index count, const Data &values, const int *offsets,
                       const int *indices, int base);

  /// Those of `others`, and then its own three arrays.
  [[nodiscard]] std::vector<Operand> with(std::vector<Operand> others, bool writesValues = false,
                                          bool writesPattern = false) const;
  /// In the order in which they are stored. An index outside the matrix ends the run.
  [[nodiscard]] Cells cells(Operation operation = plain, Index member = 0) const;
  /// Sorts them as the format wants, and writes them.
  void store(Cells cells) const;
  [[nodiscard]] std::pair<Index, Index> size(Operation operation) const {
    return operation == plain ? std::pair(rows, columns) : std::pair(columns, rows);
  }
};

/// A vector is one column.
struct Dense : Object {
  Index rows = 0;
  Index columns = 1;
  Index step = 0;
  bool isByRows = false;
  Data values{};
  int members = 1;
  bool isConjugated = false;

  [[nodiscard]] Dense after(Operation operation) const;
  [[nodiscard]] Dense member(Index number) const;
  [[nodiscard]] Shape shape() const {
    return isByRows ? Shape{columns, rows, step} : Shape{rows, columns, step};
  }
  [[nodiscard]] Index place(Index row, Index column) const {
    return isByRows ? row * step + column : column * step + row;
  }
  [[nodiscard]] Number get(Index row, Index column) const {
    return values.get(place(row, column)).conjugated(isConjugated);
  }
  void set(Index row, Index column, Number value) const { values.set(place(row, column), value); }
  /// With other sizes: hipSPARSE goes by the sparse matrix's, and cuSPARSE refuses any that differ.
  [[nodiscard]] Dense sized(Index wantedRows, Index wantedColumns) const;
};

/// Adds up those in one place, and leaves them in the order of rows.
void merge(Cells &cells);

/// In bytes. The routines have memory of their own, and only check that the program's is there.
inline constexpr int bufferSize = 64;

inline Operand bufferAt(const void *start) {
  require(start != nullptr);
  return scratch(start, bufferSize);
}

/// For a function whose last argument asks for a size.
void giveSize(Sparse /*handle*/, auto... arguments) {
  give(std::get<sizeof...(arguments) - 1>(std::tie(arguments...)), bufferSize);
}

} // namespace sparse
} // namespace hipshift::emulator::libraries
