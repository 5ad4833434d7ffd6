// What the runtime tells of a pointer.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

namespace hipshift::emulator {

extern "C" {

hipError_t hipMemGetAddressRange(hipDeviceptr_t *start, size_t *bytes, hipDeviceptr_t address) {
  return api([&] {
    const Allocation allocation = allocationAround(address, hipErrorNotFound);
    give(start, allocation.start);
    give(bytes, allocation.size);
  });
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *address) {
  return api([&] {
    require(address != nullptr || !vendor::isRocm6());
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
    attributes->allocationFlags = allocation->kind == MemoryKind::Managed ? 0 : allocation->flags;
    noteDevicePointer(address);
  });
}

hipError_t hipPointerGetAttribute(void *value, hipPointer_attribute attribute, hipDeviceptr_t address) {
  return api([&] {
    require(value != nullptr);
    const Allocation allocation = allocationAround(address);
    switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
      return give(static_cast<unsigned *>(value),
                  allocation.isOnHost() ? hipMemoryTypeHost : hipMemoryTypeDevice);
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
      noteDevicePointer(address);
      return give(static_cast<void **>(value), address);
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
      require(allocation.isOnHost());
      return give(static_cast<void **>(value), address);
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
      return give(static_cast<bool *>(value), allocation.kind == MemoryKind::Managed);
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
      return give(static_cast<int *>(value), allocation.device);
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
      return give(static_cast<void **>(value), allocation.start);
    default:
      stopAtUnsupported(fmt::format("hipPointerGetAttribute for attribute {}", static_cast<int>(attribute)));
    }
  });
}
}

} // namespace hipshift::emulator
