// The calls about memory that only HIP has, or that differ from CUDA's.

#include "lib/emulator/api/common/allocation.h"

namespace hipshift::emulator {

extern "C" {

hipError_t hipExtMallocWithFlags(void **start, size_t bytes, unsigned) { return hipMalloc(start, bytes); }
hipError_t hipHostMalloc(void **start, size_t bytes, unsigned flags) {
  return api([&] {
    require((flags & hipHostMallocCoherent) == 0 || (flags & hipHostMallocNonCoherent) == 0);
    give(start, allocatePinned(bytes, flags));
  });
}
hipError_t hipMemAllocHost(void **start, size_t bytes) { return hipHostMalloc(start, bytes, 0); }
hipError_t hipMemAllocPitch(hipDeviceptr_t *start, size_t *pitch, size_t width, size_t height, unsigned) {
  return hipMallocPitch(start, pitch, width, height);
}
hipError_t hipHostFree(void *start) { return hipFreeHost(start); }
hipError_t hipMemGetAddressRange(hipDeviceptr_t *start, size_t *bytes, hipDeviceptr_t address) {
  return api([&] {
    const Allocation allocation = allocationAround(address, hipErrorNotFound);
    give(start, allocation.start);
    give(bytes, allocation.size);
  });
}
hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *address) {
  return api([&] {
    require(address != nullptr);
    give(attributes, hipPointerAttribute_t{});
    const std::optional<Allocation> allocation = Memory::instance().find(address);
    attributes->type = hipMemoryTypeUnregistered;
    attributes->device = allocation ? allocation->device : hipInvalidDeviceId;
    if (!allocation)
      return;
    attributes->isManaged = allocation->kind == MemoryKind::Managed ? 1 : 0;
    attributes->type = allocation->isOnHost() ? hipMemoryTypeHost : hipMemoryTypeDevice;
    if (allocation->kind == MemoryKind::Managed)
      attributes->type = hipMemoryTypeManaged;
    attributes->devicePointer = const_cast<void *>(address);
    attributes->hostPointer = allocation->isOnHost() ? attributes->devicePointer : nullptr;
    attributes->allocationFlags = allocation->flags;
  });
}
hipError_t hipMemPrefetchAsync(const void *start, size_t bytes, int device, hipStream_t) {
  return acceptHint(start, bytes, device);
}
hipError_t hipMemAdvise(const void *start, size_t bytes, hipMemoryAdvise, int device) {
  return acceptHint(start, bytes, device);
}
}

} // namespace hipshift::emulator
