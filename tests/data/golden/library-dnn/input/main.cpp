// A convolution, its bias and a softmax.
#include <cudnn.h>

cudnnStatus_t classify(const float *image, const float *weights, const float *bias, float *scores, float *chances) {
  const float one = 1, zero = 0;
  cudnnHandle_t handle;
  cudnnTensorDescriptor_t in, out, channels;
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t convolution;
  cudnnCreate(&handle);
  cudnnCreateTensorDescriptor(&in);
  cudnnCreateTensorDescriptor(&out);
  cudnnCreateTensorDescriptor(&channels);
  cudnnCreateFilterDescriptor(&filter);
  cudnnCreateConvolutionDescriptor(&convolution);
  cudnnSetTensor4dDescriptor(in, CUDNN_TENSOR_NHWC, CUDNN_DATA_FLOAT, 1, 3, 32, 32);
  cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NHWC, 10, 3, 5, 5);
  cudnnSetConvolution2dDescriptor(convolution, 2, 2, 1, 1, 1, 1, CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT);
  int n, c, h, w, found;
  cudnnGetConvolution2dForwardOutputDim(convolution, in, filter, &n, &c, &h, &w);
  cudnnSetTensor4dDescriptor(out, CUDNN_TENSOR_NHWC, CUDNN_DATA_FLOAT, n, c, h, w);
  cudnnSetTensor4dDescriptor(channels, CUDNN_TENSOR_NHWC, CUDNN_DATA_FLOAT, 1, c, 1, 1);

  cudnnConvolutionFwdAlgoPerf_t ranked[CUDNN_CONVOLUTION_FWD_ALGO_COUNT];
  size_t bytes = 0;
  void *workspace = nullptr;
  cudnnFindConvolutionForwardAlgorithm(handle, in, filter, convolution, out, CUDNN_CONVOLUTION_FWD_ALGO_COUNT, &found, ranked);
  cudnnGetConvolutionForwardWorkspaceSize(handle, in, filter, convolution, out, ranked[0].algo, &bytes);
  cudaMalloc(&workspace, bytes);
  cudnnConvolutionForward(handle, &one, in, image, filter, weights, convolution, ranked[0].algo, workspace, bytes, &zero, out, scores);
  cudnnAddTensor(handle, &one, channels, bias, &one, out, scores);
  return cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_CHANNEL, &one, out, scores, &zero, out, chances);
}
