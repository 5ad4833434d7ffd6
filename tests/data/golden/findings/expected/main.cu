#include <hip/hip_runtime.h>
#include <cuda_occupancy.h>

#define CALL(...) cudaFree(__VA_ARGS__)
namespace mine {
int cudaFree(int);
int use() { return CALL(1); }
} // namespace mine

int main() {
  cudaInitDevice(0, 0, 0);
  cudaInitDevice(0, 0, 0); // hipshift: allow(unmapped-name)
  cudaInitDevice(0, 0, 0);
#ifdef __HIP_PLATFORM_NVIDIA__
  cudaInitDevice(0, 0, 0);
#endif
#ifdef _WIN32
  cudaInitDevice(0, 0, 0);
#endif
#ifdef cudaArrayDeferredMapping
#endif
  hipDeviceProp_t properties;
  return CALL(nullptr) + properties.sparseCudaArraySupported;
}
