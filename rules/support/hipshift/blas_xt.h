/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuBLASXt on hipBLAS. A call copies its matrices to the first of the chosen devices, where they must fit,
 * and returns when the result is back.
 */
#ifndef HIPSHIFT_BLAS_XT_H
#define HIPSHIFT_BLAS_XT_H

#include "blas.h"

#include <stdlib.h>

typedef struct hipshiftBlasXtContext {
  hipblasHandle_t blas;
  int device;
  int tile;
} *hipshiftBlasXtHandle_t;

typedef enum {
  HIPSHIFT_BLASXT_PINNING_DISABLED,
  HIPSHIFT_BLASXT_PINNING_ENABLED
} hipshiftBlasXtPinnedMemMode_t;

static inline hipblasStatus_t hipshiftBlasXtCreate(hipshiftBlasXtHandle_t *handle) {
  if ((*handle = (hipshiftBlasXtHandle_t)calloc(1, sizeof **handle)) == NULL)
    return HIPBLAS_STATUS_ALLOC_FAILED;
  (*handle)->tile = 1024;
  return HIPBLAS_STATUS_SUCCESS;
}
static inline hipblasStatus_t hipshiftBlasXtDestroy(hipshiftBlasXtHandle_t handle) {
  const hipblasStatus_t status =
      handle && handle->blas ? hipblasDestroy(handle->blas) : HIPBLAS_STATUS_SUCCESS;
  free(handle);
  return status;
}
static inline hipblasStatus_t hipshiftBlasXtDeviceSelect(hipshiftBlasXtHandle_t handle, int count,
                                                         int *devices) {
  if (count < 1 || handle->blas)
    return HIPBLAS_STATUS_INVALID_VALUE;
  handle->device = devices[0];
  return HIPBLAS_STATUS_SUCCESS;
}
static inline hipblasStatus_t hipshiftBlasXtSetBlockDim(hipshiftBlasXtHandle_t handle, int tile) {
  handle->tile = tile > 0 ? tile : handle->tile;
  return tile > 0 ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}
static inline hipblasStatus_t hipshiftBlasXtGetBlockDim(hipshiftBlasXtHandle_t handle, int *tile) {
  *tile = handle->tile;
  return HIPBLAS_STATUS_SUCCESS;
}
static inline hipblasStatus_t hipshiftBlasXtSetPinningMemMode(hipshiftBlasXtHandle_t handle,
                                                              hipshiftBlasXtPinnedMemMode_t mode) {
  (void)handle, (void)mode;
  return HIPBLAS_STATUS_SUCCESS;
}

/* A call's matrices. The result is the last that is brought. */
typedef struct {
  hipblasStatus_t status;
  int previousDevice;
  int count;
  void *copies[3];
  void *home;
  size_t width, pitch, columns;
} hipshiftBlasXtCall;

static inline hipshiftBlasXtCall hipshiftBlasXtBegin(hipshiftBlasXtHandle_t handle) {
  hipshiftBlasXtCall call = {HIPBLAS_STATUS_NOT_INITIALIZED, 0, 0, {NULL, NULL, NULL}, NULL, 0, 0, 0};
  if (hipGetDevice(&call.previousDevice) == hipSuccess && hipSetDevice(handle->device) == hipSuccess)
    call.status = handle->blas ? HIPBLAS_STATUS_SUCCESS : hipblasCreate(&handle->blas);
  return call;
}

/* The copy keeps the distance between columns. */
static inline void *hipshiftBlasXtBring(hipshiftBlasXtCall *call, const void *matrix, size_t size,
                                        int isPlain, size_t rows, size_t columns, size_t step) {
  void **const copy = &call->copies[call->count++];
  call->home = (void *)matrix, call->pitch = step * size;
  call->width = (isPlain ? rows : columns) * size, call->columns = isPlain ? columns : rows;
  if (call->status != HIPBLAS_STATUS_SUCCESS || !matrix || rows == 0 || columns == 0)
    return NULL;
  if (call->width > call->pitch)
    call->status = HIPBLAS_STATUS_INVALID_VALUE;
  else if (hipMalloc(copy, call->pitch * call->columns) != hipSuccess)
    call->status = HIPBLAS_STATUS_ALLOC_FAILED;
  else if (hipMemcpy2D(*copy, call->pitch, matrix, call->pitch, call->width, call->columns,
                       hipMemcpyDefault) != hipSuccess)
    call->status = HIPBLAS_STATUS_MAPPING_ERROR;
  return *copy;
}

static inline hipblasStatus_t hipshiftBlasXtEnd(hipshiftBlasXtCall *call) {
  void *const result = call->copies[call->count - 1];
  if (call->status == HIPBLAS_STATUS_SUCCESS && result &&
      hipMemcpy2D(call->home, call->pitch, result, call->pitch, call->width, call->columns,
                  hipMemcpyDefault) != hipSuccess)
    call->status = HIPBLAS_STATUS_MAPPING_ERROR;
  while (call->count > 0)
    (void)hipFree(call->copies[--call->count]);
  (void)hipSetDevice(call->previousDevice);
  return call->status;
}

