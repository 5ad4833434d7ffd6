// BLAS's level 3 without gemm, and the vendors' sums and scalings of matrices.

#include "lib/emulator/libraries/blas/blas.h"

namespace hipshift::emulator::libraries {
namespace {

Shape squareAt(Side side, Index m, Index n, Index step) {
  return letterOf(side) == 'L' ? matrix(m, m, step) : matrix(n, n, step);
}

Shape operated(Operation operation, Index rows, Index columns, Index step) {
  return letterOf(operation) == 'N' ? matrix(rows, columns, step) : matrix(columns, rows, step);
}

bool isHermitian() { return routineName().starts_with('h'); }

/// For an update of a symmetric or Hermitian matrix. cuBLAS takes either transposition for the right one.
Operation fitting(Operation given, Element type) {
  const Operation right = isHermitian() ? CONSTANT(BLAS_OP_C) : CONSTANT(BLAS_OP_T);
  requireOnRocm(letterOf(given) == 'N' || given == right || !isComplex(type));
  return letterOf(given) == 'N' ? given : right;
}

template <class Step> void forEachCell(Index rows, Index columns, Step step) {
  for (Index column = 0; column < columns; ++column)
    for (Index row = 0; row < rows; ++row)
      step(row, column);
}

void symm(Blas handle, Side side, Fill fill, Index m, Index n, const Factor &alpha, const Array &a, Index lda,
          const Array &b, Index ldb, const Factor &beta, const Array &c, Index ldc) {
  compute(*handle, {side, fill, m, n, alpha, in("A", a, squareAt(side, m, n, lda)), lda,
                    in("B", b, matrix(m, n, ldb)), ldb, beta, out("C", c, matrix(m, n, ldc)), ldc});
}

void syrk(Blas handle, Fill fill, Operation operation, Index n, Index k, const Factor &alpha, const Array &a,
          Index lda, const Factor &beta, const Array &c, Index ldc) {
  compute(*handle, {fill, fitting(operation, a.type), n, k, alpha, in("A", a, operated(operation, n, k, lda)),
                    lda, beta, out("C", c, matrix(n, n, ldc)), ldc});
}

void syr2k(Blas handle, Fill fill, Operation operation, Index n, Index k, const Factor &alpha, const Array &a,
           Index lda, const Array &b, Index ldb, const Factor &beta, const Array &c, Index ldc) {
  compute(*handle,
          {fill, fitting(operation, a.type), n, k, alpha, in("A", a, operated(operation, n, k, lda)), lda,
           in("B", b, operated(operation, n, k, ldb)), ldb, beta, out("C", c, matrix(n, n, ldc)), ldc});
}

void syrkx(Blas handle, Fill fill, Operation operation, Index n, Index k, const Factor &alpha, const Array &a,
           Index lda, const Array &b, Index ldb, const Factor &beta, const Array &c, Index ldc) {
  const char first = letterOf(fitting(operation, a.type));
  const char second = first != 'N' ? 'N' : isHermitian() ? 'C' : 'T';
  submit(handle->stream,
         {alpha, beta, in("A", a, operated(operation, n, k, lda)), in("B", b, operated(operation, n, k, ldb)),
          out("C", c, matrix(n, n, ldc))},
         [=, isLower = letterOf(fill) == 'L', hasRealDiagonal = isHermitian()](Index) {
           const Data sums = product({a, lda, first}, {b, ldb, second}, n, n, k);
           forEachCell(n, n, [&](Index row, Index column) {
             const Number value = alpha.times(sums, column * n + row) + beta.times(c, column * ldc + row);
             if (row == column || (row > column) == isLower)
               c.set(column * ldc + row, row == column && hasRealDiagonal ? Number{value.real} : value);
           });
         });
}

void trsm(Blas handle, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m, Index n,
          const Factor &alpha, const Array &a, Index lda, const Array &b, Index ldb, Index members = 1) {
  compute(*handle,
          {side, fill, operation, diagonal, m, n, alpha, in("A", a, alpha.needs(squareAt(side, m, n, lda))),
           lda, out("B", b, matrix(m, n, ldb)), ldb},
          members);
}

void trmm(Blas handle, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m, Index n,
          const Factor &alpha, const Array &a, Index lda, const Array &b, Index ldb, const Array &c,
          Index ldc) {
  const std::array letters = {letterOf(side), letterOf(fill), letterOf(operation), letterOf(diagonal)};
  submit(handle->stream,
         {alpha, in("A", a, squareAt(side, m, n, lda)), in("B", b, matrix(m, n, ldb)),
          out("C", c, matrix(m, n, ldc))},
         [=](Index) {
           c.unpack(b.packed({m, n, ldb}, b.type), {m, n, ldc});
           fortran(c.type, "trmm",
                   {letters[0], letters[1], letters[2], letters[3], m, n, alpha, a, lda, c, ldc});
         });
}

void geam(Blas handle, Operation opA, Operation opB, Index m, Index n, const Factor &alpha, const Array &as,
          Index lda, const Factor &beta, const Array &bs, Index ldb, const Array &c, Index ldc) {
  const Operated a{as, lda, letterOf(opA)};
  const Operated b{bs, ldb, letterOf(opB)};
  for (const Operated &term : {a, b})
    require(term.data.start != c.start || (term.operation == 'N' && term.step == ldc));
  submit(handle->stream,
         {alpha, beta, in("A", as, alpha.needs(operated(opA, m, n, lda))),
          in("B", bs, beta.needs(operated(opB, m, n, ldb))), out("C", c, matrix(m, n, ldc))},
         [=](Index) {
           forEachCell(m, n, [&](Index row, Index column) {
             const auto term = [&](Number factor, const Operated &matrix) {
               return factor == Number{} ? factor : factor * matrix.get(row, column);
             };
             c.set(column * ldc + row, term(alpha.get(), a) + term(beta.get(), b));
           });
         });
}

void dgmm(Blas handle, Side side, Index m, Index n, const Array &a, Index lda, const Array &x, Index incx,
          const Array &c, Index ldc) {
  const bool isLeft = letterOf(side) == 'L';
  const Index length = isLeft ? m : n;
  submit(
      handle->stream,
      {in("A", a, matrix(m, n, lda)), in("x", x, Shape::line(length, incx)), out("C", c, matrix(m, n, ldc))},
      [=](Index) {
        forEachCell(m, n, [&](Index row, Index column) {
          c.set(column * ldc + row,
                a.get(column * lda + row) * x.get(placeOf(isLeft ? row : column, length, incx)));
        });
      });
}

} // namespace

// clang-format off
FOR_ALL(EXPORT_WIDTHS, blas, symm, symm) FOR_COMPLEX(EXPORT_WIDTHS, blas, hemm, symm)
FOR_ALL(EXPORT_WIDTHS, blas, syrk, syrk) FOR_COMPLEX(EXPORT_WIDTHS, blas, herk, syrk)
FOR_ALL(EXPORT_WIDTHS, blas, syr2k, syr2k) FOR_COMPLEX(EXPORT_WIDTHS, blas, her2k, syr2k)
FOR_ALL(EXPORT_WIDTHS, blas, syrkx, syrkx) FOR_COMPLEX(EXPORT_WIDTHS, blas, herkx, syrkx)
FOR_ALL(EXPORT_WIDTHS, blas, trsm, trsm) FOR_ALL(EXPORT_WIDTHS, blas, trsmBatched, trsm)
FOR_ALL(EXPORT_WIDTHS, blas, trmm, trmm)
FOR_ALL(EXPORT_WIDTHS, blas, geam, geam)
FOR_ALL(EXPORT_WIDTHS, blas, dgmm, dgmm)
// clang-format on

} // namespace hipshift::emulator::libraries
