// Triangular solves, and the incomplete factorisations that they are used with.

#include "lib/emulator/libraries/sparse/matrices.h"

#include <algorithm>
#include <ranges>

namespace hipshift::emulator::libraries::sparse {
namespace {

struct Solve : Object {
  /// That of the analysis, which must last until the solve.
  void *buffer = nullptr;
};

void analyse(Sparse /*handle*/, auto... arguments) {
  const auto all = std::tie(arguments...);
  constexpr std::size_t last = sizeof...(arguments) - 1;
  Held<Solve>(std::get<last - 1>(all))->buffer = bufferAt(std::get<last>(all)).data.start;
}

void solveMany(Sparse handle, Operation opA, Operation opB, const void *factor, const Held<Matrix> &held,
               const Held<Dense> &inputs, const Held<Dense> &results, DataType compute, int /*algorithm*/,
               const Held<Solve> &solve, const void * /*hipSparsesBuffer*/ = nullptr) {
  requireOrElse(solve->buffer != nullptr,
                isRocm ? CONSTANT(SPARSE_STATUS_INVALID_VALUE) : CONSTANT(SPARSE_STATUS_NOT_INITIALIZED));
  const Matrix &a = *held;
  require(a.rows == a.columns);
  require(a.format != byColumns, Why::NotSupported);
  const Factor alpha(Array(factor, compute));
  const Dense c = results->sized(a.rows, results->columns);
  const Dense b = inputs->after(opB).sized(a.rows, c.columns);
  const bool isLower = (a.fill == CONSTANT(SPARSE_FILL_MODE_LOWER)) == (opA == plain);
  const auto work = [=](Index) {
    Cells cells = a.cells(opA);
    merge(cells);
    for (Index turn = 0; turn < a.rows; ++turn) {
      const Index row = isLower ? turn : a.rows - 1 - turn;
      const auto line = std::ranges::equal_range(cells, row, {}, &Cell::row);
      for (Index column = 0; column < c.columns; ++column) {
        Number rest = alpha.get() * b.get(row, column);
        Number pivot;
        for (const Cell &cell : line)
          if (cell.column == row)
            pivot = cell.value;
          else if ((cell.column < row) == isLower)
            rest = rest - cell.value * c.get(cell.column, column);
        c.set(row, column, a.diagonal == CONSTANT(SPARSE_DIAG_TYPE_UNIT) ? rest : rest / pivot);
      }
    }
  };
  submit(handle->stream,
         a.with({alpha, in("the input", b.values, b.shape()), out("the result", c.values, c.shape()),
                 in("the analysis's buffer", Array(solve->buffer, Element::UInt8), {bufferSize})}),
         work);
}

void solveOne(Sparse handle, Operation operation, auto... rest) {
  solveMany(handle, operation, plain, rest...);
}

struct Factorisation : Object {
  /// Its row with the matrix's base, or -1. The stream's work sets it.
  std::shared_ptr<Index> zeroPivot = std::make_shared<Index>(-1);
};

using Row = std::ranges::subrange<Cells::iterator>;

Cell *cellAt(const Row &row, Index column) {
  const auto found = std::ranges::lower_bound(row, column, {}, &Cell::column);
  return found != row.end() && found->column == column ? &*found : nullptr;
}

/// Eliminates within the pattern. `rows` are those above, which are done.
void reduceForLu(const Row &row, const std::vector<Row> &rows) {
  for (Cell &cell : row | std::views::filter([](const Cell &cell) { return cell.column < cell.row; })) {
    const Cell *pivot = cellAt(rows[cell.column], cell.column);
    cell.value = cell.value / (pivot != nullptr ? pivot->value : Number{});
    for (const Cell &above : rows[cell.column])
      if (Cell *target = above.column > cell.column ? cellAt(row, above.column) : nullptr)
        target->value = target->value - cell.value * above.value;
  }
}

void reduceForCholesky(const Row &row, const std::vector<Row> &rows) {
  for (Cell &cell : row | std::views::filter([](const Cell &cell) { return cell.column <= cell.row; })) {
    const Row &other = cell.column == cell.row ? row : rows[cell.column];
    for (const Cell &left : row)
      if (const Cell *partner = left.column < cell.column ? cellAt(other, left.column) : nullptr)
        cell.value = cell.value - left.value * partner->value.conjugated();
    const Cell *pivot = cellAt(other, cell.column);
    cell.value = cell.column == cell.row ? Number{std::sqrt(std::max(cell.value.real, 0.0))}
                                         : cell.value / (pivot != nullptr ? pivot->value : Number{});
  }
}

/// With no `reduce`, this only looks for a diagonal element that the pattern lacks.
template <auto reduce>
void factorise(Sparse handle, int m, int count, const Held<Properties> &properties, const Array &values,
               const int *offsets, const int *indices, const Held<Factorisation> &state, int /*policy*/,
               void *buffer) {
  static constexpr bool isAnalysis = std::is_null_pointer_v<decltype(reduce)>;
  requireOrElse(properties->type == 0, CONSTANT(SPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED));
  const Matrix a = Matrix::ofRows(m, m, count, values, offsets, indices, properties->base);
  submit(handle->stream, a.with({bufferAt(buffer)}, !isAnalysis), [a, zeroPivot = state->zeroPivot](Index) {
    Cells cells = a.cells();
    merge(cells);
    std::vector<Row> rows;
    *zeroPivot = -1;
    for (Index number = 0; number < a.rows; ++number) {
      const Row row = std::ranges::equal_range(cells, number, {}, &Cell::row);
      if constexpr (!isAnalysis) {
        reduce(row, rows);
        for (Cell &cell : row) {
          a.values.set(cell.place, cell.value);
          cell.value = a.values.get(cell.place);
        }
      }
      rows.push_back(row);
      if (const Cell *pivot = cellAt(row, number);
          *zeroPivot < 0 && (pivot == nullptr || (!isAnalysis && pivot->value == Number{})))
        *zeroPivot = number + a.base;
    }
  });
}

void giveZeroPivot(Sparse handle, const Held<Factorisation> &state, const Array &place) {
  submitForResults(*handle, {}, {out("the position", place, {1})},
                   [place, zeroPivot = state->zeroPivot] { place.setWhole(0, *zeroPivot); });
  requireSuccess(GPU(StreamSynchronize)(handle->stream));
  requireOrElse(*state->zeroPivot < 0, CONSTANT(SPARSE_STATUS_ZERO_PIVOT));
}

} // namespace

// clang-format off
#define EXPORT_SOLVE(name, routine) \
  EXPORT(name##_createDescr, create<Solve>) EXPORT(name##_destroyDescr, destroy<Solve>) \
  EXPORT(name##_bufferSize, giveSize) EXPORT(name##_analysis, analyse) EXPORT(name##_solve, routine)
EXPORT_SOLVE(sparseSpSV, solveOne)
EXPORT_SOLVE(sparseSpSM, solveMany)
#define EXPORT_FACTORISATION(Name, name, reduce) \
  EXPORT(sparseCreate##Name##Info, create<Factorisation>) EXPORT(sparseDestroy##Name##Info, destroy<Factorisation>) \
  FOR_ALL(EXPORT, sparse, name##_bufferSize, giveSize) FOR_ALL(EXPORT, sparse, name##_analysis, factorise<nullptr>) \
  FOR_ALL(EXPORT, sparse, name, factorise<reduce>) EXPORT(sparseX##name##_zeroPivot, giveZeroPivot)
EXPORT_FACTORISATION(Csrilu02, csrilu02, reduceForLu)
EXPORT_FACTORISATION(Csric02, csric02, reduceForCholesky)
// clang-format on

} // namespace hipshift::emulator::libraries::sparse
