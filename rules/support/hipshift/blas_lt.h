/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * hipBLASLt, after hipBLAS has been given cuBLAS's types, and what cuBLASLt allows beyond it.
 */
#ifndef HIPSHIFT_BLAS_LT_H
#define HIPSHIFT_BLAS_LT_H

#include "blas.h"

#include <hip/hip_fp16.h>
#include <hipblaslt/hipblaslt.h>
#include <map>
#include <mutex>
#include <set>

namespace hipshift {

struct light_blas {
  std::mutex mutex;
  std::map<int, hipblasLtHandle_t> handles;
  /* The descriptions whose alpha and beta are halves, which hipBLASLt does not take. */
  std::set<hipblasLtMatmulDesc_t> with_halves;

  static light_blas &shared() {
    static light_blas *const state = new light_blas;
    return *state;
  }
};

} // namespace hipshift

/* cuBLAS's handle can be cast to cuBLASLt's. ROCm's two are unrelated, so each device gets one for such uses.
 */
static inline hipblasLtHandle_t hipshiftBlasLtHandleOf(hipblasHandle_t handle) {
  hipshift::light_blas &state = hipshift::light_blas::shared();
  const std::lock_guard<std::mutex> lock(state.mutex);
  int device = 0;
  if (!handle || hipGetDevice(&device) != hipSuccess)
    return nullptr;
  if (!state.handles[device])
    (void)hipblasLtCreate(&state.handles[device]);
  return state.handles[device];
}

static inline hipblasStatus_t hipshiftBlasLtMatmulDescCreate(hipblasLtMatmulDesc_t *description,
                                                             hipblasComputeType_t compute,
                                                             hipDataType scale) {
  const bool has_halves = scale == HIP_R_16F;
  const hipblasStatus_t status = hipblasLtMatmulDescCreate(
      description, has_halves ? HIPBLAS_COMPUTE_32F : hipshiftBlasComputeType(compute),
      has_halves ? HIP_R_32F : scale);
  hipshift::light_blas &state = hipshift::light_blas::shared();
  const std::lock_guard<std::mutex> lock(state.mutex);
  if (status == HIPBLAS_STATUS_SUCCESS && has_halves)
    state.with_halves.insert(*description);
  else if (status == HIPBLAS_STATUS_SUCCESS)
    state.with_halves.erase(*description);
  return status;
}

static inline hipblasStatus_t hipshiftBlasLtMatmul(
    hipblasLtHandle_t handle, hipblasLtMatmulDesc_t description, const void *alpha, const void *a,
    hipblasLtMatrixLayout_t layoutA, const void *b, hipblasLtMatrixLayout_t layoutB, const void *beta,
    const void *c, hipblasLtMatrixLayout_t layoutC, void *d, hipblasLtMatrixLayout_t layoutD,
    const hipblasLtMatmulAlgo_t *algorithm, void *workspace, size_t bytes, hipStream_t stream) {
  hipshift::light_blas &state = hipshift::light_blas::shared();
  std::unique_lock<std::mutex> lock(state.mutex);
  const bool has_halves = state.with_halves.count(description) != 0;
  lock.unlock();
  float factors[2] = {0, 0};
  if (has_halves && alpha && beta) {
    int32_t mode = 0;
    size_t written = 0;
    (void)hipblasLtMatmulDescGetAttribute(description, HIPBLASLT_MATMUL_DESC_POINTER_MODE, &mode, sizeof mode,
                                          &written);
    if (mode != HIPBLASLT_POINTER_MODE_HOST)
      return HIPBLAS_STATUS_NOT_SUPPORTED;
    factors[0] = __half2float(*static_cast<const __half *>(alpha)), alpha = factors;
    factors[1] = __half2float(*static_cast<const __half *>(beta)), beta = factors + 1;
  }
  /* hipBLASLt wants a C even where beta is 0. */
  return hipblasLtMatmul(handle, description, alpha, a, layoutA, b, layoutB, beta, c ? c : d,
                         c ? layoutC : layoutD, d, layoutD, algorithm, workspace, workspace ? bytes : 0,
                         stream);
}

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
