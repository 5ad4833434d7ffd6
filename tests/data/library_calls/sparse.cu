// cuSPARSE: the generic interface, conversions and incomplete factors, and then bad arguments.
#include <cusparse.h>

#include "probe.h"

template <> const char *word(cusparseStatus_t status) {
    return status == CUSPARSE_STATUS_SUCCESS           ? "ok"
           : status == CUSPARSE_STATUS_NOT_INITIALIZED ? "not initialised"
           : status == CUSPARSE_STATUS_INVALID_VALUE   ? "invalid value"
           : status == CUSPARSE_STATUS_NOT_SUPPORTED   ? "not supported"
           : status == CUSPARSE_STATUS_ZERO_PIVOT      ? "zero pivot"
           : status == CUSPARSE_STATUS_INTERNAL_ERROR  ? "internal error"
                                                       : "another error";
}

cusparseHandle_t h;
constexpr int M = 6, N = 5, K = 3, LD = 8;
const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE, transposed = CUSPARSE_OPERATION_TRANSPOSE;
const cusparseIndexType_t INT = CUSPARSE_INDEX_32I;
const cusparseIndexBase_t ZERO = CUSPARSE_INDEX_BASE_ZERO;
template <class T> const cudaDataType typeOf = pick<T>(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F);

// Allocated as programs do, so null for a size of 0.
struct Buffer {
    size_t size = 0;
    void *memory = nullptr;
    ~Buffer() { cudaFree(memory); }
    void *get() { return memory ? memory : (cudaMalloc(&memory, size), memory); }
};

struct Pattern {
    std::vector<int> offsets, rows, columns;
    Pattern(int m, int n, int base = 0) : offsets{base} {
        for (int row = 0; row < m; row++) {
            for (int column = 0; column < n; column++)
                if (row == column || (row + column) % 3 == 1) rows.push_back(row + base), columns.push_back(column + base);
            offsets.push_back(int(rows.size()) + base);
        }
    }
};

template <class T> struct Matrix {
    Pattern pattern;
    Array<int> offsets, rows, columns;
    Array<T> values;
    int count;
    cusparseSpMatDescr_t description;

    // A matrix of columns has the pattern transposed.
    Matrix(int m, int n, cusparseFormat_t format = CUSPARSE_FORMAT_CSR, int base = 0)
        : pattern(format == CUSPARSE_FORMAT_CSC ? Pattern(n, m, base) : Pattern(m, n, base)), offsets(pattern.offsets), rows(pattern.rows),
          columns(pattern.columns), values(int(pattern.rows.size())), count(int(pattern.rows.size())) {
        for (int at = 0; at < count; at++)
            if (pattern.rows[at] == pattern.columns[at]) values.host[at] = number<T>(16);
        values.upload();
        const cusparseIndexBase_t from = base ? CUSPARSE_INDEX_BASE_ONE : ZERO;
        if (format == CUSPARSE_FORMAT_CSR) cusparseCreateCsr(&description, m, n, count, offsets, columns, values, INT, INT, from, typeOf<T>);
        if (format == CUSPARSE_FORMAT_CSC) cusparseCreateCsc(&description, m, n, count, offsets, columns, values, INT, INT, from, typeOf<T>);
        if (format == CUSPARSE_FORMAT_COO) cusparseCreateCoo(&description, m, n, count, rows, columns, values, INT, from, typeOf<T>);
    }
    ~Matrix() { cusparseDestroySpMat(description); }
};
template <class T> struct Vector {
    Array<T> values;
    cusparseDnVecDescr_t description;
    explicit Vector(int size) : values(size) { cusparseCreateDnVec(&description, size, values, typeOf<T>); }
    ~Vector() { cusparseDestroyDnVec(description); }
};
template <class T> struct Dense {
    Array<T> values{2 * LD * LD};
    cusparseDnMatDescr_t description;
    Dense(int m, int n, cusparseOrder_t order = CUSPARSE_ORDER_COL) { cusparseCreateDnMat(&description, m, n, LD, values, typeOf<T>, order); }
    ~Dense() { cusparseDestroyDnMat(description); }
};

