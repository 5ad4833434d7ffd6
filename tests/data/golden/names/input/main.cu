// cudaMalloc in a comment stays.
#include <cuda_runtime.h>
#include <cuda.h>
#include <cstdio>

#define SYNC() cudaDeviceSynchronize()
#define NEVER_USED(cudaFree) cudaStreamDestroy(cudaFree)
#ifdef USE_HIP
#define cudaMalloc hipMalloc
#endif

struct Counts { int cudaMalloc = 0, cudaFree = 0; };
namespace mine { inline int cudaGetDevice() { return 5; } }
static int cudaMallocTwice() { return 2; }
static int cudaMemset(int value) { return value; }

template <class T> cudaError_t allocate(T **pointer) { return ::cudaMalloc(pointer, sizeof(T)); }

int main() {
  Counts counts;
  int *value;
  cudaError_t cudaError = allocate(&value);
  cudaMemset(value, 0, cudaMemset(4));
#ifdef SLOW_PATH
  counts.cudaFree++;
  cudaError = cudaMemcpy(value, value, 4, cudaMemcpyDeviceToDevice);
#error cudaMemcpy is slow
#endif
  counts.cudaMalloc += SYNC() == cudaSuccess;
  CUdevice device;
  CUresult found = cuDeviceGet(&device, 0);
  std::printf("cudaFree %d %d %d %d\n", counts.cudaMalloc, mine::cudaGetDevice(), cudaMallocTwice(), found == CUDA_SUCCESS);
  return cudaError;
}
