// Products with dense vectors and matrices.

#include "lib/emulator/libraries/sparse/matrices.h"

namespace hipshift::emulator::libraries::sparse {
namespace {

/// Each product is sized, prepared and run with the same arguments but for the last.
enum class Stage { Size, Prepare, Run };

void checkTypes(const Data &first, const Data &second, const Data &result, DataType compute) {
  const Element sums = elementOf(compute);
  const bool isMixed = !isStandard(first.type) || (!isComplex(first.type) && isComplex(sums));
  requireOnNvidia(isMixed || (first.type == sums && second.type == sums && result.type == sums),
                  Why::NotSupported);
}

template <Stage stage> bool endsAtSize(auto *last) {
  // hipSPARSE asks for no buffer for any of these.
  if constexpr (stage == Stage::Size)
    give(last, isRocm ? 0 : bufferSize);
  return stage != Stage::Run;
}

template <Stage stage>
void multiplyMatrix(Sparse handle, Operation opA, Operation opB, const void *first, const Held<Matrix> &held,
                    const Held<Dense> &inputs, const void *second, const Held<Dense> &results,
                    DataType compute, int /*algorithm*/, auto *last) {
  const Matrix &a = *held;
  const Factor alpha(Array(first, compute));
  const Factor beta(Array(second, compute));
  checkTypes(a.values, inputs->values, results->values, compute);
  const auto [rows, depth] = a.size(opA);
  const Dense b = inputs->after(opB).sized(depth, results->columns);
  const Dense c = results->sized(rows, results->columns);
  requireOnNvidia(a.members == c.members && b.members == c.members);
  if (endsAtSize<stage>(last))
    return;
  const auto work = [=](Index member) {
    const Dense from = b.member(member);
    const Dense to = c.member(member);
    std::vector<Number> sums(c.rows * c.columns);
    for (const Cell &cell : a.cells(opA, member))
      for (Index column = 0; column < c.columns; ++column) {
        Number &sum = sums[cell.row * c.columns + column];
        sum = sum + cell.value * from.get(cell.column, column);
      }
    for (Index row = 0; row < c.rows; ++row)
      for (Index column = 0; column < c.columns; ++column)
        to.set(row, column,
               alpha.get() * sums[row * c.columns + column] + beta.times(to.values, to.place(row, column)));
  };
  submit(handle->stream,
         a.with({alpha, beta, in("the input", b.values, b.shape()), out("the result", c.values, c.shape())}),
         work, c.members);
}

/// hipSPARSE 4 fixes a matrix's operation and algorithm when it is first sized or multiplied with a vector.
void followFirstProduct(Matrix &matrix, Stage stage, Operation operation, int algorithm, const void *buffer) {
  using First = Matrix::FirstProduct;
  if (!matrix.firstProduct || (stage == Stage::Size && !matrix.firstProduct->hasRun))
    matrix.firstProduct = First{operation, algorithm};
  First &first = *matrix.firstProduct;
  if (stage == Stage::Size) {
    first.wasSized = true;
    first.isSpoilt = first.hasRun;
    return;
  }
  require(!first.isSpoilt && (buffer == nullptr || !first.wasSized));
  const bool isForCoordinates =
      first.algorithm == CONSTANT(SPARSE_SPMV_COO_ALG1) || first.algorithm == CONSTANT(SPARSE_SPMV_COO_ALG2);
  require(first.algorithm == 0 || isForCoordinates == (matrix.format == byPlaces));
  first.hasRun = true;
  if (stage == Stage::Prepare)
    return;
  const bool goesAlongStorage = (first.operation == plain) == (matrix.format == byRows);
  require(matrix.format == byPlaces || goesAlongStorage || first.algorithm == CONSTANT(SPARSE_SPMV_CSR_ALG2),
          Why::NotSupported);
  if (operation != first.operation)
    fault(
        "hipsparseSpMV was asked for another operation than this matrix was first given; ROCm 7 would do the "
        "first one again. Give each operation a descriptor of its own");
}

template <Stage stage>
void multiplyVector(Sparse handle, Operation operation, const void *alpha, const Held<Matrix> &a,
                    const Held<Dense> &x, const void *beta, const Held<Dense> &y, DataType compute,
                    int algorithm, auto *last) {
  if (isRocm7())
    followFirstProduct(*a, stage, operation, algorithm, last);
  multiplyMatrix<stage>(handle, operation, plain, alpha, a, x, beta, y, compute, algorithm, last);
}

template <Stage stage>
void sample(Sparse handle, Operation opA, Operation opB, const void *first, const Held<Dense> &left,
            const Held<Dense> &right, const void *second, const Held<Matrix> &held, DataType compute,
            int /*algorithm*/, auto *last) {
  const Matrix &c = *held;
  const Factor alpha(Array(first, compute));
  const Factor beta(Array(second, compute));
  checkTypes(left->values, right->values, c.values, compute);
  const Dense a = left->after(opA).sized(c.rows, left->after(opA).columns);
  const Dense b = right->after(opB).sized(a.columns, c.columns);
  if (endsAtSize<stage>(last))
    return;
  const auto work = [=](Index member) {
    const Dense rows = a.member(member);
    const Dense columns = b.member(member);
    const Data values = c.values[member];
    for (const Cell &cell : c.cells(plain, member)) {
      Number sum;
      for (Index inner = 0; inner < a.columns; ++inner)
        sum = sum + rows.get(cell.row, inner) * columns.get(inner, cell.column);
      values.set(cell.place, alpha.get() * sum + beta.times(values, cell.place));
    }
  };
  submit(handle->stream,
         c.with({alpha, beta, in("A", a.values, a.shape()), in("B", b.values, b.shape())}, true), work,
         c.members);
}

/// Does `step` for each element of the sparse vector `x`, with its place in `y`.
template <class Step>
void pairUp(Sparse handle, const Matrix &x, const Dense &y, bool writesDense, const Step &step) {
  submit(handle->stream, x.with({{"Y", y.values, y.sized(x.columns, 1).shape(), writesDense}}, !writesDense),
         [=](Index) {
           for (const Cell &cell : x.cells())
             step(cell);
         });
}

void gather(Sparse handle, const Held<Dense> &y, const Held<Matrix> &x) {
  pairUp(handle, *x, *y, false,
         [from = y->values, to = x->values](const Cell &cell) { to.set(cell.place, from.get(cell.column)); });
}

void scatter(Sparse handle, const Held<Matrix> &x, const Held<Dense> &y) {
  pairUp(handle, *x, *y, true, [to = y->values](const Cell &cell) { to.set(cell.column, cell.value); });
}

void axpby(Sparse handle, const void *first, const Held<Matrix> &x, const void *second,
           const Held<Dense> &held) {
  const Dense y = held->sized(x->columns, 1);
  const Element type = std::max(y.values.type, Element::Float);
  const Factor alpha(Array(first, type));
  const Factor beta(Array(second, type));
  submit(handle->stream, x->with({alpha, beta, out("Y", y.values, y.shape())}), [=, x = *x](Index) {
    for (Index row = 0; row < y.rows; ++row)
      y.set(row, 0, beta.times(y.values, row));
    for (const Cell &cell : x.cells())
      y.set(cell.column, 0, alpha.get() * cell.value + y.get(cell.column, 0));
  });
}

void dot(Sparse handle, Operation operation, const Held<Matrix> &x, const Held<Dense> &held, void *place,
         DataType compute, void * /*buffer*/) {
  const Dense y = held->sized(x->columns, 1);
  const Array result(place, compute);
  submitForResults(*handle, x->with({in("Y", y.values, y.shape())}), {out("the result", result, {1})},
                   [=, x = *x] {
                     Number sum;
                     for (const Cell &cell : x.cells())
                       sum = sum + cell.value.conjugated(operation != plain) * y.get(cell.column, 0);
                     result.set(0, sum);
                   });
}

} // namespace

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a template.
#define EXPORT_STAGES(name, routine) \
  EXPORT(name##_bufferSize, routine<Stage::Size>) EXPORT(name##_preprocess, routine<Stage::Prepare>) EXPORT(name, routine<Stage::Run>)
// NOLINTEND(bugprone-macro-parentheses)
EXPORT_STAGES(sparseSpMV, multiplyVector)
EXPORT_STAGES(sparseSpMM, multiplyMatrix)
EXPORT_STAGES(sparseSDDMM, sample)
EXPORT(sparseGather, gather)
EXPORT(sparseScatter, scatter)
EXPORT(sparseAxpby, axpby)
EXPORT(sparseSpVV, dot)
EXPORT(sparseSpVV_bufferSize, giveSize)
// clang-format on

} // namespace hipshift::emulator::libraries::sparse
