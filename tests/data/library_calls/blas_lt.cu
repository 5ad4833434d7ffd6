// cuBLASLt: types, layouts, batches and epilogues, and then bad arguments.
#include <cublasLt.h>
#include <cublas_v2.h>

#include "blas_status.h"

constexpr int M = 32, N = 16, K = 16, SIZE = 32 * 32, ROOM = 1 << 22;
cublasLtHandle_t light;

template <class T> void set(cublasLtMatmulDesc_t operation, cublasLtMatmulDescAttributes_t attribute, T value) {
    cublasLtMatmulDescSetAttribute(operation, attribute, &value, sizeof value);
}
template <class T> void set(cublasLtMatrixLayout_t layout, cublasLtMatrixLayoutAttribute_t attribute, T value) {
    cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof value);
}

// D = alpha * transpose(A) * B + beta * C.
template <class In, class Out, class Scale> struct Product {
    Array<In> a{2 * SIZE}, b{2 * SIZE};
    Array<Out> c{2 * SIZE}, d{2 * SIZE}, bias{M}, aux{SIZE};
    Array<char> work{std::vector<char>(ROOM)};
    cublasLtMatmulDesc_t operation;
    cublasLtMatrixLayout_t shapeA, shapeB, shapeC;
    Scale alpha = number<Scale>(2), beta = number<Scale>(-1);

    Product(cudaDataType in, cudaDataType out, cublasComputeType_t compute, cudaDataType scale) {
        cublasLtMatmulDescCreate(&operation, compute, scale);
        set(operation, CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
        cublasLtMatrixLayoutCreate(&shapeA, in, K, M, K);
        cublasLtMatrixLayoutCreate(&shapeB, in, K, N, 2 * K);
        cublasLtMatrixLayoutCreate(&shapeC, out, M, N, M);
    }
    ~Product() {
        for (cublasLtMatrixLayout_t shape : {shapeA, shapeB, shapeC}) cublasLtMatrixLayoutDestroy(shape);
        cublasLtMatmulDescDestroy(operation);
    }
    cublasStatus_t search(cublasLtMatmulHeuristicResult_t &best, int &found) {
        cublasLtMatmulPreference_t preference;
        cublasLtMatmulPreferenceCreate(&preference);
        const size_t room = ROOM;
        cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &room, sizeof room);
        const cublasStatus_t status = cublasLtMatmulAlgoGetHeuristic(light, operation, shapeA, shapeB, shapeC, shapeC, preference, 1, &best, &found);
        cublasLtMatmulPreferenceDestroy(preference);
        return status;
    }
    cublasStatus_t run(bool searches = true, const void *first = nullptr, const void *second = nullptr) {
        cublasLtMatmulHeuristicResult_t best = {};
        int found = 0;
        if (searches) {
            const cublasStatus_t status = search(best, found);
            if (status != CUBLAS_STATUS_SUCCESS || found == 0) return status != CUBLAS_STATUS_SUCCESS ? status : CUBLAS_STATUS_NOT_SUPPORTED;
        }
        return cublasLtMatmul(light, operation, first ? first : &alpha, a, shapeA, b, shapeB, second ? second : &beta, c, shapeC, d, shapeC,
                              searches ? &best.algo : nullptr, work, ROOM, 0);
    }
};
using Floats = Product<float, float, float>;
#define FLOATS(name) Floats name(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUDA_R_32F)

template <class In, class Out, class Scale> void plain(const char *label, cudaDataType in, cudaDataType out, cublasComputeType_t compute, cudaDataType scale) {
    Product<In, Out, Scale> product(in, out, compute, scale);
    show(label, product.run(), product.d);
}

template <class T> void epilogues(const std::string &label, cudaDataType type) {
    const struct { const char *name; cublasLtEpilogue_t epilogue; bool usesAux; } all[] = {
        {"bias", CUBLASLT_EPILOGUE_BIAS, false}, {"relu", CUBLASLT_EPILOGUE_RELU, false}, {"relu and bias", CUBLASLT_EPILOGUE_RELU_BIAS, false},
        {"gelu", CUBLASLT_EPILOGUE_GELU, false}, {"gelu and bias", CUBLASLT_EPILOGUE_GELU_BIAS, false}, {"gelu and aux", CUBLASLT_EPILOGUE_GELU_AUX, true},
        {"gelu, aux and bias", CUBLASLT_EPILOGUE_GELU_AUX_BIAS, true}, {"dgelu", CUBLASLT_EPILOGUE_DGELU, true},
        {"dgelu and bias gradient", CUBLASLT_EPILOGUE_DGELU_BGRAD, true}, {"gradient of A", CUBLASLT_EPILOGUE_BGRADA, false},
        {"gradient of B", CUBLASLT_EPILOGUE_BGRADB, false}};
    for (const auto &each : all) {
        Product<T, T, float> product(type, type, CUBLAS_COMPUTE_32F, CUDA_R_32F);
        product.alpha = 0.125f;
        if (each.epilogue == CUBLASLT_EPILOGUE_BGRADA || each.epilogue == CUBLASLT_EPILOGUE_BGRADB) {
            set(product.operation, CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_N);
            set(product.operation, CUBLASLT_MATMUL_DESC_TRANSB, CUBLAS_OP_T);
            set(product.shapeA, CUBLASLT_MATRIX_LAYOUT_ROWS, uint64_t(M));
            set(product.shapeA, CUBLASLT_MATRIX_LAYOUT_COLS, uint64_t(K));
            set(product.shapeA, CUBLASLT_MATRIX_LAYOUT_LD, int64_t(M));
        }
        set(product.operation, CUBLASLT_MATMUL_DESC_EPILOGUE, each.epilogue);
        if (std::strstr(each.name, "bias") || std::strstr(each.name, "gradient")) set(product.operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER, product.bias.device);
        if (each.usesAux) {
            set(product.operation, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, product.aux.device);
            set(product.operation, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(M));
        }
        show(label + each.name, product.run(), product.d, product.bias, product.aux);
    }
}

