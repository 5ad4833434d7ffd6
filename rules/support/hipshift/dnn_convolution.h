/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuDNN's convolutions through MIOpen's immediate mode. MIOpen chooses the algorithm, so cuDNN's are only
 * names here, and a search gives one result.
 */
#ifndef HIPSHIFT_DNN_CONVOLUTION_H
#define HIPSHIFT_DNN_CONVOLUTION_H

#ifdef __HIP_PLATFORM_NVIDIA__
#error "MIOpen runs only on AMD GPUs; build the cuDNN original for NVIDIA."
#endif

#ifndef MIOPEN_BETA_API
#define MIOPEN_BETA_API 1
#endif

#include <hip/hip_runtime.h>
#include <miopen/miopen.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define HIPSHIFT_DNN_DIM_MAX 8
#define HIPSHIFT_DNN_BN_MIN_EPSILON 0.0

typedef enum {
  HIPSHIFT_DNN_DEFAULT_MATH,
  HIPSHIFT_DNN_TENSOR_OP_MATH,
  HIPSHIFT_DNN_TENSOR_OP_MATH_ALLOW_CONVERSION,
  HIPSHIFT_DNN_FMA_MATH
} hipshiftDnnMathType_t;
typedef enum { HIPSHIFT_DNN_NON_DETERMINISTIC, HIPSHIFT_DNN_DETERMINISTIC } hipshiftDnnDeterminism_t;

typedef enum {
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_GEMM,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_DIRECT,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_FFT,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_FFT_TILING,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_WINOGRAD,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED,
  HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_COUNT
} hipshiftDnnConvolutionFwdAlgo_t;

typedef enum {
  HIPSHIFT_DNN_CONVOLUTION_BWD_DATA_ALGO_0,
  HIPSHIFT_DNN_CONVOLUTION_BWD_DATA_ALGO_1,
  HIPSHIFT_DNN_CONVOLUTION_BWD_DATA_ALGO_FFT,
  HIPSHIFT_DNN_CONVOLUTION_BWD_DATA_ALGO_FFT_TILING,
  HIPSHIFT_DNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD,
  HIPSHIFT_DNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED,
  HIPSHIFT_DNN_CONVOLUTION_BWD_DATA_ALGO_COUNT
} hipshiftDnnConvolutionBwdDataAlgo_t;

typedef enum {
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_0,
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_1,
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_FFT,
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_3,
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD,
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED,
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING,
  HIPSHIFT_DNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT
} hipshiftDnnConvolutionBwdFilterAlgo_t;

/* MIOpen sums in the precision that suits the data, on matrix cores where it can. */
static inline miopenStatus_t hipshiftDnnSetConvolution2dDescriptor(miopenConvolutionDescriptor_t convolution,
                                                                   int padH, int padW, int strideH,
                                                                   int strideW, int dilationH, int dilationW,
                                                                   miopenConvolutionMode_t mode,
                                                                   miopenDataType_t sums) {
  return miopenInitConvolutionDescriptor(convolution, mode, padH, padW, strideH, strideW, dilationH,
                                         dilationW);
}

static inline miopenStatus_t hipshiftDnnSetConvolutionNdDescriptor(miopenConvolutionDescriptor_t convolution,
                                                                   int rank, const int *padding,
                                                                   const int *strides, const int *dilations,
                                                                   miopenConvolutionMode_t mode,
                                                                   miopenDataType_t sums) {
  return miopenInitConvolutionNdDescriptor(convolution, rank, padding, strides, dilations, mode);
}

static inline miopenStatus_t hipshiftDnnSetConvolutionMathType(miopenConvolutionDescriptor_t convolution,
                                                               hipshiftDnnMathType_t type) {
  return miopenStatusSuccess;
}

static inline miopenStatus_t
hipshiftDnnGetConvolutionNdForwardOutputDim(miopenConvolutionDescriptor_t convolution,
                                            miopenTensorDescriptor_t input, miopenTensorDescriptor_t filter,
                                            int rank, int *lengths) {
  return miopenGetConvolutionNdForwardOutputDim(convolution, input, filter, &rank, lengths);
}

/* Whether the result is to be stored as it is, which is all that immediate mode does. */
static inline bool hipshiftDnnIsUnscaled(miopenTensorDescriptor_t result, const void *alpha,
                                         const void *beta) {
  miopenDataType_t type = miopenFloat;
  if (miopenGetTensorDescriptor(result, &type, NULL, NULL) != miopenStatusSuccess)
    return false;
  return type == miopenDouble ? *(const double *)alpha == 1 && *(const double *)beta == 0
                              : *(const float *)alpha == 1 && *(const float *)beta == 0;
}

typedef miopenStatus_t (*hipshiftDnnSolutionList)(miopenHandle_t, miopenTensorDescriptor_t,
                                                  miopenTensorDescriptor_t, miopenConvolutionDescriptor_t,
                                                  miopenTensorDescriptor_t, size_t, size_t *,
                                                  miopenConvSolution_t *);

