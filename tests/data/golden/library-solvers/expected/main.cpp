// Steps of a spectral solver: a transform, a sparse product, and a dense factorisation.
#include <hip/hip_runtime.h>
#include <hipfft/hipfft.h>
#include "hipshift/solver.h"
#include "hipshift/sparse.h"

bool smooth(hipfftReal *field, hipfftComplex *spectrum, int n, hipStream_t stream) {
  hipfftHandle forward, inverse;
  if (hipfftPlan1d(&forward, n, HIPFFT_R2C, 1) != HIPFFT_SUCCESS)
    return false;
  hipfftPlanMany(&inverse, 1, &n, nullptr, 1, n, nullptr, 1, n, HIPFFT_C2C, 1);
  hipfftSetStream(forward, stream);
  hipfftExecR2C(forward, field, spectrum);
  const hipfftResult result = hipfftExecC2C(inverse, spectrum, spectrum, HIPFFT_BACKWARD);
  hipfftDestroy(forward);
  hipfftDestroy(inverse);
  return result == HIPFFT_SUCCESS;
}

int multiply(int n, int entries, int *rows, int *columns, float *values, float *x, float *y) {
  const float one = 1, zero = 0;
  hipsparseHandle_t handle;
  hipsparseSpMatDescr_t matrix;
  hipsparseDnVecDescr_t in, out;
  hipsparseCreate(&handle);
  hipshiftSparseCreateCsr(&matrix, n, n, entries, rows, columns, values, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I,
                    HIPSPARSE_INDEX_BASE_ZERO, HIP_R_32F);
  hipshiftSparseCreateDnVec(&in, n, x, HIP_R_32F);
  hipshiftSparseCreateDnVec(&out, n, y, HIP_R_32F);
  size_t bytes = 0;
  void *buffer = nullptr;
  hipshiftSparseSpMV_bufferSize(handle, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, HIP_R_32F,
                          HIPSPARSE_SPMV_ALG_DEFAULT, &bytes);
  hipMalloc(&buffer, bytes);
  hipshiftSparseSpMV(handle, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, HIP_R_32F,
               HIPSPARSE_SPMV_ALG_DEFAULT, buffer);

  hipsparseMatDescr_t general;
  int blockBytes = 0;
  hipsparseCreateMatDescr(&general);
  hipsparseScsr2gebsr_bufferSize(handle, HIPSPARSE_DIRECTION_ROW, n, n, general, values, rows, columns, 2, 2, hipshift::size_as_int(&blockBytes));
  hipsparseDestroy(handle);
  return blockBytes;
}

bool solve(int n, double *a, double *b, int *info) {
  hipsolverDnHandle_t handle;
  int words = 0;
  double *work = nullptr;
  hipsolverDnCreate(&handle);
  hipsolverDnDpotrf_bufferSize(handle, HIPBLAS_FILL_MODE_LOWER, n, a, n, &words);
  hipMalloc(&work, words * sizeof(double));
  hipsolverDnDpotrf(handle, HIPBLAS_FILL_MODE_LOWER, n, a, n, work, words, info);
  const hipsolverStatus_t status = hipsolverDnDpotrs(handle, HIPBLAS_FILL_MODE_LOWER, n, 1, a, n, b, n, info);
  hipsolverDnDestroy(handle);
  return status == HIPSOLVER_STATUS_SUCCESS;
}
