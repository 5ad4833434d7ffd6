/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipBLAS with cuBLAS's types, in ROCm 6.4 as in 7, and the calls of cuBLAS that it lacks.
 */
#ifndef HIPSHIFT_BLAS_H
#define HIPSHIFT_BLAS_H

/* hipComplex, hipDataType and __half in the prototypes, instead of types of hipBLAS's own. */
#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#if defined(__cplusplus) && !defined(HIPBLAS_USE_HIP_HALF)
#define HIPBLAS_USE_HIP_HALF
#endif

#include "library_levels.h"

#include <hip/hip_runtime_api.h>
#include <hipblas/hipblas.h>
#ifdef __HIPCC__
#include <hip/hip_bf16.h>
#endif

/* The FAST types allow less precision and do not demand it. hipblasGemmEx has only the plain ones on AMD. */
static inline hipblasComputeType_t hipshiftBlasComputeType(hipblasComputeType_t type) {
#ifndef __HIP_PLATFORM_NVIDIA__
  switch (type) {
  case HIPBLAS_COMPUTE_16F_PEDANTIC:
    return HIPBLAS_COMPUTE_16F;
  case HIPBLAS_COMPUTE_32F_PEDANTIC:
  case HIPBLAS_COMPUTE_32F_FAST_16F:
  case HIPBLAS_COMPUTE_32F_FAST_16BF:
  case HIPBLAS_COMPUTE_32F_FAST_TF32:
    return HIPBLAS_COMPUTE_32F;
  case HIPBLAS_COMPUTE_64F_PEDANTIC:
    return HIPBLAS_COMPUTE_64F;
  case HIPBLAS_COMPUTE_32I_PEDANTIC:
    return HIPBLAS_COMPUTE_32I;
  default:
    break;
  }
#endif
  return type;
}

#ifdef __cplusplus
/* In C++, cuBLAS also takes the type of the sums as a data type. */
static inline hipblasComputeType_t hipshiftBlasComputeType(hipDataType type) {
  return type == HIP_R_16F                        ? HIPBLAS_COMPUTE_16F
         : type == HIP_R_32I                      ? HIPBLAS_COMPUTE_32I
         : type == HIP_R_64F || type == HIP_C_64F ? HIPBLAS_COMPUTE_64F
                                                  : HIPBLAS_COMPUTE_32F;
}
#endif

/* With cuBLAS's numbers, since programs count through them. On AMD each is the default. */
/* clang-format off */
typedef enum {
  HIPSHIFT_BLAS_GEMM_DFALT = -1, HIPSHIFT_BLAS_GEMM_DEFAULT = -1, HIPSHIFT_BLAS_GEMM_ALGO0,
  HIPSHIFT_BLAS_GEMM_ALGO1, HIPSHIFT_BLAS_GEMM_ALGO2, HIPSHIFT_BLAS_GEMM_ALGO3, HIPSHIFT_BLAS_GEMM_ALGO4,
  HIPSHIFT_BLAS_GEMM_ALGO5, HIPSHIFT_BLAS_GEMM_ALGO6, HIPSHIFT_BLAS_GEMM_ALGO7, HIPSHIFT_BLAS_GEMM_ALGO8,
  HIPSHIFT_BLAS_GEMM_ALGO9, HIPSHIFT_BLAS_GEMM_ALGO10, HIPSHIFT_BLAS_GEMM_ALGO11, HIPSHIFT_BLAS_GEMM_ALGO12,
  HIPSHIFT_BLAS_GEMM_ALGO13, HIPSHIFT_BLAS_GEMM_ALGO14, HIPSHIFT_BLAS_GEMM_ALGO15,
  HIPSHIFT_BLAS_GEMM_ALGO16, HIPSHIFT_BLAS_GEMM_ALGO17, HIPSHIFT_BLAS_GEMM_ALGO18,
  HIPSHIFT_BLAS_GEMM_ALGO19, HIPSHIFT_BLAS_GEMM_ALGO20, HIPSHIFT_BLAS_GEMM_ALGO21,
  HIPSHIFT_BLAS_GEMM_ALGO22, HIPSHIFT_BLAS_GEMM_ALGO23, HIPSHIFT_BLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  HIPSHIFT_BLAS_GEMM_DFALT_TENSOR_OP = 99, HIPSHIFT_BLAS_GEMM_ALGO0_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO1_TENSOR_OP, HIPSHIFT_BLAS_GEMM_ALGO2_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO3_TENSOR_OP, HIPSHIFT_BLAS_GEMM_ALGO4_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO5_TENSOR_OP, HIPSHIFT_BLAS_GEMM_ALGO6_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO7_TENSOR_OP, HIPSHIFT_BLAS_GEMM_ALGO8_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO9_TENSOR_OP, HIPSHIFT_BLAS_GEMM_ALGO10_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO11_TENSOR_OP, HIPSHIFT_BLAS_GEMM_ALGO12_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO13_TENSOR_OP, HIPSHIFT_BLAS_GEMM_ALGO14_TENSOR_OP,
  HIPSHIFT_BLAS_GEMM_ALGO15_TENSOR_OP, HIPSHIFT_BLAS_GEMM_AUTOTUNE = 999
} hipshiftBlasGemmAlgo_t;
/* clang-format on */

