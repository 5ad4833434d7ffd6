// One layer of a network, through cuBLAS in three precisions and through cuBLASLt.
#include <cstdio>
#include <cstdlib>
#include <cublasLt.h>
#include <cublas_v2.h>

#ifdef CUBLAS_API_H_
static void check(cublasStatus_t status) {
  switch (status) {
  case CUBLAS_STATUS_SUCCESS:
    return;
  case CUBLAS_STATUS_LICENSE_ERROR:
    std::puts("no licence");
    break;
  default:
    std::puts(cublasGetStatusString(status));
  }
  std::exit(1);
}
#endif

template <class T> T *allocate(size_t count) {
  T *memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  return memory;
}

void withEpilogue(int n, const float *a, const float *b, float *c) {
  cublasLtHandle_t handle;
  cublasLtMatmulDesc_t product;
  cublasLtMatrixLayout_t square;
  cublasLtMatmulPreference_t preference;
  cublasLtMatmulHeuristicResult_t best = {};
  int found = 0;
  const float one = 1, zero = 0;
  const cublasLtEpilogue_t relu = CUBLASLT_EPILOGUE_RELU;
  check(cublasLtCreate(&handle));
  check(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  check(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &relu, sizeof relu));
  check(cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, n, n, n));
  check(cublasLtMatmulPreferenceCreate(&preference));
  check(cublasLtMatmulAlgoGetHeuristic(handle, product, square, square, square, square, preference, 1, &best, &found));
  check(cublasLtMatmul(handle, product, &one, a, square, b, square, &zero, c, square, c, square, &best.algo, nullptr, 0, 0));
  check(cublasLtDestroy(handle));
}

int main() {
  const int n = 64;
  const float one = 1, zero = 0;
  float *a = allocate<float>(n * n), *c = allocate<float>(n * n), norm = 0;
  __half *h = allocate<__half>(2 * n * n);
  cuComplex *z = allocate<cuComplex>(n), dot = make_cuComplex(0, 0);
  const float *const *inputs = allocate<const float *>(1);
  float **outputs = allocate<float *>(1);
  int *pivots = allocate<int>(n + 1);

  cublasHandle_t handle;
  check(cublasCreate(&handle));
#if CUBLAS_VERSION >= 110000
  check(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH));
#endif
  check(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, n, n, n, &one, a, n, a, n, &zero, c, n));
  check(cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, h, CUDA_R_16F, n, h, CUDA_R_16F, n, &zero,
                     c, CUDA_R_32F, n, CUDA_R_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  const __half halfOne = __float2half(1);
  check(cublasHgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &halfOne, h, n, h, n, &halfOne, h + n * n, n));
  check(cublasSgetriBatched(handle, n, inputs, n, pivots, outputs, n, pivots + n, 1));
  check(cublasCdotc(handle, n, z, 1, z, 1, &dot));
  check(cublasSnrm2_64(handle, int64_t{n} * n, c, 1, &norm));
  withEpilogue(n, a, a, c);
  std::printf("%g %g\n", norm, cuCabsf(cuCmulf(dot, cuConjf(dot))));
  check(cublasDestroy(handle));
}
