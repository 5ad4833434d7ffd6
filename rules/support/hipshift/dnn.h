/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * cuDNN's calls whose arguments MIOpen takes in another order or form. What MIOpen cannot do is refused with
 * miopenStatusNotImplemented.
 */
#ifndef HIPSHIFT_DNN_H
#define HIPSHIFT_DNN_H

#include "dnn_convolution.h"
#include "library_levels.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

static inline size_t hipshiftDnnGetVersion(void) { return HIPSHIFT_CUDNN_VERSION; }

static inline miopenStatus_t hipshiftDnnSetTensorNdDescriptorEx(miopenTensorDescriptor_t tensor,
                                                                miopenTensorLayout_t layout,
                                                                miopenDataType_t type, int rank,
                                                                const int *lengths) {
  if (layout == miopenTensorNCHW)
    return miopenSetTensorDescriptor(tensor, type, rank, lengths, NULL);
  if (layout != miopenTensorNHWC || rank < 3 || rank > HIPSHIFT_DNN_DIM_MAX)
    return miopenStatusNotImplemented;
  /* The lengths come as N, C, H, W whatever the layout. */
  int strides[HIPSHIFT_DNN_DIM_MAX];
  int stride = lengths[1];
  for (int axis = rank - 1; axis >= 2; stride *= lengths[axis--])
    strides[axis] = stride;
  strides[0] = stride;
  strides[1] = 1;
  return miopenSetTensorDescriptor(tensor, type, rank, lengths, strides);
}

static inline miopenStatus_t hipshiftDnnSetTensor4dDescriptor(miopenTensorDescriptor_t tensor,
                                                              miopenTensorLayout_t layout,
                                                              miopenDataType_t type, int n, int c, int h,
                                                              int w) {
  const int lengths[] = {n, c, h, w};
  return hipshiftDnnSetTensorNdDescriptorEx(tensor, layout, type, 4, lengths);
}

static inline miopenStatus_t hipshiftDnnSetFilter4dDescriptor(miopenTensorDescriptor_t filter,
                                                              miopenDataType_t type,
                                                              miopenTensorLayout_t layout, int k, int c,
                                                              int h, int w) {
  return hipshiftDnnSetTensor4dDescriptor(filter, layout, type, k, c, h, w);
}

static inline miopenStatus_t hipshiftDnnSetFilterNdDescriptor(miopenTensorDescriptor_t filter,
                                                              miopenDataType_t type,
                                                              miopenTensorLayout_t layout, int rank,
                                                              const int *lengths) {
  return hipshiftDnnSetTensorNdDescriptorEx(filter, layout, type, rank, lengths);
}

/* C = alpha A + beta C, with A repeated along its axes of length 1. */
static inline miopenStatus_t hipshiftDnnAddTensor(miopenHandle_t handle, const void *alpha,
                                                  miopenTensorDescriptor_t aShape, const void *a,
                                                  const void *beta, miopenTensorDescriptor_t cShape,
                                                  void *c) {
  /* C is the first operand, since MIOpen repeats only the second. All its bits are zero as either type. */
  const double zero = 0;
  return miopenOpTensor(handle, miopenTensorOpAdd, beta, cShape, c, alpha, aShape, a, &zero, cShape, c);
}

/* MIOpen has no choice about NaN. Its alpha is the ceiling of a clipped ReLU and ELU's factor, and tanh is
 * beta tanh(alpha x). */
static inline miopenStatus_t hipshiftDnnSetActivationDescriptor(miopenActivationDescriptor_t activation,
                                                                miopenActivationMode_t mode,
                                                                miopenNanPropagation_t nan,
                                                                double coefficient) {
  const int hasCoefficient = mode == miopenActivationCLIPPEDRELU || mode == miopenActivationELU;
  return miopenSetActivationDescriptor(activation, mode, hasCoefficient ? coefficient : 1, 1, 1);
}

static inline miopenStatus_t hipshiftDnnSetPooling2dDescriptor(miopenPoolingDescriptor_t pooling,
                                                               miopenPoolingMode_t mode,
                                                               miopenNanPropagation_t nan, int height,
                                                               int width, int padH, int padW, int strideH,
                                                               int strideW) {
  return miopenSet2dPoolingDescriptor(pooling, mode, height, width, padH, padW, strideH, strideW);
}

static inline miopenStatus_t hipshiftDnnSetPoolingNdDescriptor(miopenPoolingDescriptor_t pooling,
                                                               miopenPoolingMode_t mode,
                                                               miopenNanPropagation_t nan, int rank,
                                                               const int *window, const int *padding,
                                                               const int *strides) {
  return miopenSetNdPoolingDescriptor(pooling, mode, rank, (int *)window, (int *)padding, (int *)strides);
}

static inline miopenStatus_t hipshiftDnnPoolingForward(miopenHandle_t handle,
                                                       miopenPoolingDescriptor_t pooling, const void *alpha,
                                                       miopenTensorDescriptor_t xShape, const void *x,
                                                       const void *beta, miopenTensorDescriptor_t yShape,
                                                       void *y) {
  return miopenPoolingForward(handle, pooling, alpha, xShape, x, beta, yShape, y, false, NULL, 0);
}

static inline miopenStatus_t
hipshiftDnnSoftmaxForward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm, miopenSoftmaxMode_t mode,
                          const void *alpha, miopenTensorDescriptor_t xShape, const void *x, const void *beta,
                          miopenTensorDescriptor_t yShape, void *y) {
  return miopenSoftmaxForward_V2(handle, alpha, xShape, x, beta, yShape, y, algorithm, mode);
}

static inline miopenStatus_t
hipshiftDnnSoftmaxBackward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm,
                           miopenSoftmaxMode_t mode, const void *alpha, miopenTensorDescriptor_t yShape,
                           const void *y, miopenTensorDescriptor_t dyShape, const void *dy, const void *beta,
                           miopenTensorDescriptor_t dxShape, void *dx) {
  return miopenSoftmaxBackward_V2(handle, alpha, yShape, y, dyShape, dy, beta, dxShape, dx, algorithm, mode);
}

#pragma GCC diagnostic pop

#endif
