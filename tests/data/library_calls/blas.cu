// cuBLAS: each routine in each type on seeded inputs, and then with bad arguments.
#include <cublas_v2.h>

#include "blas_status.h"

cublasHandle_t h;
constexpr int M = 5, N = 4, K = 3, LD = 7, SIZE = LD * LD, BATCH = 2;
const cublasOperation_t ops[] = {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
const cublasFillMode_t fills[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};
const cublasSideMode_t sides[] = {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT};
const cublasDiagType_t diagonals[] = {CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT};

// A call on fresh a, b and c, whose line sums up the rest of the arguments.
#define TRY(label, call, ...)                                                                                \
    {                                                                                                        \
        Array<T> a(BATCH * SIZE), b(BATCH * SIZE), c(BATCH * SIZE);                                          \
        show(named<T>(label), call, __VA_ARGS__);                                                            \
    }

template <class T> void vectors() {
    using R = Real<T>;
    T alpha = number<T>(2, -1), result = number<T>(9);
    R real = 9, cosine = 0.5, sine = 0.75;
    int index = 9;
    int64_t wide = 9;
    for (int step : {2, -1}) {
        TRY("axpy", pick<T>(cublasSaxpy, cublasDaxpy, cublasCaxpy, cublasZaxpy)(h, M, &alpha, a, step, c, 3), c);
        TRY("copy", pick<T>(cublasScopy, cublasDcopy, cublasCcopy, cublasZcopy)(h, M, a, 1, c, step), c);
        TRY("swap", pick<T>(cublasSswap, cublasDswap, cublasCswap, cublasZswap)(h, M, a, step, c, 1), a, c);
        TRY("dot", pick<T>(cublasSdot, cublasDdot, cublasCdotu, cublasZdotu)(h, M, a, step, b, 1, &result), result);
        TRY("scal", pick<T>(cublasSscal, cublasDscal, cublasCscal, cublasZscal)(h, M, &alpha, c, step), c);
        TRY("asum", pick<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(h, M, a, step, &real), real);
        TRY("nrm2", pick<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(h, M, a, step, &real), real);
        TRY("amax", pick<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(h, M, a, step, &index), index);
        TRY("amin", pick<T>(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin)(h, M, a, step, &index), index);
        TRY("rot", pick<T>(cublasSrot, cublasDrot, cublasCrot, cublasZrot)(h, M, a, step, c, 1, &cosine, &alpha), a, c);
    }
    TRY("amax_64", pick<T>(cublasIsamax_64, cublasIdamax_64, cublasIcamax_64, cublasIzamax_64)(h, M, a, 1, &wide), wide);
    TRY("axpy_64", pick<T>(cublasSaxpy_64, cublasDaxpy_64, cublasCaxpy_64, cublasZaxpy_64)(h, M, &alpha, a, 1, c, 1), c);
    TRY("axpy from one element", pick<T>(cublasSaxpy, cublasDaxpy, cublasCaxpy, cublasZaxpy)(h, M, &alpha, a, 0, c, 1), c);
    TRY("dot of nothing", pick<T>(cublasSdot, cublasDdot, cublasCdotu, cublasZdotu)(h, 0, a, 1, b, 1, &result), result);
    T first = number<T>(3, 1), second = number<T>(-4, 2);
    TRY("rotg", pick<T>(cublasSrotg, cublasDrotg, cublasCrotg, cublasZrotg)(h, &first, &second, &real, &result), first, real, result);
    if constexpr (isComplex<T>) {
        TRY("dotc", pick<T>(cublasCdotc, cublasZdotc)(h, M, a, 1, b, 2, &result), result);
        TRY("scal by a real", pick<T>(cublasCsscal, cublasZdscal)(h, M, &sine, c, 2), c);
        TRY("rot by reals", pick<T>(cublasCsrot, cublasZdrot)(h, M, a, 1, c, 2, &cosine, &sine), a, c);
    } else {
        std::vector<T> rotation(5, 0);
        T d1 = 2, d2 = 3, x1 = 4, y1 = 1;
        TRY("rotmg", pick<T>(cublasSrotmg, cublasDrotmg)(h, &d1, &d2, &x1, &y1, rotation.data()), d1, d2, x1, rotation);
        TRY("rotm", pick<T>(cublasSrotm, cublasDrotm)(h, M, a, 1, c, 2, rotation.data()), a, c);
    }
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
    TRY("dot on the device", pick<T>(cublasSdot, cublasDdot, cublasCdotu, cublasZdotu)(h, M, a, 1, b, 1, c), c);
    TRY("axpy on the device", pick<T>(cublasSaxpy, cublasDaxpy, cublasCaxpy, cublasZaxpy)(h, M, b.device + 1, a, 1, c, 1), c);
    cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
}

template <class T> void matricesAndVectors() {
    const T alpha = number<T>(2, -1), beta = number<T>(-1, 3);
    const Real<T> real = 2;
    for (cublasOperation_t op : ops) {
        TRY("gemv", pick<T>(cublasSgemv, cublasDgemv, cublasCgemv, cublasZgemv)(h, op, M, N, &alpha, a, LD, b, 2, &beta, c, -1), c);
        TRY("gbmv", pick<T>(cublasSgbmv, cublasDgbmv, cublasCgbmv, cublasZgbmv)(h, op, M, N, 2, 1, &alpha, a, LD, b, 1, &beta, c, 2), c);
    }
    TRY("gemv strided", pick<T>(cublasSgemvStridedBatched, cublasDgemvStridedBatched, cublasCgemvStridedBatched, cublasZgemvStridedBatched)(h, ops[1], M, N, &alpha, a, LD, SIZE, b, 1, 0, &beta, c, 1, SIZE, BATCH), c);
    TRY("gemv batched", pick<T>(cublasSgemvBatched, cublasDgemvBatched, cublasCgemvBatched, cublasZgemvBatched)(h, ops[0], M, N, &alpha, Array<T *>(a.parts(BATCH, SIZE)), LD, Array<T *>(b.parts(BATCH, LD)), 1, &beta,
                                     Array<T *>(c.parts(BATCH, LD)), 1, BATCH), c);
    TRY("ger", pick<T>(cublasSger, cublasDger, cublasCgeru, cublasZgeru)(h, M, N, &alpha, a, 1, b, -2, c, LD), c);
    if constexpr (isComplex<T>) TRY("gerc", pick<T>(cublasCgerc, cublasZgerc)(h, M, N, &alpha, a, 1, b, 2, c, LD), c);
    for (int which = 0; which < 2; which++) {
        const cublasFillMode_t fill = fills[which];
        TRY("symv", pick<T>(cublasSsymv, cublasDsymv, cublasCsymv, cublasZsymv)(h, fill, M, &alpha, a, LD, b, 1, &beta, c, 2), c);
        TRY("syr", pick<T>(cublasSsyr, cublasDsyr, cublasCsyr, cublasZsyr)(h, fill, M, &alpha, a, 2, c, LD), c);
        TRY("syr2", pick<T>(cublasSsyr2, cublasDsyr2, cublasCsyr2, cublasZsyr2)(h, fill, M, &alpha, a, 2, b, -1, c, LD), c);
        TRY("sbmv", pick<T>(cublasSsbmv, cublasDsbmv, cublasChbmv, cublasZhbmv)(h, fill, M, 2, &alpha, a, LD, b, 1, &beta, c, 1), c);
        TRY("spmv", pick<T>(cublasSspmv, cublasDspmv, cublasChpmv, cublasZhpmv)(h, fill, M, &alpha, a, b, 1, &beta, c, 1), c);
        TRY("spr", pick<T>(cublasSspr, cublasDspr, cublasChpr, cublasZhpr)(h, fill, M, &real, a, 1, c), c);
        TRY("spr2", pick<T>(cublasSspr2, cublasDspr2, cublasChpr2, cublasZhpr2)(h, fill, M, &alpha, a, 1, b, 2, c), c);
        if constexpr (isComplex<T>) {
            TRY("hemv", pick<T>(cublasChemv, cublasZhemv)(h, fill, M, &alpha, a, LD, b, 1, &beta, c, 1), c);
            TRY("her", pick<T>(cublasCher, cublasZher)(h, fill, M, &real, a, 1, c, LD), c);
            TRY("her2", pick<T>(cublasCher2, cublasZher2)(h, fill, M, &alpha, a, 1, b, 2, c, LD), c);
        }
        const cublasOperation_t op = ops[2 * which];
        const cublasDiagType_t diagonal = diagonals[which];
        TRY("trmv", pick<T>(cublasStrmv, cublasDtrmv, cublasCtrmv, cublasZtrmv)(h, fill, op, diagonal, M, a, LD, c, 2), c);
        TRY("tbmv", pick<T>(cublasStbmv, cublasDtbmv, cublasCtbmv, cublasZtbmv)(h, fill, op, diagonal, M, 2, a, LD, c, 1), c);
        TRY("tpmv", pick<T>(cublasStpmv, cublasDtpmv, cublasCtpmv, cublasZtpmv)(h, fill, op, diagonal, M, a, c, -1), c);
        TRY("trsv", pick<T>(cublasStrsv, cublasDtrsv, cublasCtrsv, cublasZtrsv)(h, fill, op, diagonal, M, a.strengthen(LD + 1), LD, c, 1), c);
        TRY("tbsv", pick<T>(cublasStbsv, cublasDtbsv, cublasCtbsv, cublasZtbsv)(h, fill, op, diagonal, M, 2, a.strengthen(LD), LD, c, 1), c);
        TRY("tpsv", pick<T>(cublasStpsv, cublasDtpsv, cublasCtpsv, cublasZtpsv)(h, fill, op, diagonal, M, which ? a : a.strengthen(1), c, 1), c);
    }
}

template <class T> void matrices() {
    const T alpha = number<T>(2, -1), beta = number<T>(-1, 3), zero = number<T>(0);
    const Real<T> real = 2, other = -3;
    for (int which = 0; which < 3; which++) {
        TRY("gemm", pick<T>(cublasSgemm, cublasDgemm, cublasCgemm, cublasZgemm)(h, ops[which], ops[(which + 1) % 3], M, N, K, &alpha, a, LD, b, LD - 1, &beta, c, M), c);
        TRY("geam", pick<T>(cublasSgeam, cublasDgeam, cublasCgeam, cublasZgeam)(h, ops[which], ops[2 - which], M, N, &alpha, a, LD, &beta, b, LD - 1, c, M), c);
    }
    TRY("gemm of depth 0", pick<T>(cublasSgemm, cublasDgemm, cublasCgemm, cublasZgemm)(h, ops[0], ops[0], M, N, 0, &alpha, a, LD, b, LD, &beta, c, LD), c);
    TRY("gemm onto NaN", (cudaMemset(c, 0xFF, M * N * sizeof(T)), pick<T>(cublasSgemm, cublasDgemm, cublasCgemm, cublasZgemm)(h, ops[0], ops[0], M, N, K, &alpha, a, LD, b, LD, &zero, c, M)), c);
    TRY("geam with no B", pick<T>(cublasSgeam, cublasDgeam, cublasCgeam, cublasZgeam)(h, ops[1], ops[0], M, N, &alpha, a, LD, &zero, nullptr, LD, c, M), c);
    TRY("geam in place", pick<T>(cublasSgeam, cublasDgeam, cublasCgeam, cublasZgeam)(h, ops[0], ops[1], M, N, &alpha, c, LD, &beta, b, LD, c, LD), c);
    TRY("gemm_64", pick<T>(cublasSgemm_64, cublasDgemm_64, cublasCgemm_64, cublasZgemm_64)(h, ops[0], ops[1], M, N, K, &alpha, a, LD, b, LD, &beta, c, LD), c);
    TRY("gemm strided", pick<T>(cublasSgemmStridedBatched, cublasDgemmStridedBatched, cublasCgemmStridedBatched, cublasZgemmStridedBatched)(h, ops[1], ops[0], M, N, K, &alpha, a, LD, SIZE, b, LD, 0, &beta, c, LD, SIZE, BATCH), c);
    TRY("gemm batched", pick<T>(cublasSgemmBatched, cublasDgemmBatched, cublasCgemmBatched, cublasZgemmBatched)(h, ops[0], ops[1], M, N, K, &alpha, Array<T *>(a.parts(BATCH, SIZE)), LD, Array<T *>(b.parts(BATCH, 1)), LD,
                                     &beta, Array<T *>(c.parts(BATCH, SIZE)), LD, BATCH), c);
    for (int which = 0; which < 2; which++) {
        const cublasFillMode_t fill = fills[which];
        const cublasSideMode_t side = sides[which];
        TRY("symm", pick<T>(cublasSsymm, cublasDsymm, cublasCsymm, cublasZsymm)(h, side, fill, M, N, &alpha, a, LD, b, LD, &beta, c, LD), c);
        TRY("syrk", pick<T>(cublasSsyrk, cublasDsyrk, cublasCsyrk, cublasZsyrk)(h, fill, ops[which], N, K, &alpha, a, LD, &beta, c, LD), c);
        TRY("syr2k", pick<T>(cublasSsyr2k, cublasDsyr2k, cublasCsyr2k, cublasZsyr2k)(h, fill, ops[which], N, K, &alpha, a, LD, b, LD, &beta, c, LD), c);
        TRY("syrkx", pick<T>(cublasSsyrkx, cublasDsyrkx, cublasCsyrkx, cublasZsyrkx)(h, fill, ops[which], N, K, &alpha, a, LD, a, LD, &beta, c, LD), c);
        TRY("dgmm", pick<T>(cublasSdgmm, cublasDdgmm, cublasCdgmm, cublasZdgmm)(h, side, M, N, a, LD, b, which ? -2 : 1, c, M), c);
        TRY("trmm", pick<T>(cublasStrmm, cublasDtrmm, cublasCtrmm, cublasZtrmm)(h, side, fill, ops[2 * which], diagonals[which], M, N, &alpha, a, LD, b, LD, c, M), b, c);
        TRY("trsm", pick<T>(cublasStrsm, cublasDtrsm, cublasCtrsm, cublasZtrsm)(h, side, fill, ops[2 * which], diagonals[which], M, N, &alpha, a.strengthen(LD + 1), LD, c, LD), c);
        TRY("trsm batched", pick<T>(cublasStrsmBatched, cublasDtrsmBatched, cublasCtrsmBatched, cublasZtrsmBatched)(h, side, fill, ops[1], diagonals[1], M, N, &alpha, Array<T *>(a.parts(BATCH, SIZE)), LD,
                                         Array<T *>(c.parts(BATCH, SIZE)), LD, BATCH), c);
        if constexpr (isComplex<T>) {
            TRY("hemm", pick<T>(cublasChemm, cublasZhemm)(h, side, fill, M, N, &alpha, a, LD, b, LD, &beta, c, LD), c);
            TRY("herk", pick<T>(cublasCherk, cublasZherk)(h, fill, ops[2 * which], N, K, &real, a, LD, &other, c, LD), c);
            TRY("her2k", pick<T>(cublasCher2k, cublasZher2k)(h, fill, ops[2 * which], N, K, &alpha, a, LD, b, LD, &other, c, LD), c);
            const T twice = number<T>(2);
            TRY("herkx", pick<T>(cublasCherkx, cublasZherkx)(h, fill, ops[2 * which], N, K, &twice, a, LD, a, LD, &other, c, LD), c);
        }
    }
}

template <class T> void factors() {
    Array<T> a(BATCH * SIZE), b(BATCH * SIZE), c(BATCH * SIZE);
    Array<T *> as(a.parts(BATCH, SIZE)), bs(b.parts(BATCH, SIZE)), cs(c.parts(BATCH, SIZE));
    Array<int> pivots(BATCH * M), infos(BATCH);
    int info = 9;
    // No two candidates for a pivot are equal.
    for (size_t at = 0; at < a.host.size(); at++) a.host[at] = number<T>(realOf(a.host[at]) * 2 + at / 128., imaginaryOf(a.host[at]) / 64);
    a.upload();
    show(named<T>("getrf"), pick<T>(cublasSgetrfBatched, cublasDgetrfBatched, cublasCgetrfBatched, cublasZgetrfBatched)(h, M, as, LD, pivots, infos, BATCH), a, pivots, infos);
    show(named<T>("getrs"), pick<T>(
        [&](auto &as, auto &bs, auto &cs) { return cublasSgetrsBatched(h, ops[1], M, 2, as, LD, pivots, bs, LD, &info, BATCH); }, 
        [&](auto &as, auto &bs, auto &cs) { return cublasDgetrsBatched(h, ops[1], M, 2, as, LD, pivots, bs, LD, &info, BATCH); }, 
        [&](auto &as, auto &bs, auto &cs) { return cublasCgetrsBatched(h, ops[1], M, 2, as, LD, pivots, bs, LD, &info, BATCH); }, 
        [&](auto &as, auto &bs, auto &cs) { return cublasZgetrsBatched(h, ops[1], M, 2, as, LD, pivots, bs, LD, &info, BATCH); })(as, bs, cs), b, info);
    show(named<T>("getri"), pick<T>(
        [&](auto &as, auto &bs, auto &cs) { return cublasSgetriBatched(h, M, as, LD, pivots, cs, LD, infos, BATCH); }, 
        [&](auto &as, auto &bs, auto &cs) { return cublasDgetriBatched(h, M, as, LD, pivots, cs, LD, infos, BATCH); }, 
        [&](auto &as, auto &bs, auto &cs) { return cublasCgetriBatched(h, M, as, LD, pivots, cs, LD, infos, BATCH); }, 
        [&](auto &as, auto &bs, auto &cs) { return cublasZgetriBatched(h, M, as, LD, pivots, cs, LD, infos, BATCH); })(as, bs, cs), c, infos);
    a.strengthen(LD + 1, 0, SIZE).strengthen(LD + 1, SIZE);
    show(named<T>("getrf with no pivots"), pick<T>(cublasSgetrfBatched, cublasDgetrfBatched, cublasCgetrfBatched, cublasZgetrfBatched)(h, M, as, LD, nullptr, infos, BATCH), a, infos);
    show(named<T>("geqrf"), pick<T>(cublasSgeqrfBatched, cublasDgeqrfBatched, cublasCgeqrfBatched, cublasZgeqrfBatched)(h, M, N, as, LD, cs, &info, BATCH), a, c, info);
    const cublasStatus_t status = pick<T>(cublasSgelsBatched, cublasDgelsBatched, cublasCgelsBatched, cublasZgelsBatched)(h, ops[0], M, N, 1, as, LD, bs, LD, &info, infos, BATCH);
    show(named<T>("gels"), status, std::vector<T>(b.fetch().begin(), b.host.begin() + N), info, infos);
    cudaMemset(a.device + LD, 0, M * sizeof(T));
    show(named<T>("getrf, singular"), pick<T>(cublasSgetrfBatched, cublasDgetrfBatched, cublasCgetrfBatched, cublasZgetrfBatched)(h, M, as, LD, pivots, infos, BATCH), infos);
}

template <class In, class Out, class Scale> void mixed(const char *label, cudaDataType in, cudaDataType out, cublasComputeType_t compute) {
    Array<In> a(2 * 128), b(2 * 128);
    Array<Out> c(2 * 64);
    const Scale alpha = number<Scale>(2), beta = number<Scale>(-1);
    show(std::string("GemmEx ") + label, cublasGemmEx(h, ops[1], ops[0], 8, 4, 16, &alpha, a, in, 16, b, in, 16, &beta, c, out, 8, compute, CUBLAS_GEMM_DEFAULT), c);
    show(std::string("GemmEx strided ") + label, cublasGemmStridedBatchedEx(h, ops[1], ops[0], 8, 4, 16, &alpha, a, in, 16, 128, b, in, 16, 128, &beta, c, out, 8, 64,
                                                                            2, compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP), c);
}

void mixedTypes() {
    mixed<half, half, half>("half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    mixed<half, half, float>("half in float", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F);
    mixed<half, float, float>("half to float", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    mixed<nv_bfloat16, nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
    mixed<nv_bfloat16, float, float>("bfloat16 to float", CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    mixed<int8_t, int32_t, int32_t>("int8", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
    mixed<float, float, float>("tf32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
    mixed<double, double, double>("double", CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F);
    mixed<cuComplex, cuComplex, cuComplex>("complex", CUDA_C_32F, CUDA_C_32F, CUBLAS_COMPUTE_32F);
    Array<half> a(SIZE), b(SIZE), c(SIZE);
    Array<float> wide(SIZE);
    const half alpha = 2.f, beta = -1.f;
    const float factor = 2;
    half result = 9.f;
    show("Hgemm", cublasHgemm(h, ops[0], ops[1], M, N, K, &alpha, a, LD, b, LD, &beta, c, LD), c);
    show("Hgemm strided", cublasHgemmStridedBatched(h, ops[0], ops[1], 2, 2, K, &alpha, a, LD, 2, b, LD, 2, &beta, c, LD, 2, 2), c);
    show("SgemmEx", cublasSgemmEx(h, ops[0], ops[0], M, N, K, &factor, a, CUDA_R_16F, LD, b, CUDA_R_16F, LD, &factor, wide, CUDA_R_32F, LD), wide);
    show("AxpyEx", cublasAxpyEx(h, M, &factor, CUDA_R_32F, a, CUDA_R_16F, 2, c, CUDA_R_16F, 1, CUDA_R_32F), c);
    show("ScalEx", cublasScalEx(h, M, &factor, CUDA_R_32F, c, CUDA_R_16F, 2, CUDA_R_32F), c);
    show("DotEx", cublasDotEx(h, M, a, CUDA_R_16F, 1, b, CUDA_R_16F, 2, &result, CUDA_R_16F, CUDA_R_32F), result);
    show("Nrm2Ex", cublasNrm2Ex(h, M, a, CUDA_R_16F, 1, &result, CUDA_R_16F, CUDA_R_32F), result);
    // A search for the fastest algorithm, as benchmarks have it.
    int tried = 0;
    for (int algorithm = CUBLAS_GEMM_DEFAULT_TENSOR_OP; algorithm <= CUBLAS_GEMM_ALGO15_TENSOR_OP; algorithm++)
        tried += cublasGemmEx(h, ops[0], ops[0], M, N, K, &factor, a, CUDA_R_16F, LD, b, CUDA_R_16F, LD, &factor, wide, CUDA_R_32F, LD, CUBLAS_COMPUTE_32F,
                              static_cast<cublasGemmAlgo_t>(algorithm)) == CUBLAS_STATUS_SUCCESS;
    show("algorithms", CUBLAS_STATUS_SUCCESS, tried, wide);
}

void copiesAndStreams() {
    Array<float> a(SIZE), c(SIZE);
    std::vector<float> host = Array<float>::drawn(SIZE);
    show("SetMatrix", cublasSetMatrix(M, N, sizeof(float), host.data(), M + 1, a, LD), a);
    show("GetMatrix", cublasGetMatrix(N, M, sizeof(float), c, LD, host.data(), N), host);
    show("SetVector", cublasSetVector(M, sizeof(float), host.data(), 2, a, 3), a);
    show("GetVector", cublasGetVector(M, sizeof(float), c, 3, host.data(), 1), host);
    cudaStream_t stream, known = nullptr;
    cudaStreamCreate(&stream);
    cublasSetStream(h, stream);
    cublasGetStream(h, &known);
    show("stream", CUBLAS_STATUS_SUCCESS, int(known == stream));
    const float alpha = 2;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    const cublasStatus_t status = cublasSaxpy(h, SIZE, &alpha, a, 1, c, 1);
    cudaStreamEndCapture(stream, &graph);
    show("captured", status, c);
    cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
    for (int i = 0; i < 2; i++) cudaGraphLaunch(executable, stream);
    show("launched twice", status, c);
    cublasSetStream(h, nullptr);
    for (cublasStatus_t each : {CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_INVALID_VALUE,
                                CUBLAS_STATUS_ARCH_MISMATCH, CUBLAS_STATUS_MAPPING_ERROR, CUBLAS_STATUS_EXECUTION_FAILED, CUBLAS_STATUS_INTERNAL_ERROR,
                                CUBLAS_STATUS_NOT_SUPPORTED})
        printf("%s: %s\n", cublasGetStatusName(each), cublasGetStatusString(each));
}

void badArguments() {
    Array<float> a(SIZE), b(SIZE), c(SIZE);
    Array<cuComplex> z(SIZE);
    Array<float *> as(a.parts(1, 0));
    Array<int> infos(SIZE);
    const float one = 1;
    const cuComplex unit = number<cuComplex>(1);
    float result;
    int info = 9;
    cublasOperation_t noOp;
    std::memset(&noOp, 1, sizeof noOp);
    refuse("handle", cublasSaxpy(nullptr, M, &one, a, 1, c, 1));
    refuse("axpy length", cublasSaxpy(h, -1, &one, a, 1, c, 1));
    refuse("dot length", cublasSdot(h, -1, a, 1, b, 1, &result));
    refuse("gemv operation", cublasSgemv(h, noOp, M, N, &one, a, LD, b, 1, &one, c, 1));
    refuse("gemv rows", cublasSgemv(h, ops[0], -1, N, &one, a, LD, b, 1, &one, c, 1));
    refuse("gemv lda", cublasSgemv(h, ops[1], M, N, &one, a, M - 1, b, 1, &one, c, 1));
    refuse("gemv lda of nothing", cublasSgemv(h, ops[0], 0, N, &one, a, 0, b, 1, &one, c, 1));
    refuse("gemv step", cublasSgemv(h, ops[0], M, N, &one, a, LD, b, 0, &one, c, 1));
    refuse("gbmv band", cublasSgbmv(h, ops[0], M, N, 2, 2, &one, a, 4, b, 1, &one, c, 1));
    refuse("ger step", cublasSger(h, M, N, &one, a, 1, b, 0, c, LD));
    refuse("symv fill", cublasSsymv(h, CUBLAS_FILL_MODE_FULL, M, &one, a, LD, b, 1, &one, c, 1));
    refuse("trsv lda", cublasStrsv(h, fills[0], ops[0], diagonals[0], M, a, M - 1, c, 1));
    refuse("tbmv band", cublasStbmv(h, fills[0], ops[0], diagonals[0], M, -1, a, LD, c, 1));
    refuse("gemm operation", cublasSgemm(h, ops[0], noOp, M, N, K, &one, a, LD, b, LD, &one, c, LD));
    refuse("gemm depth", cublasSgemm(h, ops[0], ops[0], M, N, -1, &one, a, LD, b, LD, &one, c, LD));
    refuse("gemm lda", cublasSgemm(h, ops[0], ops[0], M, N, K, &one, a, M - 1, b, LD, &one, c, LD));
    refuse("gemm ldb", cublasSgemm(h, ops[0], ops[1], M, N, K, &one, a, LD, b, N - 1, &one, c, LD));
    refuse("gemm ldc", cublasSgemm(h, ops[0], ops[0], M, N, K, &one, a, LD, b, LD, &one, c, M - 1));
    refuse("gemm lda of nothing", cublasSgemm(h, ops[0], ops[0], 0, N, K, &one, a, 0, b, LD, &one, c, 0));
    refuse("gemm ldb at depth 0", cublasSgemm(h, ops[0], ops[0], M, N, 0, &one, a, LD, b, 0, &one, c, LD));
    refuse("gemm batch", cublasSgemmStridedBatched(h, ops[0], ops[0], M, N, K, &one, a, LD, 0, b, LD, 0, &one, c, LD, 0, -1));
    refuse("symm lda", cublasSsymm(h, sides[0], fills[0], M, N, &one, a, N, b, LD, &one, c, LD));
    refuse("syrk of reals, conjugated", cublasSsyrk(h, fills[0], ops[2], N, K, &one, a, LD, &one, c, LD));
    refuse("syrk, conjugated", cublasCsyrk(h, fills[0], ops[2], 2, 2, &unit, z, 2, &unit, z.device + 8, 2));
    refuse("herk, transposed", cublasCherk(h, fills[0], ops[1], 2, 2, &one, z, 2, &one, z.device + 8, 2));
    refuse("trsm ldb", cublasStrsm(h, sides[1], fills[0], ops[0], diagonals[1], M, N, &one, a, LD, c, N));
    refuse("geam in place", cublasSgeam(h, ops[1], ops[0], M, M, &one, c, LD, &one, b, LD, c, LD));
    refuse("dgmm ldc", cublasSdgmm(h, sides[0], M, N, a, LD, b, 1, c, N));
    refuse("GemmEx of unlike inputs", cublasGemmEx(h, ops[0], ops[0], 4, 4, 4, &one, a, CUDA_R_16F, 4, b, CUDA_R_32F, 4, &one, c, CUDA_R_32F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    refuse("GemmEx of float to half", cublasGemmEx(h, ops[0], ops[0], 4, 4, 4, &one, a, CUDA_R_32F, 4, b, CUDA_R_32F, 4, &one, c, CUDA_R_16F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    refuse("GemmEx of float in half", cublasGemmEx(h, ops[0], ops[0], 4, 4, 4, &one, a, CUDA_R_32F, 4, b, CUDA_R_32F, 4, &one, c, CUDA_R_32F, 4, CUBLAS_COMPUTE_16F, CUBLAS_GEMM_DEFAULT));
    refuse("GemmEx of int8 to float", cublasGemmEx(h, ops[1], ops[0], 4, 4, 4, &one, a, CUDA_R_8I, 4, b, CUDA_R_8I, 4, &one, c, CUDA_R_32F, 4, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    const int whole = 1;
    refuse("GemmEx of int8, odd lda", cublasGemmEx(h, ops[1], ops[0], 4, 4, 4, &whole, a, CUDA_R_8I, 5, b, CUDA_R_8I, 4, &whole, c, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
    refuse("getrf lda", cublasSgetrfBatched(h, M, as, M - 1, infos, infos, 1));
    refuse("getrs ldb", cublasSgetrsBatched(h, ops[0], M, 1, as, LD, infos, as, M - 1, &info, 1));
    printf("bad getrs ldb, info: %d\n", info);
    refuse("gels, transposed", cublasSgelsBatched(h, ops[1], M, N, 1, as, LD, Array<float *>(b.parts(1, 0)), LD, &info, infos, 1));
    refuse("gels, wide", cublasSgelsBatched(h, ops[0], N, M, 1, as, LD, Array<float *>(b.parts(1, 0)), LD, &info, infos, 1));
    refuse("SetVector step", cublasSetVector(M, sizeof(float), a.host.data(), 0, a, 1));
    refuse("SetMatrix rows", cublasSetMatrix(-1, N, sizeof(float), a.host.data(), LD, a, LD));
    refuse("SetMatrix lda", cublasSetMatrix(M, N, sizeof(float), a.host.data(), M - 1, a, LD));
    refuse("Destroy", cublasDestroy(nullptr));
}

int main(int count, char **arguments) {
    onlySection = count > 1 ? arguments[1] : nullptr;
    if (cublasCreate(&h) != CUBLAS_STATUS_SUCCESS) return 1;
    if (section("1")) FOUR_TYPES(vectors);
    if (section("2")) FOUR_TYPES(matricesAndVectors);
    if (section("3")) FOUR_TYPES(matrices);
    if (section("factors")) FOUR_TYPES(factors);
    if (section("mixed")) mixedTypes();
    if (section("streams")) copiesAndStreams();
    if (section("bad")) badArguments();
    cublasDestroy(h);
}
