// The interfaces that take the host's memory: cuBLASXt and cuFFTW.
#include <cublasXt.h>
#include <cufftw.h>

#include "blas_status.h"

constexpr int M = 5, N = 4, K = 3, LD = 7, SIZE = LD * LD;

void tiled() {
    std::vector<float> a = Array<float>::drawn(SIZE), c = Array<float>::drawn(SIZE);
    std::vector<double> d = Array<double>::drawn(SIZE), e = Array<double>::drawn(SIZE);
    Array<float> onDevice(SIZE);
    const float alpha = 2, beta = -1;
    const double twice = 2;
    cublasXtHandle_t handle;
    int device = 0;
    show("Xt", cublasXtCreate(&handle));
    show("devices", cublasXtDeviceSelect(handle, 1, &device));
    show("tiles", cublasXtSetBlockDim(handle, 4));
    show("XtSgemm", cublasXtSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &alpha, a.data(), LD, onDevice, LD, &beta, c.data(), LD), c);
    show("XtDsyrk", cublasXtDsyrk(handle, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, N, K, &twice, d.data(), LD, &twice, e.data(), LD), e);
    show("XtDtrsm", cublasXtDtrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, M, N, &twice, d.data(), LD, e.data(), LD), e);
    show("XtSsymm", cublasXtSsymm(handle, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_UPPER, M, N, &alpha, a.data(), LD, a.data(), LD, &beta, onDevice, LD), onDevice);
    cublasXtDestroy(handle);
}

void asFftw() {
    std::vector<double> in = Array<double>::drawn(96), out(96), back(96);
    std::vector<float> small = Array<float>::drawn(96);
    const std::vector<double> original = in;
    const fftw_plan line = fftw_plan_dft_1d(12, (fftw_complex *)in.data(), (fftw_complex *)out.data(), FFTW_FORWARD, FFTW_ESTIMATE);
    const fftw_plan there = fftw_plan_dft_r2c_2d(4, 6, in.data(), (fftw_complex *)out.data(), FFTW_ESTIMATE);
    const fftw_plan home = fftw_plan_dft_c2r_2d(4, 6, (fftw_complex *)out.data(), back.data(), FFTW_ESTIMATE);
    const fftwf_plan cube = fftwf_plan_dft_3d(2, 3, 4, (fftwf_complex *)small.data(), (fftwf_complex *)small.data(), FFTW_BACKWARD, FFTW_ESTIMATE);
    fftw_execute(line);
    show("FFTW, a line", CUBLAS_STATUS_SUCCESS, out);
    fftw_execute(there);
    show("FFTW from reals", CUBLAS_STATUS_SUCCESS, out);
    fftw_execute(home);
    show("FFTW to reals", CUBLAS_STATUS_SUCCESS, back);
    fftwf_execute(cube);
    show("FFTW in place", CUBLAS_STATUS_SUCCESS, small);
    fftw_destroy_plan(line), fftw_destroy_plan(there), fftw_destroy_plan(home), fftwf_destroy_plan(cube);
}

int main(int count, char **arguments) {
    onlySection = count > 1 ? arguments[1] : nullptr;
    if (section("tiled")) tiled();
    if (section("fftw")) asFftw();
}
