// BLAS's level 2. A routine stands for all that take the same arguments, as `symv` does for hemv.

#include "lib/emulator/libraries/blas/blas.h"

namespace hipshift::emulator::libraries {
namespace {

Shape packedTriangle(Index n) { return {n * (n + 1) / 2}; }

Shape band(Index below, Index above, Index columns, Index step) {
  require(below >= 0 && above >= 0);
  return matrix(below + above + 1, columns, step);
}

void gemv(Blas handle, Operation given, Index m, Index n, const Factor &alpha, const Array &a, Index lda,
          const Array &x, Index incx, const Factor &beta, const Array &y, Index incy, Index members = 1) {
  // Here cuBLAS checks less than elsewhere.
  if (!isRocm && (m <= 0 || n <= 0))
    return;
  const char operation = isRocm || given <= CONSTANT(BLAS_OP_C) ? letterOf(given) : 'T';
  const auto [results, inputs] = operation == 'N' ? std::pair(m, n) : std::pair(n, m);
  requireOnRocm(incx != 0);
  submit(
      handle->stream,
      {alpha, beta, in("A", a, alpha.needs(matrix(m, n, lda))),
       in("x", x, alpha.needs(Shape::line(inputs, incx))), out("y", y, vector(results, incy))},
      [=](Index member) {
        const Data column = alpha.isZero() ? Data(x) : x[member].gathered(inputs, incx);
        fortran(y.type, "gemv", {operation, m, n, alpha, a[member], lda, column, 1, beta, y[member], incy});
      },
      members);
}

void gemvStrided(Blas handle, Operation operation, Index m, Index n, const Factor &alpha, const Array &a,
                 Index lda, Index strideA, const Array &x, Index incx, Index strideX, const Factor &beta,
                 const Array &y, Index incy, Index strideY, Index members) {
  gemv(handle, operation, m, n, alpha, a.every(strideA), lda, x.every(strideX), incx, beta, y.every(strideY),
       incy, members);
}

void gbmv(Blas handle, Operation operation, Index m, Index n, Index below, Index above, const Factor &alpha,
          const Array &a, Index lda, const Array &x, Index incx, const Factor &beta, const Array &y,
          Index incy) {
  const bool isPlain = letterOf(operation) == 'N';
  compute(*handle, {operation, m, n, below, above, alpha, in("A", a, band(below, above, n, lda)), lda,
                    in("x", x, vector(isPlain ? n : m, incx)), incx, beta,
                    out("y", y, vector(isPlain ? m : n, incy)), incy});
}

void symv(Blas handle, Fill fill, Index n, const Factor &alpha, const Array &a, Index lda, const Array &x,
          Index incx, const Factor &beta, const Array &y, Index incy) {
  compute(*handle, {fill, n, alpha, in("A", a, matrix(n, n, lda)), lda, in("x", x, vector(n, incx)), incx,
                    beta, out("y", y, vector(n, incy)), incy});
}

void sbmv(Blas handle, Fill fill, Index n, Index k, const Factor &alpha, const Array &a, Index lda,
          const Array &x, Index incx, const Factor &beta, const Array &y, Index incy) {
  compute(*handle, {fill, n, k, alpha, in("A", a, band(0, k, n, lda)), lda, in("x", x, vector(n, incx)), incx,
                    beta, out("y", y, vector(n, incy)), incy});
}

void spmv(Blas handle, Fill fill, Index n, const Factor &alpha, const Array &a, const Array &x, Index incx,
          const Factor &beta, const Array &y, Index incy) {
  compute(*handle, {fill, n, alpha, in("A", a, packedTriangle(n)), in("x", x, vector(n, incx)), incx, beta,
                    out("y", y, vector(n, incy)), incy});
}

void trmv(Blas handle, Fill fill, Operation operation, Diagonal diagonal, Index n, const Array &a, Index lda,
          const Array &x, Index incx) {
  compute(*handle, {fill, operation, diagonal, n, in("A", a, matrix(n, n, lda)), lda,
                    out("x", x, vector(n, incx)), incx});
}

void tbmv(Blas handle, Fill fill, Operation operation, Diagonal diagonal, Index n, Index k, const Array &a,
          Index lda, const Array &x, Index incx) {
  compute(*handle, {fill, operation, diagonal, n, k, in("A", a, band(0, k, n, lda)), lda,
                    out("x", x, vector(n, incx)), incx});
}

void tpmv(Blas handle, Fill fill, Operation operation, Diagonal diagonal, Index n, const Array &a,
          const Array &x, Index incx) {
  compute(*handle,
          {fill, operation, diagonal, n, in("A", a, packedTriangle(n)), out("x", x, vector(n, incx)), incx});
}

void ger(Blas handle, Index m, Index n, const Factor &alpha, const Array &x, Index incx, const Array &y,
         Index incy, const Array &a, Index lda) {
  compute(*handle, {m, n, alpha, in("x", x, vector(m, incx)), incx, in("y", y, vector(n, incy)), incy,
                    out("A", a, matrix(m, n, lda)), lda});
}

void syr(Blas handle, Fill fill, Index n, const Factor &alpha, const Array &x, Index incx, const Array &a,
         Index lda) {
  compute(*handle, {fill, n, alpha, in("x", x, vector(n, incx)), incx, out("A", a, matrix(n, n, lda)), lda});
}

void spr(Blas handle, Fill fill, Index n, const Factor &alpha, const Array &x, Index incx, const Array &a) {
  compute(*handle, {fill, n, alpha, in("x", x, vector(n, incx)), incx, out("A", a, packedTriangle(n))});
}

/// As an update of rank 2k, since BLAS lacks the symmetric form for complex numbers.
void syr2(Blas handle, Fill fill, Index n, const Factor &alpha, const Array &x, Index incx, const Array &y,
          Index incy, const Array &a, Index lda) {
  submit(handle->stream,
         {alpha, in("x", x, vector(n, incx)), in("y", y, vector(n, incy)), out("A", a, matrix(n, n, lda))},
         [=, half = letterOf(fill), routine = routineName() + "k"](Index) {
           const Data one = Data::made(a.type, 1);
           one.set(0, {1});
           const Index step = std::max<Index>(n, 1);
           fortran(
               a.type, routine,
               {half, 'N', n, 1, alpha, x.gathered(n, incx), step, y.gathered(n, incy), step, one, a, lda});
         });
}

void spr2(Blas handle, Fill fill, Index n, const Factor &alpha, const Array &x, Index incx, const Array &y,
          Index incy, const Array &a) {
  compute(*handle, {fill, n, alpha, in("x", x, vector(n, incx)), incx, in("y", y, vector(n, incy)), incy,
                    out("A", a, packedTriangle(n))});
}

} // namespace

// clang-format off
FOR_ALL(EXPORT_WIDTHS, blas, gemv, gemv)
FOR_ALL(EXPORT_WIDTHS, blas, gemvBatched, gemv)
FOR_ALL(EXPORT_WIDTHS, blas, gemvStridedBatched, gemvStrided)
FOR_ALL(EXPORT_WIDTHS, blas, gbmv, gbmv)
FOR_ALL(EXPORT_WIDTHS, blas, symv, symv) FOR_COMPLEX(EXPORT_WIDTHS, blas, hemv, symv)
FOR_REAL(EXPORT_WIDTHS, blas, sbmv, sbmv) FOR_COMPLEX(EXPORT_WIDTHS, blas, hbmv, sbmv)
FOR_REAL(EXPORT_WIDTHS, blas, spmv, spmv) FOR_COMPLEX(EXPORT_WIDTHS, blas, hpmv, spmv)
FOR_ALL(EXPORT_WIDTHS, blas, trmv, trmv) FOR_ALL(EXPORT_WIDTHS, blas, trsv, trmv)
FOR_ALL(EXPORT_WIDTHS, blas, tbmv, tbmv) FOR_ALL(EXPORT_WIDTHS, blas, tbsv, tbmv)
FOR_ALL(EXPORT_WIDTHS, blas, tpmv, tpmv) FOR_ALL(EXPORT_WIDTHS, blas, tpsv, tpmv)
FOR_REAL(EXPORT_WIDTHS, blas, ger, ger) FOR_COMPLEX(EXPORT_WIDTHS, blas, geru, ger) FOR_COMPLEX(EXPORT_WIDTHS, blas, gerc, ger)
FOR_ALL(EXPORT_WIDTHS, blas, syr, syr) FOR_COMPLEX(EXPORT_WIDTHS, blas, her, syr)
FOR_REAL(EXPORT_WIDTHS, blas, spr, spr) FOR_COMPLEX(EXPORT_WIDTHS, blas, hpr, spr)
FOR_ALL(EXPORT_WIDTHS, blas, syr2, syr2) FOR_COMPLEX(EXPORT_WIDTHS, blas, her2, syr2)
FOR_REAL(EXPORT_WIDTHS, blas, spr2, spr2) FOR_COMPLEX(EXPORT_WIDTHS, blas, hpr2, spr2)
// clang-format on

} // namespace hipshift::emulator::libraries
