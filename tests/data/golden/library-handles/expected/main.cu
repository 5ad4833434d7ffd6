#include <hip/hip_runtime.h>
#include "hipshift/blas.h"
#include "hipshift/blas_lt.h"
#include "hipshift/handles.h"
#include <cstdio>
#include "hipshift/blas_lt.h"
#include "hipshift/solver.h"
#include "hipshift/sparse.h"

const char *release(hipshiftBlasHandle_t handle) { return hipblasDestroy(handle) ? "?" : "blas"; }
const char *release(hipshiftSparseHandle_t handle) { return hipsparseDestroy(handle) ? "?" : "sparse"; }

template <class Handle> struct Kind { static constexpr const char *name = "another"; };
template <> struct Kind<hipshiftSparseDnVecDescr_t> { static constexpr const char *name = "vector"; };

// Nothing tells this one apart, so it keeps ROCm's type.
void make(hipshiftSolverDnHandle_t *handle) { hipsolverDnCreate((hipsolverDnHandle_t *)(handle)); }

int main() {
  hipshiftBlasHandle_t blas;
  hipshiftSparseHandle_t sparse;
  hipshiftSparseDnVecDescr_t vector;
  hipshiftSolverDnHandle_t solver;
  hipblasCreate((hipblasHandle_t *)(&blas));
  hipsparseCreate((hipsparseHandle_t *)(&sparse));
  hipshiftSparseCreateDnVec((hipsparseDnVecDescr_t *)(&vector), 4, NULL, HIP_R_32F);
  make(&solver);
  const hipblasLtHandle_t light = reinterpret_cast<hipblasLtHandle_t>(hipshiftBlasLtHandleOf(blas));
  std::printf("%s %s %d\n", Kind<decltype(vector)>::name, Kind<decltype(solver)>::name, light != nullptr);
  std::printf("%d %u %d\n", hipshiftBlasNumber(HIPBLAS_OP_T), (unsigned)hipshiftBlasNumber(HIPBLAS_FILL_MODE_LOWER), hipshiftBlasNumber(hipblasSscal(blas, 1, nullptr, nullptr, 1)));
  std::printf("%s\n", release(blas));
  std::printf("%s\n", release(sparse));
}
