#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

int main() {
  cublasHandle_t blas;
  cublasLtHandle_t blasLt;
  cufftHandle plan;
  curandGenerator_t generator;
  cusolverDnHandle_t solver;
  cusparseHandle_t sparse;
  int major, minor;
  return cublasCreate(&blas) || cublasLtCreate(&blasLt) || cufftPlan1d(&plan, 8, CUFFT_C2C, 1) ||
         curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT) || cusolverDnCreate(&solver) ||
         cusparseCreate(&sparse) || nvrtcVersion(&major, &minor);
}
