#include <hip/hip_runtime.h>
#include <cuda_occupancy.h>

#define CALL(...) cudaFree(__VA_ARGS__)
namespace mine {
int cudaFree(int);
int use() { return CALL(1); }
} // namespace mine

int main() {
  cudaStreamCopyAttributes(0, 0);
  cudaStreamCopyAttributes(0, 0); // hipshift: allow(unmapped-name)
  cudaStreamCopyAttributes(0, 0);
#ifdef __HIP_PLATFORM_NVIDIA__
  cudaStreamCopyAttributes(0, 0);
#endif
#ifdef _WIN32
  cudaStreamCopyAttributes(0, 0);
#endif
#ifdef __CUDA_ARCH_LIST__
#endif
  hipDeviceProp_t properties;
  return CALL(nullptr) + properties.sparseCudaArraySupported;
}
