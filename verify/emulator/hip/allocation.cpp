#include "verify/emulator/amd/chips.h"
#include "verify/emulator/hip/api.h"
#include "verify/emulator/runtime/memory.h"

namespace hipshift::emu {
namespace {

constexpr std::size_t pitchAlignment = 256;

Memory &memory() { return Memory::instance(); }

void *allocate(Allocation allocation) {
  if (allocation.size == 0)
    return nullptr;
  const std::size_t used = allocation.isOnHost() ? 0 : memory().bytesOn(allocation.device);
  require(allocation.size <=
              emulatedChip().memoryBytes - std::min<std::size_t>(used, emulatedChip().memoryBytes),
          hipErrorOutOfMemory);
  void *start = memory().allocate(std::move(allocation));
  require(start != nullptr, hipErrorOutOfMemory);
  return start;
}

Allocation allocationAround(const void *address, hipError_t otherwise = hipErrorInvalidValue) {
  const std::optional<Allocation> allocation = memory().find(address);
  require(allocation.has_value(), otherwise);
  return *allocation;
}

/// ROCm frees any of its allocations through either function, after waiting for the device.
hipError_t release(void *start) {
  return api([&] {
    if (start == nullptr)
      return;
    const Allocation allocation = allocationAround(start);
    require(allocation.start == start && allocation.kind != MemoryKind::Registered &&
            allocation.kind != MemoryKind::Variable);
    for (int device = 0; device < settings().devices; ++device)
      if ((allocation.devices >> device & 1) != 0)
        Stream::synchronize(device);
    memory().release(start);
  });
}

/// Hints about where managed memory should be change nothing in the emulator's single memory.
hipError_t acceptHint(const void *start, std::size_t bytes, int device) {
  return api([&] {
    require(allocationAround(start).holds(start, bytes));
    if (device != hipCpuDeviceId)
      checkedDevice(device);
  });
}

} // namespace

void *allocateOnDevice(std::size_t bytes, int device, const void *pool) {
  return allocate({.size = bytes, .device = device, .pool = pool});
}

extern "C" {

hipError_t hipMalloc(void **start, size_t bytes) {
  return api([&] {
    give(start, nullptr);
    *start = allocateOnDevice(bytes, currentDevice());
  });
}

hipError_t hipExtMallocWithFlags(void **start, size_t bytes, unsigned) { return hipMalloc(start, bytes); }

hipError_t hipHostMalloc(void **start, size_t bytes, unsigned flags) {
  return api([&] {
    require((flags & hipHostMallocCoherent) == 0 || (flags & hipHostMallocNonCoherent) == 0);
    give(start,
         allocate({.size = bytes, .kind = MemoryKind::Pinned, .device = currentDevice(), .flags = flags}));
  });
}

hipError_t hipHostAlloc(void **start, size_t bytes, unsigned flags) {
  constexpr unsigned allowed = hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined;
  return (flags & ~allowed) == 0 ? hipHostMalloc(start, bytes, flags) : remember(hipErrorInvalidValue);
}

hipError_t hipMallocHost(void **start, size_t bytes) { return hipHostMalloc(start, bytes, 0); }
hipError_t hipMemAllocHost(void **start, size_t bytes) { return hipHostMalloc(start, bytes, 0); }

hipError_t hipMallocManaged(void **start, size_t bytes, unsigned flags) {
  return api([&] {
    require(bytes > 0 && (flags == hipMemAttachGlobal || flags == hipMemAttachHost));
    give(start,
         allocate({.size = bytes, .kind = MemoryKind::Managed, .device = currentDevice(), .flags = flags}));
  });
}

hipError_t hipMallocPitch(void **start, size_t *pitch, size_t width, size_t height) {
  return api([&] {
    give(pitch, (width + pitchAlignment - 1) / pitchAlignment * pitchAlignment);
    std::size_t bytes = 0;
    require(!__builtin_mul_overflow(*pitch, height, &bytes), hipErrorOutOfMemory);
    give(start, allocateOnDevice(bytes, currentDevice()));
  });
}

hipError_t hipMemAllocPitch(hipDeviceptr_t *start, size_t *pitch, size_t width, size_t height, unsigned) {
  return hipMallocPitch(start, pitch, width, height);
}

hipError_t hipMalloc3D(hipPitchedPtr *volume, hipExtent extent) {
  if (volume == nullptr)
    return remember(hipErrorInvalidValue);
  volume->xsize = extent.width;
  volume->ysize = extent.height;
  return hipMallocPitch(&volume->ptr, &volume->pitch, extent.width, extent.height * extent.depth);
}

hipError_t hipFree(void *start) { return release(start); }
hipError_t hipHostFree(void *start) { return release(start); }
hipError_t hipFreeHost(void *start) { return release(start); }

hipError_t hipHostRegister(void *start, size_t bytes, unsigned flags) {
  return api([&] {
    require(start != nullptr && bytes > 0);
    require(memory().registerHostMemory({.start = static_cast<std::byte *>(start),
                                         .size = bytes,
                                         .kind = MemoryKind::Registered,
                                         .device = currentDevice(),
                                         .flags = flags}),
            hipErrorHostMemoryAlreadyRegistered);
  });
}

hipError_t hipHostUnregister(void *start) {
  return api([&] {
    const Allocation allocation = allocationAround(start, hipErrorHostMemoryNotRegistered);
    require(allocation.start == start && allocation.kind == MemoryKind::Registered,
            hipErrorHostMemoryNotRegistered);
    Stream::synchronize(allocation.device);
    memory().release(start);
  });
}

hipError_t hipHostGetDevicePointer(void **onDevice, void *onHost, unsigned flags) {
  return api([&] {
    require(flags == 0 && allocationAround(onHost).isOnHost());
    give(onDevice, onHost);
  });
}

hipError_t hipHostGetFlags(unsigned *flags, void *onHost) {
  return api([&] { give(flags, allocationAround(onHost).flags); });
}

hipError_t hipMemGetInfo(size_t *free, size_t *total) {
  return api([&] {
    give(total, emulatedChip().memoryBytes);
    give(free, *total - std::min(*total, memory().bytesOn(currentDevice())));
  });
}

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
    const std::optional<Allocation> allocation = memory().find(address);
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
hipError_t hipStreamAttachMemAsync(hipStream_t, void *start, size_t bytes, unsigned) {
  return acceptHint(start, bytes, hipCpuDeviceId);
}
}

} // namespace hipshift::emu
