/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipSPARSE, with cuSPARSE's contracts where the two differ.
 */
#ifndef HIPSHIFT_SPARSE_H
#define HIPSHIFT_SPARSE_H

#include <hipsparse/hipsparse.h>
#include <stdio.h>

/* cuSPARSE lets an array be named later. hipSPARSE wants an address at once, which it does not follow. */
static inline void *hipshiftSparseGiven(const void *array) { return array ? (void *)array : (void *)256; }

#define HIPSHIFT_SPARSE_COMPRESSED(name)                                                                     \
  static inline hipsparseStatus_t hipshiftSparse##name(                                                      \
      hipsparseSpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t count, void *offsets,            \
      void *indices, void *values, hipsparseIndexType_t offsetType, hipsparseIndexType_t indexType,          \
      hipsparseIndexBase_t base, hipDataType type) {                                                         \
    return hipsparse##name(matrix, rows, columns, count, hipshiftSparseGiven(offsets),                       \
                           count ? hipshiftSparseGiven(indices) : indices,                                   \
                           count ? hipshiftSparseGiven(values) : values, offsetType, indexType, base, type); \
  }
HIPSHIFT_SPARSE_COMPRESSED(CreateCsr)
HIPSHIFT_SPARSE_COMPRESSED(CreateCsc)

static inline hipsparseStatus_t hipshiftSparseCreateDnVec(hipsparseDnVecDescr_t *vector, int64_t length,
                                                          void *values, hipDataType type) {
  return hipsparseCreateDnVec(vector, length, hipshiftSparseGiven(values), type);
}

static inline hipsparseStatus_t hipshiftSparseCreateDnMat(hipsparseDnMatDescr_t *matrix, int64_t rows,
                                                          int64_t columns, int64_t step, void *values,
                                                          hipDataType type, hipsparseOrder_t order) {
  return hipsparseCreateDnMat(matrix, rows, columns, step, hipshiftSparseGiven(values), type, order);
}

#define HIPSHIFT_SPMV_PARAMETERS                                                                             \
  hipsparseHandle_t handle, hipsparseOperation_t operation, const void *alpha, hipsparseConstSpMatDescr_t a, \
      hipsparseConstDnVecDescr_t x, const void *beta, hipsparseDnVecDescr_t y, hipDataType compute,          \
      hipsparseSpMVAlg_t algorithm

#if hipsparseVersionMajor < 4 || defined(__HIP_PLATFORM_NVIDIA__)
#define HIPSHIFT_SPMV_PASSED(name, Last)                                                                     \
  static inline hipsparseStatus_t hipshiftSparse##name(HIPSHIFT_SPMV_PARAMETERS, Last last) {                \
    return hipsparse##name(handle, operation, alpha, a, x, beta, y, compute, algorithm, last);               \
  }
HIPSHIFT_SPMV_PASSED(SpMV_bufferSize, size_t *)
HIPSHIFT_SPMV_PASSED(SpMV_preprocess, void *)
HIPSHIFT_SPMV_PASSED(SpMV, void *)
#else
/* From ROCm 7 a matrix's descriptor keeps the operation of its first product, and does that one whatever is
 * asked later. It also refuses a buffer where it asked for none, and its default algorithm cannot transpose.
 * So each product gets a fresh descriptor, no buffer, and the algorithm that needs no analysis. */
static inline hipsparseStatus_t hipshiftSparseSpMV_preprocess(HIPSHIFT_SPMV_PARAMETERS, void *buffer) {
  (void)operation, (void)compute, (void)algorithm, (void)buffer;
  return handle && alpha && a && x && beta && y ? HIPSPARSE_STATUS_SUCCESS : HIPSPARSE_STATUS_INVALID_VALUE;
}

static inline hipsparseStatus_t hipshiftSparseSpMV_bufferSize(HIPSHIFT_SPMV_PARAMETERS, size_t *bytes) {
  if (!bytes)
    return HIPSPARSE_STATUS_INVALID_VALUE;
  *bytes = sizeof(double);
  return hipshiftSparseSpMV_preprocess(handle, operation, alpha, a, x, beta, y, compute, algorithm, NULL);
}

