// One layer of a network, through cuBLAS in three precisions and through cuBLASLt.
#include <hip/hip_runtime.h>
#include "hipshift/library_levels.h"
#include <cstdio>
#include <cstdlib>
#include "hipshift/blas_lt.h"
#include "hipshift/blas.h"

#ifdef HIPBLAS_H
static void check(hipblasStatus_t status) {
  switch (status) {
  case HIPBLAS_STATUS_SUCCESS:
    return;
  /* case CUBLAS_STATUS_LICENSE_ERROR: */
    std::puts("no licence");
    break;
  default:
    std::puts(hipshiftBlasGetStatusString(status));
  }
  std::exit(1);
}
#endif

template <class T> T *allocate(size_t count) {
  T *memory = nullptr;
  hipMalloc(&memory, count * sizeof(T));
  return memory;
}

void withEpilogue(int n, const float *a, const float *b, float *c) {
  hipblasLtHandle_t handle;
  hipblasLtMatmulDesc_t product;
  hipblasLtMatrixLayout_t square;
  hipblasLtMatmulPreference_t preference;
  hipblasLtMatmulHeuristicResult_t best = {};
  int found = 0;
  const float one = 1, zero = 0;
  const hipblasLtEpilogue_t relu = HIPBLASLT_EPILOGUE_RELU;
  check(hipblasLtCreate(&handle));
  check(hipshiftBlasLtMatmulDescCreate(&product, HIPBLAS_COMPUTE_32F, HIP_R_32F));
  check(hipblasLtMatmulDescSetAttribute(product, HIPBLASLT_MATMUL_DESC_EPILOGUE, &relu, sizeof relu));
  check(hipblasLtMatrixLayoutCreate(&square, HIP_R_32F, n, n, n));
  check(hipblasLtMatmulPreferenceCreate(&preference));
  check(hipblasLtMatmulAlgoGetHeuristic(handle, product, square, square, square, square, preference, 1, &best, &found));
  check(hipshiftBlasLtMatmul(handle, product, &one, a, square, b, square, &zero, c, square, c, square, &best.algo, nullptr, 0, 0));
  check(hipblasLtDestroy(handle));
}

int main() {
  const int n = 64;
  const float one = 1, zero = 0;
  float *a = allocate<float>(n * n), *c = allocate<float>(n * n), norm = 0;
  __half *h = allocate<__half>(2 * n * n);
  hipComplex *z = allocate<hipComplex>(n), dot = make_hipComplex(0, 0);
  const float *const *inputs = allocate<const float *>(1);
  float **outputs = allocate<float *>(1);
  int *pivots = allocate<int>(n + 1);

  hipblasHandle_t handle;
  check(hipblasCreate(&handle));
#if HIPSHIFT_CUBLAS_VERSION >= 110000
  check(hipshiftBlasSetMathMode(handle, HIPBLAS_TF32_TENSOR_OP_MATH));
#endif
  check(hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_T, n, n, n, &one, a, n, a, n, &zero, c, n));
  check(hipshiftBlasGemmEx(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, &one, h, HIP_R_16F, n, h, HIP_R_16F, n, &zero,
                     c, HIP_R_32F, n, HIP_R_32F, HIPSHIFT_BLAS_GEMM_DEFAULT_TENSOR_OP));
  const __half halfOne = __float2half(1);
  check(hipblasHgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, &halfOne, h, n, h, n, &halfOne, h + n * n, n));
  check(hipblasSgetriBatched(handle, n, (float *const *)inputs, n, (int *)pivots, outputs, n, pivots + n, 1));
  check(hipblasCdotc(handle, n, z, 1, z, 1, &dot));
  check(hipblasSnrm2_64(handle, int64_t{n} * n, c, 1, &norm));
  withEpilogue(n, a, a, c);
  std::printf("%g %g\n", norm, hipCabsf(hipCmulf(dot, hipConjf(dot))));
  check(hipblasDestroy(handle));
}
