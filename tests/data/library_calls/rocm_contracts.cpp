// Native HIP that would be right on CUDA's libraries. The argument names the mistake, and the status is the last call's.
#include <hip/hip_runtime.h>
#include <hipblaslt/hipblaslt.h>
#include <hipblas/hipblas.h>
#include <hipsparse/hipsparse.h>
#include <string>

int main(int, char **arguments) {
    const std::string mistake = arguments[1];
    if (mistake == "handle") {
        hipblasHandle_t handle;
        hipblasCreate(&handle);
        return hipblasLtDestroy(handle);
    }
    hipsparseHybMat_t hybrid;
    if (mistake == "lacking") return hipsparseCreateHybMat(&hybrid);
    char *memory;
    hipMalloc(&memory, 256), hipMemset(memory, 0, 256);
    hipsparseHandle_t handle;
    hipsparseSpMatDescr_t a;
    hipsparseDnVecDescr_t x, y;
    hipsparseCreate(&handle);
    hipsparseCreateCoo(&a, 2, 2, 1, memory, memory, memory, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_BASE_ZERO, HIP_R_32F);
    hipsparseCreateDnVec(&x, 2, memory + 16, HIP_R_32F), hipsparseCreateDnVec(&y, 2, memory + 32, HIP_R_32F);
    const float one = 1;
    size_t size;
    const auto multiply = [&](hipsparseOperation_t op, void *buffer) { return hipsparseSpMV(handle, op, &one, a, x, &one, y, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT, buffer); };
    hipsparseSpMV_bufferSize(handle, HIPSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &one, y, HIP_R_32F, HIPSPARSE_SPMV_ALG_DEFAULT, &size);
    if (multiply(HIPSPARSE_OPERATION_NON_TRANSPOSE, nullptr) != HIPSPARSE_STATUS_SUCCESS) return 100;
    return mistake == "buffer" ? multiply(HIPSPARSE_OPERATION_NON_TRANSPOSE, memory + 64) : multiply(HIPSPARSE_OPERATION_TRANSPOSE, nullptr);
}
