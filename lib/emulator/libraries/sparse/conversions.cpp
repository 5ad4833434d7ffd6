// Between formats, and sorting.

#include "lib/emulator/libraries/sparse/matrices.h"

#include <algorithm>
#include <numeric>

namespace hipshift::emulator::libraries::sparse {
namespace {

Cells cellsOf(const Dense &dense) {
  Cells cells;
  for (Index row = 0; row < dense.rows; ++row)
    for (Index column = 0; column < dense.columns; ++column)
      if (const Number value = dense.get(row, column); value != Number{})
        cells.push_back({row, column, value});
  return cells;
}

void toDense(Sparse handle, const Held<Matrix> &a, const Held<Dense> &held, int /*algorithm*/, void *buffer) {
  require(buffer != nullptr || (!isRocm && a->format == byPlaces));
  const Dense b = held->sized(a->rows, a->columns);
  submit(handle->stream, a->with({out("B", b.values, b.shape())}), [a = *a, b](Index) {
    const Shape shape = b.shape();
    b.values.unpack(Data::made(b.values.type, shape.rows * shape.columns), shape);
    for (const Cell &cell : a.cells())
      b.set(cell.row, cell.column, cell.value);
  });
}

void analyseDense(Sparse handle, const Held<Dense> &held, const Held<Matrix> &b, int /*algorithm*/,
                  void *buffer) {
  const Dense a = held->sized(b->rows, b->columns);
  Matrix offsets = *b;
  offsets.count = 0;
  offsets.minor.start = nullptr;
  submitAndWait(handle->stream, offsets.with({in("A", a.values, a.shape()), bufferAt(buffer)}, false, true),
                [&] {
                  const Cells cells = cellsOf(a);
                  offsets.store(cells);
                  b->count = std::ssize(cells);
                });
}

void toSparse(Sparse handle, const Held<Dense> &held, const Held<Matrix> &b, int /*algorithm*/,
              void *buffer) {
  const Dense a = held->sized(b->rows, b->columns);
  submit(handle->stream, b->with({in("A", a.values, a.shape()), bufferAt(buffer)}, true, true),
         [a, b = *b](Index) { b.store(cellsOf(a)); });
}

void countCells(Sparse handle, LIB(sparseDirection_t) direction, int m, int n,
                const Held<Properties> & /*properties*/, const Array &values, int step, const Array &counts,
                const Array &total) {
  require(m >= 0 && n >= 0 && step >= m);
  Dense a;
  std::tie(a.rows, a.columns, a.step, a.values) = std::tie(m, n, step, values);
  const bool isByRow = direction == CONSTANT(SPARSE_DIRECTION_ROW);
  const Shape lines{isByRow ? m : n};
  submitForResults(*handle, {in("A", values, a.shape()), out("the counts", counts, lines)},
                   {out("the total", total, {1})}, [=] {
                     const Cells cells = cellsOf(a);
                     counts.unpack(Data::made(counts.type, lines.rows), lines);
                     for (const Cell &cell : cells)
                       ++static_cast<int *>(counts.start)[isByRow ? cell.row : cell.column];
                     total.setWhole(0, std::ssize(cells));
                   });
}

void toColumns(Sparse handle, int m, int n, int count, const void *values, const int *offsets,
               const int *indices, void *newValues, int *newOffsets, int *newIndices, DataType type,
               LIB(sparseAction_t) action, int base, int /*algorithm*/, void *buffer) {
  const bool hasValues = action == CONSTANT(SPARSE_ACTION_NUMERIC);
  const Matrix from =
      Matrix::ofRows(m, n, count, Array(hasValues ? values : nullptr, type), offsets, indices, base);
  Matrix to =
      Matrix::ofRows(m, n, count, Array(hasValues ? newValues : nullptr, type), newOffsets, newIndices, base);
  to.format = byColumns;
  submit(handle->stream, to.with(from.with({bufferAt(buffer)}), true, true),
         [=](Index) { to.store(from.cells()); });
}

void expandOffsets(Sparse handle, const int *offsets, int count, int m, int *rows, int base) {
  require(m >= 0 && count >= 0);
  submit(handle->stream, {in("the offsets", Array(offsets), {m + 1}), out("the rows", Array(rows), {count})},
         [=](Index) {
           for (int place = 0; place < count; ++place)
             rows[place] =
                 static_cast<int>(std::upper_bound(offsets, offsets + m, place + base) - offsets) - 1 + base;
         });
}

void compressRows(Sparse handle, const int *rows, int count, int m, int *offsets, int base) {
  require(m >= 0 && count >= 0);
  submit(handle->stream, {in("the rows", Array(rows), {count}), out("the offsets", Array(offsets), {m + 1})},
         [=](Index) {
           for (int row = 0; row <= m; ++row)
             offsets[row] = static_cast<int>(std::lower_bound(rows, rows + count, row + base) - rows) + base;
         });
}

void numberInOrder(Sparse handle, int count, int *order) {
  require(count >= 0);
  submit(handle->stream, {out("the permutation", Array(order), {count})},
         [=](Index) { std::iota(order, order + count, 0); });
}

/// `order` is shuffled along with the indices.
void sortPattern(Sparse handle, Matrix matrix, int *order, void *buffer) {
  matrix.values = Array(order);
  submit(handle->stream, matrix.with({bufferAt(buffer)}, true, true),
         [=](Index) { matrix.store(matrix.cells()); });
}

void sortRows(Sparse handle, int m, int n, int count, const Held<Properties> &properties, const int *offsets,
              int *indices, int *order, void *buffer) {
  sortPattern(handle, Matrix::ofRows(m, n, count, {}, offsets, indices, properties->base), order, buffer);
}

void sortColumns(Sparse handle, int m, int n, auto... rest) { sortRows(handle, n, m, rest...); }

template <bool isByRow>
void sortPlaces(Sparse handle, int m, int n, int count, int *rows, int *columns, int *order, void *buffer) {
  // The indices may count from 0 or from 1.
  Matrix matrix = isByRow ? Matrix::ofRows(m + 1, n + 1, count, {}, rows, columns, 0)
                          : Matrix::ofRows(n + 1, m + 1, count, {}, columns, rows, 0);
  matrix.format = byPlaces;
  sortPattern(handle, matrix, order, buffer);
}

} // namespace

// clang-format off
EXPORT(sparseSparseToDense_bufferSize, giveSize)
EXPORT(sparseSparseToDense, toDense)
EXPORT(sparseDenseToSparse_bufferSize, giveSize)
EXPORT(sparseDenseToSparse_analysis, analyseDense)
EXPORT(sparseDenseToSparse_convert, toSparse)
FOR_ALL(EXPORT, sparse, nnz, countCells)
EXPORT(sparseCsr2cscEx2_bufferSize, giveSize)
EXPORT(sparseCsr2cscEx2, toColumns)
EXPORT(sparseXcsr2coo, expandOffsets)
EXPORT(sparseXcoo2csr, compressRows)
EXPORT(sparseCreateIdentityPermutation, numberInOrder)
EXPORT(sparseXcsrsort_bufferSizeExt, giveSize) EXPORT(sparseXcsrsort, sortRows)
EXPORT(sparseXcscsort_bufferSizeExt, giveSize) EXPORT(sparseXcscsort, sortColumns)
EXPORT(sparseXcoosort_bufferSizeExt, giveSize)
EXPORT(sparseXcoosortByRow, sortPlaces<true>) EXPORT(sparseXcoosortByColumn, sortPlaces<false>)
// clang-format on

} // namespace hipshift::emulator::libraries::sparse
