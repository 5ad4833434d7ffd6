/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuBLAS's first interface, <cublas.h>, on hipBLAS: one handle, letters for choices and factors by value.
 */
#ifndef HIPSHIFT_BLAS_FIRST_H
#define HIPSHIFT_BLAS_FIRST_H

#include "blas.h"

/* Weak, so that all the files of a program share them. */
__attribute__((weak)) hipblasHandle_t hipshiftFirstShared = NULL;
__attribute__((weak)) __thread hipblasStatus_t hipshiftFirstStatus = HIPBLAS_STATUS_SUCCESS;

static inline hipblasStatus_t hipshiftFirstInit(void) {
  return hipshiftFirstShared ? HIPBLAS_STATUS_SUCCESS : hipblasCreate(&hipshiftFirstShared);
}
static inline hipblasHandle_t hipshiftFirstHandle(void) {
  return (void)hipshiftFirstInit(), hipshiftFirstShared;
}
static inline hipblasStatus_t hipshiftFirstShutdown(void) {
  const hipblasStatus_t status = hipblasDestroy(hipshiftFirstHandle());
  hipshiftFirstShared = NULL;
  return status;
}
static inline hipblasStatus_t hipshiftFirstGetError(void) {
  const hipblasStatus_t status = hipshiftFirstStatus;
  hipshiftFirstStatus = HIPBLAS_STATUS_SUCCESS;
  return status;
}
static inline hipblasStatus_t hipshiftFirstGetVersion(int *version) {
  return hipshiftBlasGetVersion(NULL, version);
}
static inline hipblasStatus_t hipshiftFirstSetKernelStream(hipStream_t stream) {
  return hipblasSetStream(hipshiftFirstHandle(), stream);
}
static inline hipblasStatus_t hipshiftFirstAlloc(int count, int size, void **start) {
  if (count <= 0 || size <= 0)
    return HIPBLAS_STATUS_INVALID_VALUE;
  return hipMalloc(start, (size_t)count * size) == hipSuccess ? HIPBLAS_STATUS_SUCCESS
                                                              : HIPBLAS_STATUS_ALLOC_FAILED;
}
static inline hipblasStatus_t hipshiftFirstFree(void *start) {
  return hipFree(start) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

/* hipBLAS numbers each kind of choice in a row. Another letter gives a number that it refuses. */
static inline int hipshiftFirstChoice(char letter, const char *letters, int first) {
  for (; *letters; ++letters, ++first)
    if ((letter | 32) == *letters)
      return first;
  return 0;
}

/* clang-format off */
#define HIPSHIFT_FIRST_OP(letter) (hipblasOperation_t)hipshiftFirstChoice(letter, "ntc", HIPBLAS_OP_N)
#define HIPSHIFT_FIRST_FILL (hipblasFillMode_t)hipshiftFirstChoice(fill, "ul", HIPBLAS_FILL_MODE_UPPER)
#define HIPSHIFT_FIRST_SIDE (hipblasSideMode_t)hipshiftFirstChoice(side, "lr", HIPBLAS_SIDE_LEFT)
#define HIPSHIFT_FIRST_TRIANGLE HIPSHIFT_FIRST_FILL, HIPSHIFT_FIRST_OP(op), \
  (hipblasDiagType_t)hipshiftFirstChoice(diagonal, "nu", HIPBLAS_DIAG_NON_UNIT)

#define HIPSHIFT_FIRST(name, parameters, ...) static inline void hipshiftFirst##name parameters { \
    hipshiftFirstStatus = hipblas##name(hipshiftFirstHandle(), __VA_ARGS__); }
#define HIPSHIFT_FIRST_GIVING(Result, name, parameters, ...) static inline Result hipshiftFirst##name parameters { \
    static Result zero; Result result = zero; \
    hipshiftFirstStatus = hipblas##name(hipshiftFirstHandle(), __VA_ARGS__, &result); return result; }

/* Each kind of routine, for the element type T and a factor of type F. */
#define HIPSHIFT_FIRST_REDUCE(name, T, Result) HIPSHIFT_FIRST_GIVING(Result, name, (int n, const T *x, int incx), n, x, incx)
#define HIPSHIFT_FIRST_DOT(name, T) \
  HIPSHIFT_FIRST_GIVING(T, name, (int n, const T *x, int incx, const T *y, int incy), n, x, incx, y, incy)
#define HIPSHIFT_FIRST_SCAL(name, T, F) HIPSHIFT_FIRST(name, (int n, F alpha, T *x, int incx), n, &alpha, x, incx)
#define HIPSHIFT_FIRST_ROT(name, T, Real, F) \
  HIPSHIFT_FIRST(name, (int n, T *x, int incx, T *y, int incy, Real c, F s), n, x, incx, y, incy, &c, &s)
#define HIPSHIFT_FIRST_GER(name, T) HIPSHIFT_FIRST(name, \
  (int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, int lda), m, n, &alpha, x, incx, y, incy, a, lda)
