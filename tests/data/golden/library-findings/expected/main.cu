#include <hip/hip_runtime.h>
#include "hipshift/blas.h"
#include "hipshift/dnn.h"
#include "hipshift/rtc.h"

hipblasOperation_t fromFlag(bool transpose) { return (hipblasOperation_t)transpose; }
hipblasFillMode_t fromNumber(int number) { return static_cast<hipblasFillMode_t>(number); }
hipblasSideMode_t left() { return hipblasSideMode_t(0); }

// None of these depends on a constant's number.
void takes(hipblasOperation_t);
size_t bytes() { return sizeof(hipblasOperation_t) * 2; }
hipblasOperation_t named() { return (hipblasOperation_t)HIPBLAS_OP_T; }
hipblasStatus_t status(int code) { return (hipblasStatus_t)code; }

bool isUnlicensed(hipblasStatus_t status) { return status == -1 /* CUBLAS_STATUS_LICENSE_ERROR */; }
void tune(hipblasHandle_t handle) { cublasSetSmCountTarget(handle, 16); }
miopenConvolutionMode_t flipped() { return CUDNN_CONVOLUTION; }

void compile(char *ptx) {
  hiprtcProgram program;
  hipshiftRtcCreateProgram(&program, "#include \"hipshift/warp.h\"\n"
                               "__global__ void k() { hipshift::syncwarp(); }", "k.cu", 0, nullptr, nullptr);
  hiprtcGetCode(program, ptx);
}
