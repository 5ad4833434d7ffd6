// cuBLAS's first interface, which has no handles.
#include <cublas.h>

#include "blas_status.h"

constexpr int M = 5, N = 4, K = 3, LD = 7, SIZE = LD * LD;

int main() {
    show("init", cublasInit());
    Array<float> a(SIZE), b(SIZE), c(SIZE);
    Array<cuDoubleComplex> x(SIZE), y(SIZE);
    const cuDoubleComplex alpha = number<cuDoubleComplex>(2, -1);
    float *own = nullptr;
    show("alloc", cublasAlloc(SIZE, sizeof(float), (void **)&own));
    cublasSetVector(SIZE, sizeof(float), a.host.data(), 1, own, 1);
    cublasSgemm('n', 'T', M, N, K, 2, own, LD, b, LD, -1, c, LD);
    show("Sgemm", cublasGetError(), c);
    cublasSgemv('t', M, N, 2, a, LD, b, 1, 3, c, 2);
    show("Sgemv", cublasGetError(), c);
    cublasSaxpy(M, 2, a, 1, c, 1), cublasSscal(N, 3, c, 2), cublasScopy(K, a, 2, b, 1), cublasSswap(K, a, 1, c, 3);
    show("vectors", cublasGetError(), a, b, c);
    show("results", CUBLAS_STATUS_SUCCESS, cublasSdot(M, a, 1, b, 1), cublasSnrm2(M, a, 1), cublasSasum(M, a, 1), cublasIsamax(M, c, 1), cublasZdotc(M, x, 1, y, 1));
    cublasStrmm('L', 'U', 'N', 'U', M, N, 2, a, LD, c, LD);
    show("Strmm", cublasGetError(), c);
    cublasStrsm('R', 'L', 'T', 'U', M, N, 2, a, LD, b, LD);
    show("Strsm", cublasGetError(), b);
    cublasSsyrk('L', 'N', N, K, 2, a, LD, 1, c, LD), cublasSger(M, N, 2, a, 1, a, 2, c, LD);
    show("Ssyrk and Sger", cublasGetError(), c);
    cublasZherk('U', 'C', N, K, 2, x, LD, 3, y, LD), cublasZgemv('C', M, N, alpha, x, LD, x, 1, alpha, y, 1);
    show("Zherk and Zgemv", cublasGetError(), y);
    cublasSgemm('N', 'N', M, N, K, 2, a, M - 1, b, LD, -1, c, LD);
    show("lda", cublasGetError());
    show("asked again", cublasGetError());
    show("free", cublasFree(own));
    show("shutdown", cublasShutdown());
}
