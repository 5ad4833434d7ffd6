// A product between a kernel in another stream and a second call, for faults to be planted in.
#include <cstdio>
#include <cublas_v2.h>

constexpr int N = 8, STEP = 10;

__global__ void fill(float *a, float *b) { a[threadIdx.x] = threadIdx.x % 7, b[threadIdx.x] = threadIdx.x % 11 * 0.5f; }

int main() {
    float *a, *b, *c, result[N * N];
    cudaMalloc(&a, STEP * N * sizeof(float)), cudaMalloc(&b, STEP * N * sizeof(float)), cudaMalloc(&c, sizeof result);
    cudaStream_t first, second;
    cudaEvent_t filled;
    cudaStreamCreate(&first), cudaStreamCreate(&second), cudaEventCreate(&filled);
    cublasHandle_t handle;
    cublasCreate(&handle);
    cublasSetStream(handle, second);
    fill<<<1, STEP * N, 0, first>>>(a, b);
    cudaEventRecord(filled, first);
    cudaStreamWaitEvent(second, filled, 0);
    const float one = 1, two = 2, zero = 0;
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, N, N, N, &one, a, STEP, b, STEP, &zero, c, N);
    cublasSscal(handle, N * N, &two, c, 1);
    cudaMemcpy(result, c, sizeof result, cudaMemcpyDeviceToHost);
    puts("done");
}
