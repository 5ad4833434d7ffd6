#include <cublas_v2.h>
#include <cudnn.h>
#include <nvrtc.h>

cublasOperation_t fromFlag(bool transpose) { return (cublasOperation_t)transpose; }
cublasFillMode_t fromNumber(int number) { return static_cast<cublasFillMode_t>(number); }
cublasSideMode_t left() { return cublasSideMode_t(0); }

// None of these depends on a constant's number.
void takes(cublasOperation_t);
size_t bytes() { return sizeof(cublasOperation_t) * 2; }
cublasOperation_t named() { return (cublasOperation_t)CUBLAS_OP_T; }
cublasStatus_t status(int code) { return (cublasStatus_t)code; }

bool isUnlicensed(cublasStatus_t status) { return status == CUBLAS_STATUS_LICENSE_ERROR; }
void tune(cublasHandle_t handle) { cublasSetSmCountTarget(handle, 16); }
cudnnConvolutionMode_t flipped() { return CUDNN_CONVOLUTION; }

void compile(char *ptx) {
  nvrtcProgram program;
  nvrtcCreateProgram(&program, "__global__ void k() { __syncwarp(); }", "k.cu", 0, nullptr, nullptr);
  nvrtcGetPTX(program, ptx);
}
