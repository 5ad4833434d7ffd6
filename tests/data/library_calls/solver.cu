// Dense cuSOLVER. Where a result is not unique, the line sums up magnitudes or a product that is.
#include <cusolverDn.h>

#include "probe.h"

template <> const char *word(cusolverStatus_t status) {
    return status == CUSOLVER_STATUS_SUCCESS           ? "ok"
           : status == CUSOLVER_STATUS_NOT_INITIALIZED ? "not initialised"
           : status == CUSOLVER_STATUS_INVALID_VALUE   ? "invalid value"
           : status == CUSOLVER_STATUS_NOT_SUPPORTED   ? "not supported"
           : status == CUSOLVER_STATUS_INTERNAL_ERROR  ? "internal error"
                                                       : "another error";
}

cusolverDnHandle_t h;
constexpr int M = 5, N = 4, LD = 6, SIZE = LD * LD, ROOM = 1 << 20;
const cublasFillMode_t fills[] = {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER};

// Of the first rows and columns.
template <class T> std::vector<double> magnitudes(Array<T> &matrix, int rows, int columns) {
    std::vector<double> found;
    matrix.fetch();
    for (int column = 0; column < columns; column++)
        for (int row = 0; row < rows; row++) found.push_back(std::hypot(realOf(matrix.host[column * LD + row]), imaginaryOf(matrix.host[column * LD + row])));
    return found;
}
template <class T> struct Work {
    int size = 0;
    T *memory = nullptr;
    ~Work() { cudaFree(memory); }
    T *get() { return cudaFree(memory), cudaMalloc(&memory, size * sizeof(T)), memory; }
};

template <class T> void cholesky() {
    for (cublasFillMode_t fill : fills) {
        Array<T> a(SIZE), b(SIZE), many(2 * SIZE);
        Array<int> info(2);
        Work<T> work;
        a.strengthen(LD + 1);
        pick<T>(cusolverDnSpotrf_bufferSize, cusolverDnDpotrf_bufferSize, cusolverDnCpotrf_bufferSize, cusolverDnZpotrf_bufferSize)(h, fill, M, a, LD, &work.size);
        show(named<T>("potrf"), pick<T>(cusolverDnSpotrf, cusolverDnDpotrf, cusolverDnCpotrf, cusolverDnZpotrf)(h, fill, M, a, LD, work.get(), work.size, info), a, info);
        show(named<T>("potrs"), pick<T>(cusolverDnSpotrs, cusolverDnDpotrs, cusolverDnCpotrs, cusolverDnZpotrs)(h, fill, M, 2, a, LD, b, LD, info), b, info);
        pick<T>(cusolverDnSpotri_bufferSize, cusolverDnDpotri_bufferSize, cusolverDnCpotri_bufferSize, cusolverDnZpotri_bufferSize)(h, fill, M, a, LD, &work.size);
        show(named<T>("potri"), pick<T>(cusolverDnSpotri, cusolverDnDpotri, cusolverDnCpotri, cusolverDnZpotri)(h, fill, M, a, LD, work.get(), work.size, info), a, info);
        Array<T *> matrices(many.strengthen(LD + 1, 0, SIZE).strengthen(LD + 1, SIZE).parts(2, SIZE)), sides(b.parts(2, LD));
        show(named<T>("potrf batched"), pick<T>(cusolverDnSpotrfBatched, cusolverDnDpotrfBatched, cusolverDnCpotrfBatched, cusolverDnZpotrfBatched)(h, fill, M, matrices, LD, info, 2), info);
        show(named<T>("potrs batched"), pick<T>(cusolverDnSpotrsBatched, cusolverDnDpotrsBatched, cusolverDnCpotrsBatched, cusolverDnZpotrsBatched)(h, fill, M, 1, matrices, LD, sides, LD, info, 2), b);
        a.strengthen(LD + 1).host[2 * LD + 2] = number<T>(-1);
        a.upload();
        pick<T>(cusolverDnSpotrf_bufferSize, cusolverDnDpotrf_bufferSize, cusolverDnCpotrf_bufferSize, cusolverDnZpotrf_bufferSize)(h, fill, M, a, LD, &work.size);
        show(named<T>("potrf, not positive"), pick<T>(cusolverDnSpotrf, cusolverDnDpotrf, cusolverDnCpotrf, cusolverDnZpotrf)(h, fill, M, a, LD, work.get(), work.size, info), info);
    }
}