template <class T> cusparseStatus_t multiply(cusparseOperation_t op, Matrix<T> &a, Vector<T> &x, Vector<T> &y, cusparseSpMVAlg_t algorithm = CUSPARSE_SPMV_ALG_DEFAULT) {
    const T alpha = number<T>(2, -1), beta = number<T>(-1, 3);
    Buffer buffer;
    const cusparseStatus_t status = cusparseSpMV_bufferSize(h, op, &alpha, a.description, x.description, &beta, y.description, typeOf<T>, algorithm, &buffer.size);
    return status != CUSPARSE_STATUS_SUCCESS ? status : cusparseSpMV(h, op, &alpha, a.description, x.description, &beta, y.description, typeOf<T>, algorithm, buffer.get());
}
template <class T> cusparseStatus_t multiply(cusparseOperation_t opA, cusparseOperation_t opB, Matrix<T> &a, Dense<T> &b, Dense<T> &c) {
    const T alpha = number<T>(2, -1), beta = number<T>(-1, 3);
    Buffer buffer;
    const cusparseStatus_t status = cusparseSpMM_bufferSize(h, opA, opB, &alpha, a.description, b.description, &beta, c.description, typeOf<T>, CUSPARSE_SPMM_ALG_DEFAULT, &buffer.size);
    return status != CUSPARSE_STATUS_SUCCESS ? status : cusparseSpMM(h, opA, opB, &alpha, a.description, b.description, &beta, c.description, typeOf<T>, CUSPARSE_SPMM_ALG_DEFAULT, buffer.get());
}

template <class T> void products() {
    const T alpha = number<T>(2, -1), beta = number<T>(-1, 3);
    for (cusparseFormat_t format : {CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_COO, CUSPARSE_FORMAT_CSC}) {
        Matrix<T> a(M, N, format, format == CUSPARSE_FORMAT_COO);
        Vector<T> x(N), y(M);
        show(named<T>(" SpMV"), multiply(plain, a, x, y), y.values);
        show(named<T>(" SpMV transposed"), multiply(isComplex<T> && format != CUSPARSE_FORMAT_CSC ? CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE : transposed, a, y, x), x.values);
        Dense<T> b(N, K), c(M, K), rowsB(K, M, CUSPARSE_ORDER_ROW), rowsC(N, K, CUSPARSE_ORDER_ROW);
        show(named<T>(" SpMM"), multiply(plain, plain, a, b, c), c.values);
        show(named<T>(" SpMM transposed"), multiply(transposed, transposed, a, rowsB, rowsC), rowsC.values);
    }
    Matrix<T> sampled(M, N);
    Dense<T> a(M, K), b(N, K, CUSPARSE_ORDER_ROW), batchB(N, K), batchC(M, K);
    Buffer buffer;
    cusparseSDDMM_bufferSize(h, plain, transposed, &alpha, a.description, b.description, &beta, sampled.description, typeOf<T>, CUSPARSE_SDDMM_ALG_DEFAULT, &buffer.size);
    cusparseSDDMM_preprocess(h, plain, transposed, &alpha, a.description, b.description, &beta, sampled.description, typeOf<T>, CUSPARSE_SDDMM_ALG_DEFAULT, buffer.get());
    show(named<T>(" SDDMM"), cusparseSDDMM(h, plain, transposed, &alpha, a.description, b.description, &beta, sampled.description, typeOf<T>, CUSPARSE_SDDMM_ALG_DEFAULT, buffer.get()), sampled.values);
    Matrix<T> shared(M, N);
    cusparseCsrSetStridedBatch(shared.description, 2, 0, 0);
    cusparseDnMatSetStridedBatch(batchB.description, 2, LD * LD);
    cusparseDnMatSetStridedBatch(batchC.description, 2, LD * LD);
    show(named<T>(" SpMM batched"), multiply(plain, plain, shared, batchB, batchC), batchC.values);
}

template <class T> void sparseProduct() {
    for (bool hasOffsets : {true, false}) {
        Matrix<T> a(M, N), b(N, M);
        Array<int> offsets(M + 1);
        const T alpha = number<T>(2, -1), beta = number<T>(0);
        cusparseSpMatDescr_t c;
        cusparseSpGEMMDescr_t plan;
        cusparseCreateCsr(&c, M, M, 0, hasOffsets ? offsets.device : nullptr, nullptr, nullptr, INT, INT, ZERO, typeOf<T>);
        cusparseSpGEMM_createDescr(&plan);
        Buffer first, second;
#define SPGEMM h, plain, plain, &alpha, a.description, b.description, &beta, c, typeOf<T>, CUSPARSE_SPGEMM_DEFAULT, plan
        cusparseSpGEMM_workEstimation(SPGEMM, &first.size, nullptr);
        cusparseSpGEMM_workEstimation(SPGEMM, &first.size, first.get());
        cusparseSpGEMM_compute(SPGEMM, &second.size, nullptr);
        cusparseSpGEMM_compute(SPGEMM, &second.size, second.get());
        int64_t rows = 0, columns = 0, count = 0;
        cusparseSpMatGetSize(c, &rows, &columns, &count);
        Array<int> indices{int(count)};
        Array<T> values{int(count)};
        cusparseCsrSetPointers(c, offsets, indices, values);
        show(named<T>(hasOffsets ? " SpGEMM" : " SpGEMM with null offsets"), cusparseSpGEMM_copy(SPGEMM), int(count), offsets, indices, values);
        cusparseSpGEMM_destroyDescr(plan);
        cusparseDestroySpMat(c);
    }
}

