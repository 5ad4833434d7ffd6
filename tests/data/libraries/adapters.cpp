// Stand-ins for hipRTC, ROCTx and MIOpen that print their arguments, called through the support headers.
#include "hipshift/dnn.h"
#include "hipshift/nvtx.h"
#include "hipshift/rtc.h"
#include "hipshift/sparse.h"

#include <string>

#if HIP_VERSION_MAJOR < 7
using Options = const char **;
#else
using Options = const char *const *;
#endif

hiprtcResult hiprtcCompileProgram(hiprtcProgram, int count, Options options) {
  for (int index = 0; index < count; ++index)
    printf("option %s\n", strncmp(options[index], "-idirafter", 10) == 0 ? "for ROCm's headers" : options[index]);
  return HIPRTC_SUCCESS;
}
hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram, size_t *size) {
  *size = 2;
  return HIPRTC_SUCCESS;
}
hiprtcResult hiprtcGetProgramLog(hiprtcProgram, char *log) {
  memcpy(log, "ok", 2);
  return HIPRTC_SUCCESS;
}

int roctxRangePushA(const char *message) { return printf("range %s\n", message); }

// A descriptor here is its own name.
static miopenTensorDescriptor_t tensor(const char *name) { return (miopenTensorDescriptor_t)name; }

miopenStatus_t miopenSetTensorDescriptor(miopenTensorDescriptor_t, miopenDataType_t, int, const int *, const int *s) {
  printf("strides %d %d %d %d\n", s[0], s[1], s[2], s[3]);
  return miopenStatusSuccess;
}
miopenStatus_t miopenGetTensorDescriptor(miopenTensorDescriptor_t, miopenDataType_t *type, int *, int *) {
  *type = miopenFloat;
  return miopenStatusSuccess;
}
miopenStatus_t miopenConvolutionForwardGetSolution(miopenHandle_t, miopenTensorDescriptor_t, miopenTensorDescriptor_t,
                                                   miopenConvolutionDescriptor_t, miopenTensorDescriptor_t, size_t,
                                                   size_t *count, miopenConvSolution_t *solutions) {
  solutions[0] = {1.0F, 4096, 11, miopenConvolutionAlgoGEMM};
  solutions[1] = {2.0F, 0, 22, miopenConvolutionAlgoDirect};
  *count = 2;
  return miopenStatusSuccess;
}
miopenStatus_t miopenConvolutionForwardImmediate(miopenHandle_t, miopenTensorDescriptor_t wShape, const void *w,
                                                 miopenTensorDescriptor_t xShape, const void *x,
                                                 miopenConvolutionDescriptor_t, miopenTensorDescriptor_t, void *,
                                                 void *, size_t, uint64_t solution) {
  printf("filter %s %s, input %s %s, solution %d\n", (char *)wShape, (char *)w, (char *)xShape, (char *)x, (int)solution);
  return miopenStatusSuccess;
}

static void convolve(size_t workspace, float beta) {
  const float one = 1;
  if (hipshiftDnnConvolutionForward(nullptr, &one, tensor("X"), "x", tensor("W"), "w", nullptr,
                                    HIPSHIFT_DNN_CONVOLUTION_FWD_ALGO_FFT, nullptr, workspace, &beta, tensor("Y"),
                                    nullptr) == miopenStatusNotImplemented)
    puts("refused");
}

static void giveSize(size_t *size) { *size = 300; }

int main() {
  const char *const options[] = {"--gpu-architecture=sm_94", "-arch=compute_70", "--gpu-architecture=gfx942",
                                 "--include-path=/a b", "--define-macro=P=a*b", "-DQ=*", "--std=c++17",
                                 "--fmad=false", "-G", "-maxrregcount=32", "restrict", "--use_fast_math"};
  hipshiftRtcCompileProgram(nullptr, sizeof options / sizeof *options, options);
  size_t size = 0;
  hipshiftRtcGetProgramLogSize(nullptr, &size);
  std::string log(size, '#');
  hipshiftRtcGetProgramLog(nullptr, &log[0]);
  printf("log of %zu bytes: %s\n", size, log.c_str());

  nvtxEventAttributes_t event = {};
  event.messageType = NVTX_MESSAGE_TYPE_REGISTERED;
  event.message.registered = nvtxDomainRegisterStringA(nullptr, std::string("step").c_str());
  nvtxRangePushEx(&event);
  printf("unlinked pop %d\n", nvtxRangePop());

  hipshiftDnnSetFilter4dDescriptor(nullptr, miopenFloat, miopenTensorNHWC, 2, 3, 5, 7);
  convolve(4096, 0);
  convolve(100, 0);
  convolve(4096, 1);

  int bytes = 0;
  giveSize(hipshift::size_as_int(&bytes));
  printf("size %d\n", bytes);
}