void layouts() {
    FLOATS(batched);
    for (cublasLtMatrixLayout_t shape : {batched.shapeA, batched.shapeB, batched.shapeC}) {
        set(shape, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, int32_t(2));
        set(shape, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t(SIZE));
    }
    show("batches", batched.run(), batched.d);
    FLOATS(rows);
    for (cublasLtMatrixLayout_t shape : {rows.shapeA, rows.shapeB, rows.shapeC}) {
        set(shape, CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_ROW);
        set(shape, CUBLASLT_MATRIX_LAYOUT_LD, int64_t(M));
    }
    show("rows first", rows.run(), rows.d);
    FLOATS(other);
    show("no algorithm", other.run(false), other.d);
    set(other.operation, CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_POINTER_MODE_DEVICE);
    show("factors on the device", other.run(true, other.bias.device + 1, other.bias.device + 2), other.d);
    cublasOperation_t op = CUBLAS_OP_N;
    size_t written = 0;
    const cublasStatus_t status = cublasLtMatmulDescGetAttribute(other.operation, CUBLASLT_MATMUL_DESC_TRANSA, &op, sizeof op, &written);
    show("attribute", status, int(op == CUBLAS_OP_T), int(written));

    cublasLtMatrixTransformDesc_t transform;
    cublasLtMatrixTransformDescCreate(&transform, CUDA_R_32F);
    cublasLtMatrixTransformDescSetAttribute(transform, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, &op, sizeof op);
    show("transform", cublasLtMatrixTransform(light, transform, &other.alpha, other.a, other.shapeA, &other.beta, other.c, rows.shapeC, other.d, other.shapeC, 0), other.d);
    cublasLtMatrixTransformDescDestroy(transform);
}

void badArguments() {
    FLOATS(product);
    const char letter = 0;
    refuse("attribute's size", cublasLtMatmulDescSetAttribute(product.operation, CUBLASLT_MATMUL_DESC_TRANSA, &letter, 1));
    refuse("attribute's value", cublasLtMatmulDescSetAttribute(product.operation, CUBLASLT_MATMUL_DESC_TRANSA, nullptr, 4));
    refuse("layout", cublasLtMatmul(light, product.operation, &product.alpha, product.a, nullptr, product.b, product.shapeB, &product.beta, product.c,
                                    product.shapeC, product.d, product.shapeC, nullptr, nullptr, 0, 0));
    FLOATS(narrow);
    set(narrow.shapeA, CUBLASLT_MATRIX_LAYOUT_LD, int64_t(K - 1));
    refuse("lda", narrow.run(false));
    FLOATS(shallow);
    set(shallow.shapeB, CUBLASLT_MATRIX_LAYOUT_ROWS, uint64_t(K / 2));
    refuse("depth", shallow.run(false));
    FLOATS(uneven);
    set(uneven.shapeA, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, int32_t(2));
    refuse("batch", uneven.run(false));
    FLOATS(unbiased);
    set(unbiased.operation, CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_BIAS);
    refuse("bias", unbiased.run(false));
    FLOATS(unused);
    set(unused.operation, CUBLASLT_MATMUL_DESC_BIAS_POINTER, unused.bias.device);
    refuse("bias with no epilogue", unused.run());
    Product<float, half, float> narrowing(CUDA_R_32F, CUDA_R_16F, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    refuse("float to half", narrowing.run());
}

int main(int count, char **arguments) {
    onlySection = count > 1 ? arguments[1] : nullptr;
    if (cublasLtCreate(&light) != CUBLAS_STATUS_SUCCESS) return 1;
    if (section("types")) {
        plain<float, float, float>("float", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUDA_R_32F);
        plain<float, float, float>("tf32", CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32, CUDA_R_32F);
        plain<half, half, float>("half in float", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F, CUDA_R_32F);
        plain<half, float, float>("half to float", CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F, CUDA_R_32F);
        plain<nv_bfloat16, nv_bfloat16, float>("bfloat16", CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F, CUDA_R_32F);
        plain<int8_t, int32_t, int32_t>("int8", CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I, CUDA_R_32I);
        plain<double, double, double>("double", CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F, CUDA_R_64F);
        plain<half, half, half>("half", CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F, CUDA_R_16F);
    }
    if (section("float")) epilogues<float>("float ", CUDA_R_32F);
    if (section("bfloat16")) epilogues<nv_bfloat16>("bfloat16 ", CUDA_R_16BF);
    if (section("layouts")) layouts();
    if (section("bad")) badArguments();
    cublasLtDestroy(light);
}