#define HIPSHIFT_FIRST_XY(T) const T *x, int incx, T beta, T *y, int incy
#define HIPSHIFT_FIRST_SYMMETRIC(full, band, packed, T, F) \
  HIPSHIFT_FIRST(full##mv, (char fill, int n, T alpha, const T *a, int lda, HIPSHIFT_FIRST_XY(T)), \
    HIPSHIFT_FIRST_FILL, n, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_FIRST(band##mv, (char fill, int n, int k, T alpha, const T *a, int lda, HIPSHIFT_FIRST_XY(T)), \
    HIPSHIFT_FIRST_FILL, n, k, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_FIRST(packed##mv, (char fill, int n, T alpha, const T *a, HIPSHIFT_FIRST_XY(T)), \
    HIPSHIFT_FIRST_FILL, n, &alpha, a, x, incx, &beta, y, incy) \
  HIPSHIFT_FIRST(full##r, (char fill, int n, F alpha, const T *x, int incx, T *a, int lda), HIPSHIFT_FIRST_FILL, n, &alpha, x, incx, a, lda) \
  HIPSHIFT_FIRST(packed##r, (char fill, int n, F alpha, const T *x, int incx, T *a), HIPSHIFT_FIRST_FILL, n, &alpha, x, incx, a) \
  HIPSHIFT_FIRST(full##r2, (char fill, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, int lda), \
    HIPSHIFT_FIRST_FILL, n, &alpha, x, incx, y, incy, a, lda) \
  HIPSHIFT_FIRST(packed##r2, (char fill, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a), \
    HIPSHIFT_FIRST_FILL, n, &alpha, x, incx, y, incy, a)
#define HIPSHIFT_FIRST_TRIANGULAR(P, end, T) \
  HIPSHIFT_FIRST(P##tr##end, (char fill, char op, char diagonal, int n, const T *a, int lda, T *x, int incx), \
    HIPSHIFT_FIRST_TRIANGLE, n, a, lda, x, incx) \
  HIPSHIFT_FIRST(P##tb##end, (char fill, char op, char diagonal, int n, int k, const T *a, int lda, T *x, int incx), \
    HIPSHIFT_FIRST_TRIANGLE, n, k, a, lda, x, incx) \
  HIPSHIFT_FIRST(P##tp##end, (char fill, char op, char diagonal, int n, const T *a, T *x, int incx), HIPSHIFT_FIRST_TRIANGLE, n, a, x, incx)
#define HIPSHIFT_FIRST_UPDATES(start, T, F) \
  HIPSHIFT_FIRST(start##mm, (char side, char fill, int m, int n, T alpha, const T *a, int lda, const T *b, int ldb, T beta, T *c, int ldc), \
    HIPSHIFT_FIRST_SIDE, HIPSHIFT_FIRST_FILL, m, n, &alpha, a, lda, b, ldb, &beta, c, ldc) \
  HIPSHIFT_FIRST(start##rk, (char fill, char op, int n, int k, F alpha, const T *a, int lda, F beta, T *c, int ldc), \
    HIPSHIFT_FIRST_FILL, HIPSHIFT_FIRST_OP(op), n, k, &alpha, a, lda, &beta, c, ldc) \
  HIPSHIFT_FIRST(start##r2k, (char fill, char op, int n, int k, T alpha, const T *a, int lda, const T *b, int ldb, F beta, T *c, int ldc), \
    HIPSHIFT_FIRST_FILL, HIPSHIFT_FIRST_OP(op), n, k, &alpha, a, lda, b, ldb, &beta, c, ldc)
#define HIPSHIFT_FIRST_SOLVE(T) (char side, char fill, char op, char diagonal, int m, int n, T alpha, const T *a, int lda, T *b, int ldb)

#define HIPSHIFT_FIRST_ALL(P, p, norms, T, Real) \
  HIPSHIFT_FIRST_REDUCE(I##p##amax, T, int) HIPSHIFT_FIRST_REDUCE(I##p##amin, T, int) \
  HIPSHIFT_FIRST_REDUCE(norms##asum, T, Real) HIPSHIFT_FIRST_REDUCE(norms##nrm2, T, Real) \
  HIPSHIFT_FIRST_SCAL(P##scal, T, T) HIPSHIFT_FIRST_ROT(P##rot, T, Real, T) \
  HIPSHIFT_FIRST(P##axpy, (int n, T alpha, const T *x, int incx, T *y, int incy), n, &alpha, x, incx, y, incy) \
  HIPSHIFT_FIRST(P##copy, (int n, const T *x, int incx, T *y, int incy), n, x, incx, y, incy) \
  HIPSHIFT_FIRST(P##swap, (int n, T *x, int incx, T *y, int incy), n, x, incx, y, incy) \
  HIPSHIFT_FIRST(P##gemv, (char op, int m, int n, T alpha, const T *a, int lda, HIPSHIFT_FIRST_XY(T)), \
    HIPSHIFT_FIRST_OP(op), m, n, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_FIRST(P##gbmv, (char op, int m, int n, int below, int above, T alpha, const T *a, int lda, HIPSHIFT_FIRST_XY(T)), \
    HIPSHIFT_FIRST_OP(op), m, n, below, above, &alpha, a, lda, x, incx, &beta, y, incy) \
  HIPSHIFT_FIRST_TRIANGULAR(P, mv, T) HIPSHIFT_FIRST_TRIANGULAR(P, sv, T) HIPSHIFT_FIRST_UPDATES(P##sy, T, T) \
  HIPSHIFT_FIRST(P##gemm, (char opA, char opB, int m, int n, int k, T alpha, const T *a, int lda, const T *b, int ldb, T beta, T *c, int ldc), \
    HIPSHIFT_FIRST_OP(opA), HIPSHIFT_FIRST_OP(opB), m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc) \
  HIPSHIFT_FIRST(P##trsm, HIPSHIFT_FIRST_SOLVE(T), HIPSHIFT_FIRST_SIDE, HIPSHIFT_FIRST_TRIANGLE, m, n, &alpha, (T *)a, lda, b, ldb) \
  HIPSHIFT_FIRST(P##trmm, HIPSHIFT_FIRST_SOLVE(T), HIPSHIFT_FIRST_SIDE, HIPSHIFT_FIRST_TRIANGLE, m, n, &alpha, a, lda, b, ldb, b, ldb)
#define HIPSHIFT_FIRST_REAL(P, p, T) HIPSHIFT_FIRST_ALL(P, p, P, T, T) \
  HIPSHIFT_FIRST_DOT(P##dot, T) HIPSHIFT_FIRST_GER(P##ger, T) HIPSHIFT_FIRST_SYMMETRIC(P##sy, P##sb, P##sp, T, T) \
  HIPSHIFT_FIRST(P##rotg, (T *a, T *b, T *c, T *s), a, b, c, s) \
  HIPSHIFT_FIRST(P##rotm, (int n, T *x, int incx, T *y, int incy, const T *rotation), n, x, incx, y, incy, rotation) \
  HIPSHIFT_FIRST(P##rotmg, (T *d1, T *d2, T *x1, const T *y1, T *rotation), d1, d2, x1, y1, rotation)
#define HIPSHIFT_FIRST_COMPLEX(P, p, norms, byReal, T, Real) HIPSHIFT_FIRST_ALL(P, p, norms, T, Real) \
  HIPSHIFT_FIRST_DOT(P##dotu, T) HIPSHIFT_FIRST_DOT(P##dotc, T) HIPSHIFT_FIRST_GER(P##geru, T) HIPSHIFT_FIRST_GER(P##gerc, T) \
  HIPSHIFT_FIRST_SCAL(byReal##scal, T, Real) HIPSHIFT_FIRST_ROT(byReal##rot, T, Real, Real) \
  HIPSHIFT_FIRST(P##rotg, (T *a, T b, Real *c, T *s), a, &b, c, s) \
  HIPSHIFT_FIRST_SYMMETRIC(P##he, P##hb, P##hp, T, Real) HIPSHIFT_FIRST_UPDATES(P##he, T, Real)
HIPSHIFT_FIRST_REAL(S, s, float)
HIPSHIFT_FIRST_REAL(D, d, double)
HIPSHIFT_FIRST_COMPLEX(C, c, Sc, Cs, hipComplex, float)
HIPSHIFT_FIRST_COMPLEX(Z, z, Dz, Zd, hipDoubleComplex, double)
/* clang-format on */

#endif