/* clang-format off */
#define HIPSHIFT_XT_LIST(...) __VA_ARGS__
#define HIPSHIFT_XT(name, parameters, arguments, matrices) \
  static inline hipblasStatus_t hipshiftBlasXt##name(hipshiftBlasXtHandle_t handle, HIPSHIFT_XT_LIST parameters) { \
    hipshiftBlasXtCall call = hipshiftBlasXtBegin(handle); \
    matrices \
    if (call.status == HIPBLAS_STATUS_SUCCESS) \
      call.status = hipblas##name(handle->blas, HIPSHIFT_XT_LIST arguments); \
    return hipshiftBlasXtEnd(&call); \
  }
#define HIPSHIFT_XT_BRING(T, matrix, isPlain, rows, columns) \
  matrix = (T *)hipshiftBlasXtBring(&call, matrix, sizeof(T), isPlain, rows, columns, ld##matrix);
#define HIPSHIFT_XT_SQUARE(T) HIPSHIFT_XT_BRING(T, a, 1, side == HIPBLAS_SIDE_LEFT ? m : n, side == HIPBLAS_SIDE_LEFT ? m : n)

#define HIPSHIFT_XT_SYMM(name, T) HIPSHIFT_XT(name, \
  (hipblasSideMode_t side, hipblasFillMode_t fill, size_t m, size_t n, const T *alpha, const T *a, size_t lda, const T *b, \
   size_t ldb, const T *beta, T *c, size_t ldc), (side, fill, m, n, alpha, a, lda, b, ldb, beta, c, ldc), \
  HIPSHIFT_XT_SQUARE(T) HIPSHIFT_XT_BRING(T, b, 1, m, n) HIPSHIFT_XT_BRING(T, c, 1, m, n))
#define HIPSHIFT_XT_SYRK(name, T, Factor) HIPSHIFT_XT(name, \
  (hipblasFillMode_t fill, hipblasOperation_t op, size_t n, size_t k, const Factor *alpha, const T *a, size_t lda, \
   const Factor *beta, T *c, size_t ldc), (fill, op, n, k, alpha, a, lda, beta, c, ldc), \
  HIPSHIFT_XT_BRING(T, a, op == HIPBLAS_OP_N, n, k) HIPSHIFT_XT_BRING(T, c, 1, n, n))
#define HIPSHIFT_XT_SYR2K(name, T, Factor) HIPSHIFT_XT(name, \
  (hipblasFillMode_t fill, hipblasOperation_t op, size_t n, size_t k, const T *alpha, const T *a, size_t lda, const T *b, \
   size_t ldb, const Factor *beta, T *c, size_t ldc), (fill, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc), \
  HIPSHIFT_XT_BRING(T, a, op == HIPBLAS_OP_N, n, k) HIPSHIFT_XT_BRING(T, b, op == HIPBLAS_OP_N, n, k) HIPSHIFT_XT_BRING(T, c, 1, n, n))
#define HIPSHIFT_XT_TRIANGLE(T) hipblasSideMode_t side, hipblasFillMode_t fill, hipblasOperation_t op, \
  hipblasDiagType_t diagonal, size_t m, size_t n, const T *alpha, const T *a, size_t lda
#define HIPSHIFT_XT_ALL(P, T) \
  HIPSHIFT_XT(P##gemm, (hipblasOperation_t opA, hipblasOperation_t opB, size_t m, size_t n, size_t k, const T *alpha, \
    const T *a, size_t lda, const T *b, size_t ldb, const T *beta, T *c, size_t ldc), \
    (opA, opB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc), HIPSHIFT_XT_BRING(T, a, opA == HIPBLAS_OP_N, m, k) \
    HIPSHIFT_XT_BRING(T, b, opB == HIPBLAS_OP_N, k, n) HIPSHIFT_XT_BRING(T, c, 1, m, n)) \
  HIPSHIFT_XT(P##trsm, (HIPSHIFT_XT_TRIANGLE(T), T *b, size_t ldb), (side, fill, op, diagonal, m, n, alpha, (T *)a, lda, b, ldb), \
    HIPSHIFT_XT_SQUARE(T) HIPSHIFT_XT_BRING(T, b, 1, m, n)) \
  HIPSHIFT_XT(P##trmm, (HIPSHIFT_XT_TRIANGLE(T), const T *b, size_t ldb, T *c, size_t ldc), \
    (side, fill, op, diagonal, m, n, alpha, a, lda, b, ldb, c, ldc), \
    HIPSHIFT_XT_SQUARE(T) HIPSHIFT_XT_BRING(T, b, 1, m, n) HIPSHIFT_XT_BRING(T, c, 1, m, n)) \
  HIPSHIFT_XT_SYMM(P##symm, T) HIPSHIFT_XT_SYRK(P##syrk, T, T) HIPSHIFT_XT_SYR2K(P##syr2k, T, T) HIPSHIFT_XT_SYR2K(P##syrkx, T, T)
#define HIPSHIFT_XT_COMPLEX(P, T, Real) HIPSHIFT_XT_ALL(P, T) HIPSHIFT_XT_SYMM(P##hemm, T) HIPSHIFT_XT_SYRK(P##herk, T, Real) \
  HIPSHIFT_XT_SYR2K(P##her2k, T, Real) HIPSHIFT_XT_SYR2K(P##herkx, T, Real)
HIPSHIFT_XT_ALL(S, float)
HIPSHIFT_XT_ALL(D, double)
HIPSHIFT_XT_COMPLEX(C, hipComplex, float)
HIPSHIFT_XT_COMPLEX(Z, hipDoubleComplex, double)
/* clang-format on */

#endif
