/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipBLASLt, after hipBLAS has been given cuBLAS's types.
 */
#ifndef HIPSHIFT_BLAS_LT_H
#define HIPSHIFT_BLAS_LT_H

#include "blas.h"

#include <hipblaslt/hipblaslt.h>

/* hipBLASLt takes the type of alpha and beta only when a description is created, so the
 * attribute is a type of its own. Setting it to float, the usual one, succeeds. */
enum hipshiftMatmulScaleType { HIPSHIFT_MATMUL_DESC_SCALE_TYPE };

static inline hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t, hipshiftMatmulScaleType,
                                                              const void *type, size_t bytes) {
  if (!type || bytes != sizeof(hipDataType))
    return HIPBLAS_STATUS_INVALID_VALUE;
  return *static_cast<const hipDataType *>(type) == HIP_R_32F ? HIPBLAS_STATUS_SUCCESS
                                                              : HIPBLAS_STATUS_NOT_SUPPORTED;
}

#endif
