#include "cublas_v2.h"

cublasStatus_t rotate(cublasHandle_t handle, int n, cuDoubleComplex *x) {
  const cuDoubleComplex i = make_cuDoubleComplex(0, 1);
  return cublasZscal(handle, n, &i, x, 1);
}