template <class T> void lu() {
    Array<T> a(SIZE), b(SIZE);
    Array<int> info(1), pivots(M);
    Work<T> work;
    for (size_t at = 0; at < SIZE; at++) a.host[at] = number<T>(realOf(a.host[at]) * 2 + at / 128., imaginaryOf(a.host[at]) / 64);
    a.upload();
    pick<T>(cusolverDnSgetrf_bufferSize, cusolverDnDgetrf_bufferSize, cusolverDnCgetrf_bufferSize, cusolverDnZgetrf_bufferSize)(h, M, M, a, LD, &work.size);
    show(named<T>("getrf"), pick<T>(cusolverDnSgetrf, cusolverDnDgetrf, cusolverDnCgetrf, cusolverDnZgetrf)(h, M, M, a, LD, work.get(), pivots, info), a, pivots, info);
    for (cublasOperation_t op : {CUBLAS_OP_N, CUBLAS_OP_C}) show(named<T>("getrs"), pick<T>(cusolverDnSgetrs, cusolverDnDgetrs, cusolverDnCgetrs, cusolverDnZgetrs)(h, op, M, 2, a, LD, pivots, b, LD, info), b, info);
    show(named<T>("getrf with no pivots"), pick<T>(cusolverDnSgetrf, cusolverDnDgetrf, cusolverDnCgetrf, cusolverDnZgetrf)(h, M, N, a.strengthen(LD + 1), LD, work.get(), nullptr, info), a, info);
    show(named<T>("getrs with no pivots"), pick<T>(cusolverDnSgetrs, cusolverDnDgetrs, cusolverDnCgetrs, cusolverDnZgetrs)(h, CUBLAS_OP_N, N, 1, a, LD, nullptr, b, LD, info), b, info);
    cudaMemset(a.device + LD, 0, M * sizeof(T));
    show(named<T>("getrf, singular"), pick<T>(cusolverDnSgetrf, cusolverDnDgetrf, cusolverDnCgetrf, cusolverDnZgetrf)(h, M, M, a, LD, work.get(), pivots, info), info);
}

template <class T> void qr() {
    Array<T> a(SIZE), c(SIZE), tau(N);
    Array<int> info(1);
    Work<T> work;
    a.strengthen(LD + 1);
    pick<T>(cusolverDnSgeqrf_bufferSize, cusolverDnDgeqrf_bufferSize, cusolverDnCgeqrf_bufferSize, cusolverDnZgeqrf_bufferSize)(h, M, N, a, LD, &work.size);
    show(named<T>("geqrf"), pick<T>(cusolverDnSgeqrf, cusolverDnDgeqrf, cusolverDnCgeqrf, cusolverDnZgeqrf)(h, M, N, a, LD, tau, work.get(), work.size, info), a, tau, info);
    for (cublasSideMode_t side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
        const cublasOperation_t op = side == CUBLAS_SIDE_RIGHT ? CUBLAS_OP_N : isComplex<T> ? CUBLAS_OP_C : CUBLAS_OP_T;
        pick<T>(cusolverDnSormqr_bufferSize, cusolverDnDormqr_bufferSize, cusolverDnCunmqr_bufferSize, cusolverDnZunmqr_bufferSize)(h, side, op, M, M, N, a, LD, tau, c, LD, &work.size);
        show(named<T>("ormqr"), pick<T>(cusolverDnSormqr, cusolverDnDormqr, cusolverDnCunmqr, cusolverDnZunmqr)(h, side, op, M, M, N, a, LD, tau, c, LD, work.get(), work.size, info), c, info);
    }
    pick<T>(cusolverDnSorgqr_bufferSize, cusolverDnDorgqr_bufferSize, cusolverDnCungqr_bufferSize, cusolverDnZungqr_bufferSize)(h, M, N, N, a, LD, tau, &work.size);
    show(named<T>("orgqr"), pick<T>(cusolverDnSorgqr, cusolverDnDorgqr, cusolverDnCungqr, cusolverDnZungqr)(h, M, N, N, a, LD, tau, work.get(), work.size, info), a, info);
}