#define HIPSHIFT_BLAS_MIXED(Whole, width, Compute)                                                           \
  static inline hipblasStatus_t hipshiftBlasGemmEx##width(                                                   \
      hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Whole m, Whole n, Whole k,     \
      const void *alpha, const void *a, hipDataType typeA, Whole lda, const void *b, hipDataType typeB,      \
      Whole ldb, const void *beta, void *c, hipDataType typeC, Whole ldc, Compute compute,                   \
      hipshiftBlasGemmAlgo_t algorithm) {                                                                    \
    (void)algorithm;                                                                                         \
    return hipblasGemmEx##width(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c,     \
                                typeC, ldc, hipshiftBlasComputeType(compute), HIPBLAS_GEMM_DEFAULT);         \
  }                                                                                                          \
  static inline hipblasStatus_t hipshiftBlasGemmBatchedEx##width(                                            \
      hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Whole m, Whole n, Whole k,     \
      const void *alpha, const void *const *a, hipDataType typeA, Whole lda, const void *const *b,           \
      hipDataType typeB, Whole ldb, const void *beta, void *const *c, hipDataType typeC, Whole ldc,          \
      Whole count, Compute compute, hipshiftBlasGemmAlgo_t algorithm) {                                      \
    (void)algorithm;                                                                                         \
    return hipblasGemmBatchedEx##width(handle, opA, opB, m, n, k, alpha, (const void **)a, typeA, lda,       \
                                       (const void **)b, typeB, ldb, beta, (void **)c, typeC, ldc, count,    \
                                       hipshiftBlasComputeType(compute), HIPBLAS_GEMM_DEFAULT);              \
  }                                                                                                          \
  static inline hipblasStatus_t hipshiftBlasGemmStridedBatchedEx##width(                                     \
      hipblasHandle_t handle, hipblasOperation_t opA, hipblasOperation_t opB, Whole m, Whole n, Whole k,     \
      const void *alpha, const void *a, hipDataType typeA, Whole lda, long long strideA, const void *b,      \
      hipDataType typeB, Whole ldb, long long strideB, const void *beta, void *c, hipDataType typeC,         \
      Whole ldc, long long strideC, Whole count, Compute compute, hipshiftBlasGemmAlgo_t algorithm) {        \
    (void)algorithm;                                                                                         \
    return hipblasGemmStridedBatchedEx##width(handle, opA, opB, m, n, k, alpha, a, typeA, lda, strideA, b,   \
                                              typeB, ldb, strideB, beta, c, typeC, ldc, strideC, count,      \
                                              hipshiftBlasComputeType(compute), HIPBLAS_GEMM_DEFAULT);       \
  }
