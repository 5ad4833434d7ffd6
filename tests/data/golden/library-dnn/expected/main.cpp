// A convolution, its bias and a softmax.
#include "hipshift/dnn.h"

miopenStatus_t classify(const float *image, const float *weights, const float *bias, float *scores, float *chances) {
  const float one = 1, zero = 0;
  miopenHandle_t handle;
  miopenTensorDescriptor_t in, out, channels;
  miopenTensorDescriptor_t filter;
  miopenConvolutionDescriptor_t convolution;
  miopenCreate(&handle);
  miopenCreateTensorDescriptor(&in);
  miopenCreateTensorDescriptor(&out);
  miopenCreateTensorDescriptor(&channels);
  miopenCreateTensorDescriptor(&filter);
  miopenCreateConvolutionDescriptor(&convolution);
  hipshiftDnnSetTensor4dDescriptor(in, miopenTensorNHWC, miopenFloat, 1, 3, 32, 32);
  hipshiftDnnSetFilter4dDescriptor(filter, miopenFloat, miopenTensorNHWC, 10, 3, 5, 5);
  hipshiftDnnSetConvolution2dDescriptor(convolution, 2, 2, 1, 1, 1, 1, miopenConvolution, miopenFloat);
  int n, c, h, w, found;
  miopenGetConvolutionForwardOutputDim(convolution, in, filter, &n, &c, &h, &w);
  hipshiftDnnSetTensor4dDescriptor(out, miopenTensorNHWC, miopenFloat, n, c, h, w);
  hipshiftDnnSetTensor4dDescriptor(channels, miopenTensorNHWC, miopenFloat, 1, c, 1, 1);

  hipshiftDnnConvolutionFwdAlgoPerf_t ranked[HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_COUNT];
  size_t bytes = 0;
  void *workspace = nullptr;
  hipshiftDnnFindConvolutionForwardAlgorithm(handle, in, filter, convolution, out, HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_COUNT, &found, ranked);
  hipshiftDnnGetConvolutionForwardWorkspaceSize(handle, in, filter, convolution, out, ranked[0].algo, &bytes);
  hipMalloc(&workspace, bytes);
  hipshiftDnnConvolutionForward(handle, &one, in, image, filter, weights, convolution, ranked[0].algo, workspace, bytes, &zero, out, scores);
  hipshiftDnnAddTensor(handle, &one, channels, bias, &one, out, scores);
  return hipshiftDnnSoftmaxForward(handle, MIOPEN_SOFTMAX_ACCURATE, MIOPEN_SOFTMAX_MODE_CHANNEL, &one, out, scores, &zero, out, chances);
}