template <class T> void singularValues() {
    Array<T> a(SIZE), u(SIZE), v(SIZE);
    Array<Real<T>> values(N), rest(N);
    Array<int> info(1);
    Work<T> work;
    pick<T>(cusolverDnSgesvd_bufferSize, cusolverDnDgesvd_bufferSize, cusolverDnCgesvd_bufferSize, cusolverDnZgesvd_bufferSize)(h, M, N, &work.size);
    for (signed char job : {'A', 'S', 'N'}) {
        a.upload();
        const cusolverStatus_t status = pick<T>(cusolverDnSgesvd, cusolverDnDgesvd, cusolverDnCgesvd, cusolverDnZgesvd)(h, job, job, M, N, a, LD, values, u, LD, v, LD, work.get(), work.size, rest, info);
        show(named<T>("gesvd"), status, values, magnitudes(u, M, N), magnitudes(v, N, N), info);
    }
    gesvdjInfo_t settings;
    cusolverDnCreateGesvdjInfo(&settings);
    cusolverDnXgesvdjSetMaxSweeps(settings, 50);
    a.upload();
    pick<T>(cusolverDnSgesvdj_bufferSize, cusolverDnDgesvdj_bufferSize, cusolverDnCgesvdj_bufferSize, cusolverDnZgesvdj_bufferSize)(h, CUSOLVER_EIG_MODE_VECTOR, 1, N, M, a, LD, values, u, LD, v, LD, &work.size, settings);
    const cusolverStatus_t status = pick<T>(cusolverDnSgesvdj, cusolverDnDgesvdj, cusolverDnCgesvdj, cusolverDnZgesvdj)(h, CUSOLVER_EIG_MODE_VECTOR, 1, N, M, a, LD, values, u, LD, v, LD, work.get(), work.size, info, settings);
    show(named<T>("gesvdj"), status, values, magnitudes(u, N, N), magnitudes(v, M, N), info);
    cusolverDnDestroyGesvdjInfo(settings);
}

template <class T> void eigenvalues() {
    Array<T> a(SIZE), b(SIZE);
    Array<Real<T>> values(M);
    Array<int> info(2);
    Work<T> work;
    for (int at = 0; at < SIZE; at += LD + 1) a.host[at] = number<T>(at);
    const std::vector<T> original = a.host;
    const auto restore = [&] { a.host = original, a.upload(); };
    const cusolverEigMode_t vectors = CUSOLVER_EIG_MODE_VECTOR;
    for (cublasFillMode_t fill : fills) {
        restore();
        pick<T>(cusolverDnSsyevd_bufferSize, cusolverDnDsyevd_bufferSize, cusolverDnCheevd_bufferSize, cusolverDnZheevd_bufferSize)(h, vectors, fill, M, a, LD, values, &work.size);
        const cusolverStatus_t status = pick<T>(cusolverDnSsyevd, cusolverDnDsyevd, cusolverDnCheevd, cusolverDnZheevd)(h, vectors, fill, M, a, LD, values, work.get(), work.size, info);
        show(named<T>("syevd"), status, values, magnitudes(a, M, M), info);
    }
    syevjInfo_t settings;
    cusolverDnCreateSyevjInfo(&settings);
    restore();
    pick<T>(cusolverDnSsyevj_bufferSize, cusolverDnDsyevj_bufferSize, cusolverDnCheevj_bufferSize, cusolverDnZheevj_bufferSize)(h, vectors, fills[0], M, a, LD, values, &work.size, settings);
    cusolverStatus_t status = pick<T>(cusolverDnSsyevj, cusolverDnDsyevj, cusolverDnCheevj, cusolverDnZheevj)(h, vectors, fills[0], M, a, LD, values, work.get(), work.size, info, settings);
    show(named<T>("syevj"), status, values, magnitudes(a, M, M), info);
    restore();
    for (int at : {2 * LD, 3 * LD + 1}) a.host[at] = number<T>(at);
    a.upload();
    pick<T>(cusolverDnSsyevjBatched_bufferSize, cusolverDnDsyevjBatched_bufferSize, cusolverDnCheevjBatched_bufferSize, cusolverDnZheevjBatched_bufferSize)(h, CUSOLVER_EIG_MODE_NOVECTOR, fills[0], 2, a, LD, values, &work.size, settings, 2);
    show(named<T>("syevj batched"), pick<T>(cusolverDnSsyevjBatched, cusolverDnDsyevjBatched, cusolverDnCheevjBatched, cusolverDnZheevjBatched)(h, CUSOLVER_EIG_MODE_NOVECTOR, fills[0], 2, a, LD, values, work.get(), work.size, info, settings, 2), values, info);
    cusolverDnDestroySyevjInfo(settings);
    restore();
    b.strengthen(LD + 1);
    pick<T>(cusolverDnSsygvd_bufferSize, cusolverDnDsygvd_bufferSize, cusolverDnChegvd_bufferSize, cusolverDnZhegvd_bufferSize)(h, CUSOLVER_EIG_TYPE_1, vectors, fills[0], M, a, LD, b, LD, values, &work.size);
    status = pick<T>(cusolverDnSsygvd, cusolverDnDsygvd, cusolverDnChegvd, cusolverDnZhegvd)(h, CUSOLVER_EIG_TYPE_1, vectors, fills[0], M, a, LD, b, LD, values, work.get(), work.size, info);
    show(named<T>("sygvd"), status, values, magnitudes(a, M, M), info);
}