/* The fastest solution that needs at most `bytes` of workspace. */
static inline miopenStatus_t
hipshiftDnnChoose(hipshiftDnnSolutionList list, miopenHandle_t handle, miopenTensorDescriptor_t first,
                  miopenTensorDescriptor_t second, miopenConvolutionDescriptor_t convolution,
                  miopenTensorDescriptor_t result, size_t bytes, miopenConvSolution_t *chosen) {
  miopenConvSolution_t solutions[32];
  size_t count = 0;
  const miopenStatus_t status = list(handle, first, second, convolution, result,
                                     sizeof solutions / sizeof solutions[0], &count, solutions);
  for (size_t index = 0; status == miopenStatusSuccess && index < count; ++index)
    if (solutions[index].workspace_size <= bytes) {
      *chosen = solutions[index];
      return status;
    }
  return status != miopenStatusSuccess ? status : miopenStatusNotImplemented;
}

/* The calls of one direction, which computes `out` from `a` and `b`. MIOpen takes those two in the other
 * order. */
#define HIPSHIFT_DNN_DIRECTION(Name, Short, MiopenName)                                                      \
  typedef struct {                                                                                           \
    hipshiftDnnConvolution##Short##Algo_t algo;                                                              \
    miopenStatus_t status;                                                                                   \
    float time;                                                                                              \
    size_t memory;                                                                                           \
    hipshiftDnnDeterminism_t determinism;                                                                    \
    hipshiftDnnMathType_t mathType;                                                                          \
  } hipshiftDnnConvolution##Short##AlgoPerf_t;                                                               \
                                                                                                             \
  static inline miopenStatus_t hipshiftDnnGetConvolution##Name##WorkspaceSize(                               \
      miopenHandle_t handle, miopenTensorDescriptor_t aShape, miopenTensorDescriptor_t bShape,               \
      miopenConvolutionDescriptor_t convolution, miopenTensorDescriptor_t outShape,                          \
      hipshiftDnnConvolution##Short##Algo_t algorithm, size_t *bytes) {                                      \
    miopenConvSolution_t best;                                                                               \
    const miopenStatus_t status =                                                                            \
        hipshiftDnnChoose(miopenConvolution##MiopenName##GetSolution, handle, bShape, aShape, convolution,   \
                          outShape, (size_t)-1, &best);                                                      \
    *bytes = status == miopenStatusSuccess ? best.workspace_size : 0;                                        \
    return status;                                                                                           \
  }                                                                                                          \
                                                                                                             \
  static inline miopenStatus_t hipshiftDnnFindConvolution##Name##Algorithm(                                  \
      miopenHandle_t handle, miopenTensorDescriptor_t aShape, miopenTensorDescriptor_t bShape,               \
      miopenConvolutionDescriptor_t convolution, miopenTensorDescriptor_t outShape, int wanted, int *found,  \
      hipshiftDnnConvolution##Short##AlgoPerf_t *results) {                                                  \
    miopenConvSolution_t best;                                                                               \
    const miopenStatus_t status =                                                                            \
        hipshiftDnnChoose(miopenConvolution##MiopenName##GetSolution, handle, bShape, aShape, convolution,   \
                          outShape, (size_t)-1, &best);                                                      \
    *found = status == miopenStatusSuccess && wanted > 0;                                                    \
    if (*found) {                                                                                            \
      const hipshiftDnnConvolution##Short##AlgoPerf_t only = {(hipshiftDnnConvolution##Short##Algo_t)0,      \
                                                              status,                                        \
                                                              best.time,                                     \
                                                              best.workspace_size,                           \
                                                              HIPSHIFT_DNN_NON_DETERMINISTIC,                \
                                                              HIPSHIFT_DNN_DEFAULT_MATH};                    \
      *results = only;                                                                                       \
    }                                                                                                        \
    return status;                                                                                           \
  }                                                                                                          \
                                                                                                             \
  static inline miopenStatus_t hipshiftDnnConvolution##Name(                                                 \
      miopenHandle_t handle, const void *alpha, miopenTensorDescriptor_t aShape, const void *a,              \
      miopenTensorDescriptor_t bShape, const void *b, miopenConvolutionDescriptor_t convolution,             \
      hipshiftDnnConvolution##Short##Algo_t algorithm, void *workspace, size_t bytes, const void *beta,      \
      miopenTensorDescriptor_t outShape, void *out) {                                                        \
    if (!hipshiftDnnIsUnscaled(outShape, alpha, beta))                                                       \
      return miopenStatusNotImplemented;                                                                     \
    miopenConvSolution_t best;                                                                               \
    const miopenStatus_t status = hipshiftDnnChoose(miopenConvolution##MiopenName##GetSolution, handle,      \
                                                    bShape, aShape, convolution, outShape, bytes, &best);    \
    if (status != miopenStatusSuccess)                                                                       \
      return status;                                                                                         \
    return miopenConvolution##MiopenName##Immediate(handle, bShape, b, aShape, a, convolution, outShape,     \
                                                    out, workspace, bytes, best.solution_id);                \
  }

HIPSHIFT_DNN_DIRECTION(Forward, Fwd, Forward)
HIPSHIFT_DNN_DIRECTION(BackwardData, BwdData, BackwardData)
HIPSHIFT_DNN_DIRECTION(BackwardFilter, BwdFilter, BackwardWeights)

#undef HIPSHIFT_DNN_DIRECTION
#pragma GCC diagnostic pop

#endif