HIPSHIFT_BLAS_MIXED(int, , hipblasComputeType_t)
HIPSHIFT_BLAS_MIXED(int64_t, _64, hipblasComputeType_t)
#ifdef __cplusplus
HIPSHIFT_BLAS_MIXED(int, , hipDataType)
#endif

/* cuBLAS's number for an operation, a fill, a diagonal, a side or a status. hipBLAS's ranges for them differ.
 */
static inline int hipshiftBlasNumber(int value) {
  static const unsigned char statuses[] = {0, 1, 3, 7, 11, 13, 14, 15, 8, 1, 7, 14};
  if (value == HIPBLAS_FILL_MODE_UPPER || value == HIPBLAS_FILL_MODE_LOWER)
    return value == HIPBLAS_FILL_MODE_UPPER;
  return value >= HIPBLAS_OP_N ? value % 10 - 1 : (unsigned)value < sizeof statuses ? statuses[value] : value;
}

/* cuBLAS's name and text for a status, since programs print them. */
static inline const char *hipshiftBlasStatusWords(hipblasStatus_t status, int wantsText) {
#define HIPSHIFT_BLAS_WORDS(name, text)                                                                      \
  case HIPBLAS_STATUS_##name:                                                                                \
    return wantsText ? text : "CUBLAS_STATUS_" #name;
  switch (status == HIPBLAS_STATUS_INVALID_ENUM ? HIPBLAS_STATUS_INVALID_VALUE : status) {
    HIPSHIFT_BLAS_WORDS(SUCCESS, "success")
    HIPSHIFT_BLAS_WORDS(NOT_INITIALIZED, "the library was not initialized")
    HIPSHIFT_BLAS_WORDS(ALLOC_FAILED, "the resource allocation failed")
    HIPSHIFT_BLAS_WORDS(INVALID_VALUE, "an unsupported value or parameter was passed to the function")
    HIPSHIFT_BLAS_WORDS(ARCH_MISMATCH,
                        "the function requires an architectural feature absent from the device")
    HIPSHIFT_BLAS_WORDS(MAPPING_ERROR, "an access to GPU memory space failed")
    HIPSHIFT_BLAS_WORDS(EXECUTION_FAILED, "the function failed to launch on the GPU")
    HIPSHIFT_BLAS_WORDS(INTERNAL_ERROR, "an internal operation failed")
    HIPSHIFT_BLAS_WORDS(NOT_SUPPORTED, "the requested functionality is not supported")
  default:
    return hipblasStatusToString(status);
  }
}
static inline const char *hipshiftBlasGetStatusName(hipblasStatus_t status) {
  return hipshiftBlasStatusWords(status, 0);
}
static inline const char *hipshiftBlasGetStatusString(hipblasStatus_t status) {
  return hipshiftBlasStatusWords(status, 1);
}

/* NVIDIA's modes choose among its own kernels. hipBLAS refuses them on AMD, where the default is exact. */
static inline hipblasStatus_t hipshiftBlasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) {
#ifndef __HIP_PLATFORM_NVIDIA__
  mode = HIPBLAS_DEFAULT_MATH;
#endif
  return hipblasSetMathMode(handle, mode);
}

/* hipBLAS allocates what it needs, so the caller's memory goes unused. */
static inline hipblasStatus_t hipshiftBlasSetWorkspace(hipblasHandle_t handle, void *workspace,
                                                       size_t bytes) {
  (void)workspace;
  (void)bytes;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

static inline hipblasStatus_t hipshiftBlasGetVersion(hipblasHandle_t handle, int *version) {
  (void)handle;
  *version = HIPSHIFT_CUBLAS_VERSION;
  return HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t hipshiftBlasSgemmEx(hipblasHandle_t handle, hipblasOperation_t opA,
                                                  hipblasOperation_t opB, int m, int n, int k,
                                                  const float *alpha, const void *a, hipDataType typeA,
                                                  int lda, const void *b, hipDataType typeB, int ldb,
                                                  const float *beta, void *c, hipDataType typeC, int ldc) {
  return hipblasGemmEx(handle, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC, ldc,
                       HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

#endif