void wideInterface() {
    Array<double> a(SIZE), b(SIZE), tau(M);
    Array<int64_t> pivots(M);
    Array<int> info(1);
    Array<char> work(ROOM);
    std::vector<char> onHost(ROOM);
    cusolverDnParams_t settings;
    cusolverDnCreateParams(&settings);
    const cudaDataType type = CUDA_R_64F;
    size_t deviceBytes = 0, hostBytes = 0;
    a.strengthen(LD + 1);
    cusolverDnXpotrf_bufferSize(h, settings, fills[0], M, type, a, LD, type, &deviceBytes, &hostBytes);
    show("Xpotrf", cusolverDnXpotrf(h, settings, fills[0], M, type, a, LD, type, work, ROOM, onHost.data(), ROOM, info), a, info);
    show("Xpotrs", cusolverDnXpotrs(h, settings, fills[0], M, 2, type, a, LD, type, b, LD, info), b, info);
    a.strengthen(LD - 1, M - 1);
    show("Xgetrf", cusolverDnXgetrf(h, settings, M, M, type, a, LD, pivots, type, work, ROOM, onHost.data(), ROOM, info), a, pivots, info);
    show("Xgetrs", cusolverDnXgetrs(h, settings, CUBLAS_OP_N, M, 2, type, a, LD, pivots, type, b, LD, info), b, info);
    show("Xgeqrf", cusolverDnXgeqrf(h, settings, M, N, type, a, LD, type, tau, type, work, ROOM, onHost.data(), ROOM, info), a, tau, info);
    cusolverDnDestroyParams(settings);
}

void badArguments() {
    Array<float> a(SIZE), b(SIZE), c(SIZE), d(SIZE), work(ROOM);
    Array<int> info(1), pivots(M);
    const auto tell = [&](const char *label, cusolverStatus_t status) {
        refuse(label, status);
        cudaMemset(info, 0, sizeof(int));
    };
    a.strengthen(LD + 1);
    tell("potrf size", cusolverDnSpotrf(h, fills[0], -1, a, LD, work, ROOM, info));
    tell("potrf lda", cusolverDnSpotrf(h, fills[0], M, a, M - 1, work, ROOM, info));
    tell("potrf fill", cusolverDnSpotrf(h, CUBLAS_FILL_MODE_FULL, M, a, LD, work, ROOM, info));
    tell("potrs ldb", cusolverDnSpotrs(h, fills[0], M, 1, a, LD, b, M - 1, info));
    tell("potrs batched, two sides", cusolverDnSpotrsBatched(h, fills[0], M, 2, Array<float *>(a.parts(1, 0)), LD, Array<float *>(b.parts(1, 0)), LD, info, 1));
    tell("getrs sides", cusolverDnSgetrs(h, CUBLAS_OP_N, M, -1, a, LD, pivots, b, LD, info));
    tell("geqrf lda", cusolverDnSgeqrf(h, M, N, a, M - 1, b, work, ROOM, info));
    tell("orgqr, wide", cusolverDnSorgqr(h, N, M, N, a, LD, b, work, ROOM, info));
    tell("ormqr reflectors", cusolverDnSormqr(h, CUBLAS_SIDE_LEFT, CUBLAS_OP_N, N, N, M, a, LD, b, c, LD, work, ROOM, info));
    tell("gesvd, wide", cusolverDnSgesvd(h, 'N', 'N', N, M, a, LD, b, c, LD, d, LD, work, ROOM, nullptr, info));
    tell("gesvd job", cusolverDnSgesvd(h, 'X', 'N', M, N, a, LD, b, c, LD, d, LD, work, ROOM, nullptr, info));
    tell("gesvd ldu", cusolverDnSgesvd(h, 'A', 'A', M, N, a, LD, b, c, N, d, LD, work, ROOM, nullptr, info));
    tell("syevd lda", cusolverDnSsyevd(h, CUSOLVER_EIG_MODE_VECTOR, fills[0], M, a, N, b, work, ROOM, info));
}

int main(int count, char **arguments) {
    onlySection = count > 1 ? arguments[1] : nullptr;
    if (cusolverDnCreate(&h) != CUSOLVER_STATUS_SUCCESS) return 1;
    if (section("cholesky")) FOUR_TYPES(cholesky);
    if (section("lu")) FOUR_TYPES(lu);
    if (section("qr")) FOUR_TYPES(qr);
    if (section("svd")) FOUR_TYPES(singularValues);
    if (section("eigen")) FOUR_TYPES(eigenvalues);
    if (section("wide")) wideInterface();
    if (section("bad")) badArguments();
    cusolverDnDestroy(h);
}