template <class T> void solves() {
    const T alpha = number<T>(2, -1);
    for (int which = 0; which < 4; which++) {
        Matrix<T> a(M, M);
        cusparseFillMode_t fill = which % 2 ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER;
        cusparseDiagType_t diagonal = which == 1 ? CUSPARSE_DIAG_TYPE_UNIT : CUSPARSE_DIAG_TYPE_NON_UNIT;
        const cusparseOperation_t op = which < 2 ? plain : transposed;
        cusparseSpMatSetAttribute(a.description, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill);
        cusparseSpMatSetAttribute(a.description, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof diagonal);
        Vector<T> x(M), y(M);
        Buffer buffer, more;
        cusparseSpSVDescr_t plan;
        cusparseSpSV_createDescr(&plan);
        cusparseSpSV_bufferSize(h, op, &alpha, a.description, x.description, y.description, typeOf<T>, CUSPARSE_SPSV_ALG_DEFAULT, plan, &buffer.size);
        cusparseSpSV_analysis(h, op, &alpha, a.description, x.description, y.description, typeOf<T>, CUSPARSE_SPSV_ALG_DEFAULT, plan, buffer.get());
        show(named<T>(" SpSV"), cusparseSpSV_solve(h, op, &alpha, a.description, x.description, y.description, typeOf<T>, CUSPARSE_SPSV_ALG_DEFAULT, plan), y.values);
        cusparseSpSV_destroyDescr(plan);
        Dense<T> b(M, K), c(M, K);
        cusparseSpSMDescr_t many;
        cusparseSpSM_createDescr(&many);
        cusparseSpSM_bufferSize(h, op, plain, &alpha, a.description, b.description, c.description, typeOf<T>, CUSPARSE_SPSM_ALG_DEFAULT, many, &more.size);
        cusparseSpSM_analysis(h, op, plain, &alpha, a.description, b.description, c.description, typeOf<T>, CUSPARSE_SPSM_ALG_DEFAULT, many, more.get());
        show(named<T>(" SpSM"), cusparseSpSM_solve(h, op, plain, &alpha, a.description, b.description, c.description, typeOf<T>, CUSPARSE_SPSM_ALG_DEFAULT, many), c.values);
        cusparseSpSM_destroyDescr(many);
    }
}

template <class T> void vectors() {
    const T alpha = number<T>(2, -1), beta = number<T>(-1, 3);
    Array<int> indices(std::vector<int>{0, 2, 5});
    Array<T> values(3);
    Vector<T> y(M);
    cusparseSpVecDescr_t x;
    cusparseCreateSpVec(&x, M, 3, indices, values, INT, ZERO, typeOf<T>);
    T result = number<T>(9);
    Buffer buffer;
    cusparseSpVV_bufferSize(h, plain, x, y.description, &result, typeOf<T>, &buffer.size);
    show(named<T>(" SpVV"), cusparseSpVV(h, plain, x, y.description, &result, typeOf<T>, buffer.get()), result);
    show(named<T>(" Axpby"), cusparseAxpby(h, &alpha, x, &beta, y.description), y.values);
    show(named<T>(" Gather"), cusparseGather(h, y.description, x), values);
    Vector<T> z(M);
    show(named<T>(" Scatter"), cusparseScatter(h, x, z.description), z.values);
    cusparseDestroySpVec(x);
}