static inline hipsparseStatus_t hipshiftSparseSpMV(HIPSHIFT_SPMV_PARAMETERS, void *buffer) {
  hipsparseFormat_t format = HIPSPARSE_FORMAT_CSR;
  hipsparseConstSpMatDescr_t fresh = NULL;
  int64_t rows, columns, count;
  const void *major, *minor, *values;
  hipsparseIndexType_t majorType, minorType;
  hipsparseIndexBase_t base;
  hipDataType type;
  hipsparseStatus_t status = hipsparseSpMatGetFormat(a, &format);
  if (status == HIPSPARSE_STATUS_SUCCESS && format == HIPSPARSE_FORMAT_COO) {
    algorithm = HIPSPARSE_SPMV_ALG_DEFAULT;
    status =
        hipsparseConstCooGet(a, &rows, &columns, &count, &major, &minor, &values, &minorType, &base, &type);
    if (status == HIPSPARSE_STATUS_SUCCESS)
      status =
          hipsparseCreateConstCoo(&fresh, rows, columns, count, major, minor, values, minorType, base, type);
  } else if (status == HIPSPARSE_STATUS_SUCCESS &&
             (format == HIPSPARSE_FORMAT_CSR || format == HIPSPARSE_FORMAT_CSC)) {
    algorithm = HIPSPARSE_SPMV_CSR_ALG2;
    status = (format == HIPSPARSE_FORMAT_CSR ? hipsparseConstCsrGet : hipsparseConstCscGet)(
        a, &rows, &columns, &count, &major, &minor, &values, &majorType, &minorType, &base, &type);
    if (status == HIPSPARSE_STATUS_SUCCESS)
      status = (format == HIPSPARSE_FORMAT_CSR ? hipsparseCreateConstCsr : hipsparseCreateConstCsc)(
          &fresh, rows, columns, count, major, minor, values, majorType, minorType, base, type);
  }
  if (status == HIPSPARSE_STATUS_SUCCESS)
    status = hipsparseSpMV(handle, operation, alpha, fresh ? fresh : a, x, beta, y, compute, algorithm, NULL);
  if (fresh)
    (void)hipsparseDestroySpMat(fresh);
  (void)buffer;
  return status;
}
#endif

/* hipSPARSE takes one more argument, and uses the buffer of the analysis all the same. */
static inline hipsparseStatus_t
hipshiftSparseSpSM_solve(hipsparseHandle_t handle, hipsparseOperation_t opA, hipsparseOperation_t opB,
                         const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                         hipsparseDnMatDescr_t c, hipDataType compute, hipsparseSpSMAlg_t algorithm,
                         hipsparseSpSMDescr_t analysis) {
  return hipsparseSpSM_solve(handle, opA, opB, alpha, a, b, c, compute, algorithm, analysis, NULL);
}

/* cuSPARSE's name and text for a status, since programs print them. */
static inline const char *hipshiftSparseStatusWords(hipsparseStatus_t status, int wantsText) {
#define HIPSHIFT_SPARSE_WORDS(name, text)                                                                    \
  case HIPSPARSE_STATUS_##name:                                                                              \
    return wantsText ? text : "CUSPARSE_STATUS_" #name;
  switch (status) {
    HIPSHIFT_SPARSE_WORDS(SUCCESS, "success")
    HIPSHIFT_SPARSE_WORDS(NOT_INITIALIZED, "initialization error")
    HIPSHIFT_SPARSE_WORDS(ALLOC_FAILED, "out of memory")
    HIPSHIFT_SPARSE_WORDS(INVALID_VALUE, "invalid value")
    HIPSHIFT_SPARSE_WORDS(ARCH_MISMATCH, "architecture mismatch")
    HIPSHIFT_SPARSE_WORDS(MAPPING_ERROR, "texture memory mapping error")
    HIPSHIFT_SPARSE_WORDS(EXECUTION_FAILED, "kernel launch failure")
    HIPSHIFT_SPARSE_WORDS(INTERNAL_ERROR, "internal error")
    HIPSHIFT_SPARSE_WORDS(MATRIX_TYPE_NOT_SUPPORTED, "matrix type not supported")
    HIPSHIFT_SPARSE_WORDS(ZERO_PIVOT, "zero pivot")
    HIPSHIFT_SPARSE_WORDS(NOT_SUPPORTED, "operation not supported")
    HIPSHIFT_SPARSE_WORDS(INSUFFICIENT_RESOURCES, "insufficient resources")
  }
  return hipsparseGetErrorName(status);
}
static inline const char *hipshiftSparseGetErrorName(hipsparseStatus_t status) {
  return hipshiftSparseStatusWords(status, 0);
}
static inline const char *hipshiftSparseGetErrorString(hipsparseStatus_t status) {
  return hipshiftSparseStatusWords(status, 1);
}

#ifdef __cplusplus
namespace hipshift {

/* An argument that receives a size_t, and stores it as an int when the call's statement ends. */
class size_as_int {
public:
  explicit size_as_int(int *result) : result_(result), size_(0) {}
  ~size_as_int() { *result_ = (int)size_; }
  operator size_t *() { return &size_; }

private:
  int *result_;
  size_t size_;
};

} // namespace hipshift
#endif

#endif
