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