template <class T> void conversions() {
    for (cusparseFormat_t format : {CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_COO, CUSPARSE_FORMAT_CSC}) {
        Matrix<T> a(M, N, format);
        Dense<T> dense(M, N, format == CUSPARSE_FORMAT_COO ? CUSPARSE_ORDER_ROW : CUSPARSE_ORDER_COL);
        Buffer buffer, other;
        cusparseSparseToDense_bufferSize(h, a.description, dense.description, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, &buffer.size);
        show(named<T>(" to dense"), cusparseSparseToDense(h, a.description, dense.description, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer.get()), dense.values);
        cusparseSpMatDescr_t b;
        Array<int> major(format == CUSPARSE_FORMAT_COO ? M * N : M + 1), minor(M * N);
        Array<T> values(M * N);
        if (format == CUSPARSE_FORMAT_CSR) cusparseCreateCsr(&b, M, N, 0, major, nullptr, nullptr, INT, INT, ZERO, typeOf<T>);
        if (format == CUSPARSE_FORMAT_CSC) cusparseCreateCsc(&b, M, N, 0, major, nullptr, nullptr, INT, INT, ZERO, typeOf<T>);
        if (format == CUSPARSE_FORMAT_COO) cusparseCreateCoo(&b, M, N, 0, nullptr, nullptr, nullptr, INT, ZERO, typeOf<T>);
        cusparseDenseToSparse_bufferSize(h, dense.description, b, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, &other.size);
        cusparseDenseToSparse_analysis(h, dense.description, b, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, other.get());
        int64_t rows = 0, columns = 0, count = 0;
        cusparseSpMatGetSize(b, &rows, &columns, &count);
        if (format == CUSPARSE_FORMAT_CSR) cusparseCsrSetPointers(b, major, minor, values);
        if (format == CUSPARSE_FORMAT_CSC) cusparseCscSetPointers(b, major, minor, values);
        if (format == CUSPARSE_FORMAT_COO) cusparseCooSetPointers(b, major, minor, values);
        show(named<T>(" to sparse"), cusparseDenseToSparse_convert(h, dense.description, b, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, other.get()), int(count), major, minor, values);
        cusparseDestroySpMat(b);
    }
    Matrix<T> a(M, N), b(M, N, CUSPARSE_FORMAT_CSR);
    Array<int> offsets(M + 1), indices(2 * a.count), counts(M);
    Array<T> values(2 * a.count), dense(LD * N);
    Buffer buffer, sumBuffer;
#define TRANSPOSE h, M, N, a.count, a.values, a.offsets, a.columns, values, offsets, indices, typeOf<T>, CUSPARSE_ACTION_NUMERIC, ZERO, CUSPARSE_CSR2CSC_ALG1
    cusparseCsr2cscEx2_bufferSize(TRANSPOSE, &buffer.size);
    show(named<T>(" to columns"), cusparseCsr2cscEx2(TRANSPOSE, buffer.get()), offsets, indices, values);
    cusparseMatDescr_t general;
    cusparseCreateMatDescr(&general);
    int total = 0;
    for (cusparseDirection_t direction : {CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN})
        show(named<T>("nnz"), pick<T>(cusparseSnnz, cusparseDnnz, cusparseCnnz, cusparseZnnz)(h, direction, M, N, general, dense, LD, counts, &total), counts, total);
    const T alpha = number<T>(2, -1), beta = number<T>(-1, 3);
    b.columns.host[1]++, b.columns.upload();
#define SUM h, M, N, &alpha, general, a.count, a.values, a.offsets, a.columns, &beta, general, b.count, b.values, b.offsets, b.columns, general, values, offsets, indices
    pick<T>(cusparseScsrgeam2_bufferSizeExt, cusparseDcsrgeam2_bufferSizeExt, cusparseCcsrgeam2_bufferSizeExt, cusparseZcsrgeam2_bufferSizeExt)(SUM, &sumBuffer.size);
    cusparseXcsrgeam2Nnz(h, M, N, general, a.count, a.offsets, a.columns, general, b.count, b.offsets, b.columns, general, offsets, &total, sumBuffer.get());
    show(named<T>("csrgeam2"), pick<T>(cusparseScsrgeam2, cusparseDcsrgeam2, cusparseCcsrgeam2, cusparseZcsrgeam2)(SUM, sumBuffer.get()), total, offsets, indices, values);
    cusparseDestroyMatDescr(general);
}

