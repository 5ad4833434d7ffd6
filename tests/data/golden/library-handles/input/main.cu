#include <cstdio>
#include <cublasLt.h>
#include <cusolverDn.h>
#include <cusparse.h>

const char *release(cublasHandle_t handle) { return cublasDestroy(handle) ? "?" : "blas"; }
const char *release(cusparseHandle_t handle) { return cusparseDestroy(handle) ? "?" : "sparse"; }

template <class Handle> struct Kind { static constexpr const char *name = "another"; };
template <> struct Kind<cusparseDnVecDescr_t> { static constexpr const char *name = "vector"; };

// Nothing tells this one apart, so it keeps ROCm's type.
void make(cusolverDnHandle_t *handle) { cusolverDnCreate(handle); }

int main() {
  cublasHandle_t blas;
  cusparseHandle_t sparse;
  cusparseDnVecDescr_t vector;
  cusolverDnHandle_t solver;
  cublasCreate(&blas);
  cusparseCreate(&sparse);
  cusparseCreateDnVec(&vector, 4, NULL, CUDA_R_32F);
  make(&solver);
  const cublasLtHandle_t light = reinterpret_cast<cublasLtHandle_t>(blas);
  std::printf("%s %s %d\n", Kind<decltype(vector)>::name, Kind<decltype(solver)>::name, light != nullptr);
  std::printf("%d %u %d\n", CUBLAS_OP_T, (unsigned)CUBLAS_FILL_MODE_LOWER, cublasSscal(blas, 1, nullptr, nullptr, 1));
  std::printf("%s\n", release(blas));
  std::printf("%s\n", release(sparse));
}
