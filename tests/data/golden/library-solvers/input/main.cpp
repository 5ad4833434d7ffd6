// Steps of a spectral solver: a transform, a sparse product, and a dense factorisation.
#include <cuda_runtime.h>
#include <cufft.h>
#include <cusolverDn.h>
#include <cusparse.h>

bool smooth(cufftReal *field, cufftComplex *spectrum, int n, cudaStream_t stream) {
  cufftHandle forward, inverse;
  if (cufftPlan1d(&forward, n, CUFFT_R2C, 1) != CUFFT_SUCCESS)
    return false;
  cufftPlanMany(&inverse, 1, &n, nullptr, 1, n, nullptr, 1, n, CUFFT_C2C, 1);
  cufftSetStream(forward, stream);
  cufftExecR2C(forward, field, spectrum);
  const cufftResult result = cufftExecC2C(inverse, spectrum, spectrum, CUFFT_INVERSE);
  cufftDestroy(forward);
  cufftDestroy(inverse);
  return result == CUFFT_SUCCESS;
}

int multiply(int n, int entries, int *rows, int *columns, float *values, float *x, float *y) {
  const float one = 1, zero = 0;
  cusparseHandle_t handle;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t in, out;
  cusparseCreate(&handle);
  cusparseCreateCsr(&matrix, n, n, entries, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&in, n, x, CUDA_R_32F);
  cusparseCreateDnVec(&out, n, y, CUDA_R_32F);
  size_t bytes = 0;
  void *buffer = nullptr;
  cusparseSpMV_bufferSize(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, CUDA_R_32F,
                          CUSPARSE_SPMV_ALG_DEFAULT, &bytes);
  cudaMalloc(&buffer, bytes);
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, CUDA_R_32F,
               CUSPARSE_SPMV_ALG_DEFAULT, buffer);

  cusparseMatDescr_t general;
  int blockBytes = 0;
  cusparseCreateMatDescr(&general);
  cusparseScsr2gebsr_bufferSize(handle, CUSPARSE_DIRECTION_ROW, n, n, general, values, rows, columns, 2, 2, &blockBytes);
  cusparseDestroy(handle);
  return blockBytes;
}

bool solve(int n, double *a, double *b, int *info) {
  cusolverDnHandle_t handle;
  int words = 0;
  double *work = nullptr;
  cusolverDnCreate(&handle);
  cusolverDnDpotrf_bufferSize(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, &words);
  cudaMalloc(&work, words * sizeof(double));
  cusolverDnDpotrf(handle, CUBLAS_FILL_MODE_LOWER, n, a, n, work, words, info);
  const cusolverStatus_t status = cusolverDnDpotrs(handle, CUBLAS_FILL_MODE_LOWER, n, 1, a, n, b, n, info);
  cusolverDnDestroy(handle);
  return status == CUSOLVER_STATUS_SUCCESS;
}