void indices() {
    Pattern pattern(M, N, 1);
    const int count = int(pattern.rows.size());
    Array<int> offsets(pattern.offsets), rows(count), again(M + 1), order(count);
    show("csr2coo", cusparseXcsr2coo(h, offsets, count, M, rows, CUSPARSE_INDEX_BASE_ONE), rows);
    show("coo2csr", cusparseXcoo2csr(h, rows, count, M, again, CUSPARSE_INDEX_BASE_ONE), again);
    Matrix<float> a(M, N);
    for (int &column : a.columns.host) column = N - 1 - column;
    a.columns.upload();
    cusparseMatDescr_t general;
    cusparseCreateMatDescr(&general);
    Buffer buffer, other;
    show("identity", cusparseCreateIdentityPermutation(h, count, order), order);
    cusparseXcsrsort_bufferSizeExt(h, M, N, count, a.offsets, a.columns, &buffer.size);
    show("csrsort", cusparseXcsrsort(h, M, N, count, general, a.offsets, a.columns, order, buffer.get()), a.columns, order);
    cusparseXcoosort_bufferSizeExt(h, M, N, count, a.rows, a.columns, &other.size);
    show("coosort by column", cusparseXcoosortByColumn(h, M, N, count, a.rows, a.columns, order, other.get()), a.rows, a.columns, order);
    show("coosort by row", cusparseXcoosortByRow(h, M, N, count, a.rows, a.columns, order, other.get()), a.rows, a.columns, order);
    cusparseDestroyMatDescr(general);
    for (cusparseStatus_t each : {CUSPARSE_STATUS_SUCCESS, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_ALLOC_FAILED, CUSPARSE_STATUS_INVALID_VALUE,
                                  CUSPARSE_STATUS_ARCH_MISMATCH, CUSPARSE_STATUS_MAPPING_ERROR, CUSPARSE_STATUS_EXECUTION_FAILED, CUSPARSE_STATUS_INTERNAL_ERROR,
                                  CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, CUSPARSE_STATUS_ZERO_PIVOT, CUSPARSE_STATUS_NOT_SUPPORTED, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES})
        printf("%s: %s\n", cusparseGetErrorName(each), cusparseGetErrorString(each));
}

template <class T> void factors() {
    cusparseMatDescr_t general;
    cusparseCreateMatDescr(&general);
    const cusparseSolvePolicy_t policy = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
    for (bool isSingular : {false, true}) {
        Matrix<T> a(M, M), b(M, M);
        if (isSingular) a.values.host[0] = b.values.host[0] = number<T>(0), a.values.upload(), b.values.upload();
        int bytes = 0, pivot = 9;
        Buffer buffer, other;
        csrilu02Info_t lu;
        cusparseCreateCsrilu02Info(&lu);
#define OF(matrix) h, M, matrix.count, general, matrix.values, matrix.offsets, matrix.columns
        pick<T>(cusparseScsrilu02_bufferSize, cusparseDcsrilu02_bufferSize, cusparseCcsrilu02_bufferSize, cusparseZcsrilu02_bufferSize)(OF(a), lu, &bytes);
        buffer.size = bytes;
        pick<T>(cusparseScsrilu02_analysis, cusparseDcsrilu02_analysis, cusparseCcsrilu02_analysis, cusparseZcsrilu02_analysis)(OF(a), lu, policy, buffer.get());
        cusparseStatus_t status = pick<T>(cusparseScsrilu02, cusparseDcsrilu02, cusparseCcsrilu02, cusparseZcsrilu02)(OF(a), lu, policy, buffer.get());
        if (!isSingular) show(named<T>("csrilu02"), status, a.values);
        show(named<T>("csrilu02 pivot"), cusparseXcsrilu02_zeroPivot(h, lu, &pivot));
        printf("at %d\n", pivot);
        cusparseDestroyCsrilu02Info(lu);
        csric02Info_t cholesky;
        cusparseCreateCsric02Info(&cholesky);
        pick<T>(cusparseScsric02_bufferSize, cusparseDcsric02_bufferSize, cusparseCcsric02_bufferSize, cusparseZcsric02_bufferSize)(OF(b), cholesky, &bytes);
        other.size = bytes;
        pick<T>(cusparseScsric02_analysis, cusparseDcsric02_analysis, cusparseCcsric02_analysis, cusparseZcsric02_analysis)(OF(b), cholesky, policy, other.get());
        status = pick<T>(cusparseScsric02, cusparseDcsric02, cusparseCcsric02, cusparseZcsric02)(OF(b), cholesky, policy, other.get());
        if (!isSingular) show(named<T>("csric02"), status, b.values);
        show(named<T>("csric02 pivot"), cusparseXcsric02_zeroPivot(h, cholesky, &pivot));
        printf("at %d\n", pivot);
        cusparseDestroyCsric02Info(cholesky);
    }
    cusparseDestroyMatDescr(general);
}

