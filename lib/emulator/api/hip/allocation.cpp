// The calls about memory that only HIP has, or that differ from CUDA's.

#include "lib/emulator/api/common/allocation.h"

namespace hipshift::emulator {

extern "C" {

hipError_t hipExtMallocWithFlags(void **start, size_t bytes, unsigned flags) {
  const bool isKnown = flags == hipDeviceMallocDefault || flags == hipDeviceMallocFinegrained ||
                       flags == hipDeviceMallocUncached || flags == hipDeviceMallocContiguous ||
                       (flags == hipMallocSignalMemory && bytes == sizeof(std::uint64_t));
  return isKnown ? hipMalloc(start, bytes) : remember(hipErrorInvalidValue);
}
hipError_t hipHostMalloc(void **start, size_t bytes, unsigned flags) {
  return api([&] {
    require((flags & hipHostMallocCoherent) == 0 || (flags & hipHostMallocNonCoherent) == 0);
    give(start, allocatePinned(bytes, flags));
  });
}
hipError_t hipMemAllocHost(void **start, size_t bytes) { return hipHostMalloc(start, bytes, 0); }
hipError_t hipMemAllocPitch(hipDeviceptr_t *start, size_t *pitch, size_t width, size_t height,
                            unsigned elementBytes) {
  if (width == 0 || height == 0 || (elementBytes != 4 && elementBytes != 8 && elementBytes != 16))
    return remember(hipErrorInvalidValue);
  return hipMallocPitch(start, pitch, width, height);
}
hipError_t hipHostFree(void *start) { return hipFreeHost(start); }
}

} // namespace hipshift::emulator
