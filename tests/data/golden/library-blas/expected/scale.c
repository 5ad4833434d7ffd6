#include "hipshift/blas.h"

hipblasStatus_t rotate(hipblasHandle_t handle, int n, hipDoubleComplex *x) {
  const hipDoubleComplex i = make_hipDoubleComplex(0, 1);
  return hipblasZscal(handle, n, &i, x, 1);
}