// Programs often pass one large buffer to every call.
void buffers() {
    Array<char> large(std::vector<char>(1 << 20));
    const float one = 1;
    for (cusparseFormat_t format : {CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_COO}) {
        Matrix<float> a(M, N, format), other(M, N, format);
        Vector<float> x(N), y(M);
        Dense<float> b(N, K), c(M, K), dense(M, N);
        show("SpMV with a large buffer", cusparseSpMV(h, plain, &one, a.description, x.description, &one, y.description, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, large), y.values);
        show("SpMV again", cusparseSpMV(h, plain, &one, a.description, x.description, &one, y.description, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, large), y.values);
        show("SpMM with a large buffer", cusparseSpMM(h, plain, plain, &one, a.description, b.description, &one, c.description, CUDA_R_32F, CUSPARSE_SPMM_ALG_DEFAULT, large), c.values);
        show("to dense with a large buffer", cusparseSparseToDense(h, other.description, dense.description, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, large), dense.values);
        Dense<float> left(M, K), right(K, N);
        if (format == CUSPARSE_FORMAT_CSR)
            show("SDDMM with a large buffer", cusparseSDDMM(h, plain, plain, &one, left.description, right.description, &one, other.description, CUDA_R_32F, CUSPARSE_SDDMM_ALG_DEFAULT, large), other.values);
    }
}

void badArguments() {
    Matrix<float> a(M, N), square(M, M);
    Vector<float> x(N), y(M), z(M);
    Vector<double> wide(N);
    Dense<float> b(N, K), c(M, K + 1);
    Array<char> large(std::vector<char>(1 << 20));
    const float one = 1;
    size_t size = 0;
    cusparseSpMatDescr_t sparse;
    cusparseDnMatDescr_t dense;
    cusparseDnVecDescr_t vector;
    refuse("rows", cusparseCreateCsr(&sparse, -1, N, 0, a.offsets, nullptr, nullptr, INT, INT, ZERO, CUDA_R_32F));
    refuse("count", cusparseCreateCsr(&sparse, 2, 2, 5, a.offsets, a.columns, a.values, INT, INT, ZERO, CUDA_R_32F));
    refuse("columns", cusparseCreateCsr(&sparse, M, N, a.count, a.offsets, nullptr, a.values, INT, INT, ZERO, CUDA_R_32F));
    refuse("offsets", cusparseCreateCsr(&sparse, M, N, a.count, nullptr, a.columns, a.values, INT, INT, ZERO, CUDA_R_32F));
    refuse("ld", cusparseCreateDnMat(&dense, M, N, M - 1, b.values, CUDA_R_32F, CUSPARSE_ORDER_COL));
    refuse("length", cusparseCreateDnVec(&vector, -1, x.values, CUDA_R_32F));
    refuse("values", cusparseCreateDnVec(&vector, N, nullptr, CUDA_R_32F));
    refuse("SpMV handle", cusparseSpMV_bufferSize(nullptr, plain, &one, a.description, x.description, &one, y.description, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &size));
    refuse("SpMV alpha", cusparseSpMV_bufferSize(h, plain, nullptr, a.description, x.description, &one, y.description, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &size));
    refuse("SpMV matrix", cusparseSpMV_bufferSize(h, plain, &one, nullptr, x.description, &one, y.description, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &size));
    refuse("SpMV types", cusparseSpMV_bufferSize(h, plain, &one, a.description, wide.description, &one, y.description, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &size));
    refuse("SpMV shape", multiply(plain, a, z, y));
    refuse("SpMM shape", multiply(plain, plain, a, b, c));
    cusparseSpSVDescr_t plan;
    cusparseSpSV_createDescr(&plan);
    refuse("SpSV with no analysis", cusparseSpSV_solve(h, plain, &one, square.description, y.description, z.description, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, plan));
}

int main(int count, char **arguments) {
    onlySection = count > 1 ? arguments[1] : nullptr;
    if (cusparseCreate(&h) != CUSPARSE_STATUS_SUCCESS) return 1;
    if (section("products")) FOUR_TYPES(products);
    if (section("spgemm")) FOUR_TYPES(sparseProduct);
    if (section("solves")) FOUR_TYPES(solves);
    if (section("vectors")) FOUR_TYPES(vectors);
    if (section("conversions")) FOUR_TYPES(conversions);
    if (section("indices")) indices();
    if (section("factors")) FOUR_TYPES(factors);
    if (section("buffers")) buffers();
    if (section("bad")) badArguments();
    cusparseDestroy(h);
}
