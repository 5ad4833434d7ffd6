// Products and sums of two sparse matrices.

#include "lib/emulator/libraries/sparse/matrices.h"

#include <algorithm>

namespace hipshift::emulator::libraries::sparse {
namespace {

struct Product : Object {
  /// Set when it has been computed.
  std::optional<Cells> cells;
};

void estimateWork(Sparse /*handle*/, Operation opA, Operation opB, const void * /*alpha*/,
                  const Held<Matrix> &a, const Held<Matrix> &b, const void * /*beta*/, const Held<Matrix> &c,
                  DataType /*compute*/, int /*algorithm*/, const Held<Product> & /*product*/,
                  std::size_t *bytes, void *buffer) {
  require(opA == plain && opB == plain && a->format == byRows && b->format == byRows && c->format == byRows,
          Why::NotSupported);
  require(a->columns == b->rows && a->rows == c->rows && b->columns == c->columns);
  if (buffer == nullptr)
    give(bytes, bufferSize);
}

void computeProduct(Sparse handle, Operation /*opA*/, Operation /*opB*/, const void *factor,
                    const Held<Matrix> &a, const Held<Matrix> &b, const void * /*beta*/,
                    const Held<Matrix> &c, DataType compute, int /*algorithm*/, const Held<Product> &product,
                    std::size_t *bytes, void *buffer) {
  if (buffer == nullptr)
    return give(bytes, bufferSize);
  const Factor alpha(Array(factor, compute));
  submitAndWait(handle->stream, a->with(b->with({alpha, bufferAt(buffer)})), [&] {
    const Cells right = b->cells();
    Cells &cells = product->cells.emplace();
    for (const Cell &left : a->cells())
      for (const Cell &other : std::ranges::equal_range(right, left.column, {}, &Cell::row))
        cells.push_back({left.row, other.column, alpha.get() * left.value * other.value});
    merge(cells);
  });
  c->count = std::ssize(*product->cells);
}

void copyProduct(Sparse handle, Operation /*opA*/, Operation /*opB*/, const void * /*alpha*/,
                 const void * /*a*/, const void * /*b*/, const void *factor, const Held<Matrix> &c,
                 DataType compute, int /*algorithm*/, const Held<Product> &product) {
  require(product->cells.has_value());
  const Factor beta(Array(factor, compute));
  submit(handle->stream, c->with({beta}, true, true), [beta, c = *c, cells = *product->cells](Index) {
    Cells sums = cells;
    for (Index place = 0; place < std::ssize(sums); ++place)
      sums[place].value = sums[place].value + beta.times(c.values, place);
    c.store(std::move(sums));
  });
}

using Described = const Held<Properties> &;

Cells sumOf(Number alpha, const Matrix &a, Number beta, const Matrix &b) {
  Cells cells;
  for (const auto &[factor, term] : {std::pair(alpha, &a), {beta, &b}})
    for (const Cell &cell : term->cells())
      cells.push_back({cell.row, cell.column, factor * cell.value});
  merge(cells);
  return cells;
}

void countSum(Sparse handle, int m, int n, Described ofA, int countA, const int *offsetsA,
              const int *indicesA, Described ofB, int countB, const int *offsetsB, const int *indicesB,
              Described ofC, int *offsetsC, const Array &total, void * /*buffer*/) {
  const Matrix a = Matrix::ofRows(m, n, countA, {}, offsetsA, indicesA, ofA->base);
  const Matrix b = Matrix::ofRows(m, n, countB, {}, offsetsB, indicesB, ofB->base);
  const Matrix c = Matrix::ofRows(m, n, 0, {}, offsetsC, nullptr, ofC->base);
  submitForResults(*handle, c.with(a.with(b.with({})), false, true), {out("the count", total, {1})}, [=] {
    const Cells cells = sumOf({}, a, {}, b);
    c.store(cells);
    total.setWhole(0, std::ssize(cells));
  });
}

void add(Sparse handle, int m, int n, const Factor &alpha, Described ofA, int countA, const Array &valuesA,
         const int *offsetsA, const int *indicesA, const Factor &beta, Described ofB, int countB,
         const Array &valuesB, const int *offsetsB, const int *indicesB, Described ofC, const Array &valuesC,
         int *offsetsC, int *indicesC, void * /*buffer*/) {
  const Matrix a = Matrix::ofRows(m, n, countA, valuesA, offsetsA, indicesA, ofA->base);
  const Matrix b = Matrix::ofRows(m, n, countB, valuesB, offsetsB, indicesB, ofB->base);
  // The result's size is known only when the work is done. It is no smaller than a term.
  const Matrix least = Matrix::ofRows(m, n, std::max(countA, countB), valuesC, offsetsC, indicesC, ofC->base);
  submit(handle->stream, least.with(a.with(b.with({alpha, beta})), true, true), [=](Index) {
    const Cells cells = sumOf(alpha.get(), a, beta.get(), b);
    Matrix c = least;
    c.count = std::ssize(cells);
    for (const Operand &operand : c.with({}, true, true))
      touch(operand);
    c.store(cells);
  });
}

} // namespace

// clang-format off
EXPORT(sparseSpGEMM_createDescr, create<Product>)
EXPORT(sparseSpGEMM_destroyDescr, destroy<Product>)
EXPORT(sparseSpGEMM_workEstimation, estimateWork)
EXPORT(sparseSpGEMM_compute, computeProduct)
EXPORT(sparseSpGEMM_copy, copyProduct)
FOR_ALL(EXPORT, sparse, csrgeam2_bufferSizeExt, giveSize)
EXPORT(sparseXcsrgeam2Nnz, countSum)
FOR_ALL(EXPORT, sparse, csrgeam2, add)
// clang-format on

} // namespace hipshift::emulator::libraries::sparse
