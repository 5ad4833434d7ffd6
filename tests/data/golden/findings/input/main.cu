#include <cuda_runtime.h>
#include <cuda_occupancy.h>

#define CALL(...) cudaFree(__VA_ARGS__)
namespace mine {
int cudaFree(int);
int use() { return CALL(1); }
} // namespace mine

int main() {
  cudaCtxResetPersistingL2Cache();
  cudaCtxResetPersistingL2Cache(); // hipshift: allow(unmapped-name)
  cudaCtxResetPersistingL2Cache();
#ifdef __HIP_PLATFORM_NVIDIA__
  cudaCtxResetPersistingL2Cache();
#endif
#ifdef _WIN32
  cudaCtxResetPersistingL2Cache();
#endif
#ifdef __CUDA_ARCH_LIST__
#endif
  cudaDeviceProp properties;
  return CALL(nullptr) + properties.sparseCudaArraySupported;
}
