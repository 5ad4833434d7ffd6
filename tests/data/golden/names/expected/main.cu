// cudaMalloc in a comment stays.
#include <hip/hip_runtime.h>
#include <cstdio>

#define SYNC() hipDeviceSynchronize()
#define NEVER_USED(cudaFree) hipStreamDestroy(cudaFree)
#ifdef USE_HIP
#define cudaMalloc hipMalloc
#endif

struct Counts { int cudaMalloc = 0, cudaFree = 0; };
namespace mine { inline int cudaGetDevice() { return 5; } }
static int cudaMallocTwice() { return 2; }
static int cudaMemset(int value) { return value; }

template <class T> hipError_t allocate(T **pointer) { return ::hipMalloc(pointer, sizeof(T)); }

int main() {
  Counts counts;
  int *value;
  hipError_t cudaError = allocate(&value);
  hipMemset(value, 0, cudaMemset(4));
#ifdef SLOW_PATH
  counts.cudaFree++;
  cudaError = hipMemcpy(value, value, 4, hipMemcpyDeviceToDevice);
#error cudaMemcpy is slow
#endif
  counts.cudaMalloc += SYNC() == hipSuccess;
  hipDevice_t device;
  hipError_t found = hipDeviceGet(&device, 0);
  std::printf("cudaFree %d %d %d %d\n", counts.cudaMalloc, mine::cudaGetDevice(), cudaMallocTwice(), found == hipSuccess);
  return cudaError;
}
