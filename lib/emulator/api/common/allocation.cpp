#include "lib/emulator/api/common/allocation.h"

#include "lib/emulator/api/common/capture_conflicts.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/protocol/poison.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {
namespace {

Memory &memory() { return Memory::instance(); }

void *allocate(Allocation allocation) {
  if (allocation.size == 0)
    return nullptr;
  const std::size_t used = allocation.isOnHost() ? 0 : memory().bytesOn(allocation.device);
  require(allocation.size <=
              emulatedChip().memoryBytes - std::min<std::size_t>(used, emulatedChip().memoryBytes),
          GPU(ErrorMemoryAllocation));
  void *start = memory().allocate(std::move(allocation));
  require(start != nullptr, GPU(ErrorMemoryAllocation));
  return start;
}

/// Waits for the devices that may still use the memory.
Result release(void *start, bool asPinned) {
  return api([&] {
    requireNoStrictCapture();
    if (start == nullptr)
      return;
    const Allocation allocation = allocationAround(start);
    require(allocation.start == start && allocation.kind != MemoryKind::Registered &&
            allocation.kind != MemoryKind::Variable && !allocation.granted);
    require(vendor::freesAnyKind || asPinned == (allocation.kind == MemoryKind::Pinned));
    for (int device = 0; device < settings().devices; ++device)
      if ((allocation.devices >> device & 1) != 0)
        Stream::synchronize(device);
    memory().release(start);
  });
}

} // namespace

Allocation allocationAround(const void *address, Result otherwise) {
  const std::optional<Allocation> allocation = memory().find(address);
  require(allocation.has_value(), otherwise);
  return *allocation;
}

void noteDevicePointer(const void *address) {
  memory().change(address, [](Allocation &allocation) { allocation.needsDevicePointer = false; });
}

Result acceptHint(const void *start, std::size_t bytes, int device) {
  return api([&] {
    require(allocationAround(start).holds(start, bytes));
    if (device != GPU(CpuDeviceId))
      checkedDevice(device);
  });
}

void *allocatePinned(std::size_t bytes, unsigned flags) {
  requireNoStrictCapture();
  return allocate({.size = bytes,
                   .kind = MemoryKind::Pinned,
                   .device = currentDevice(),
                   .flags = flags,
                   .isFineGrainedOnHost = vendor::isFineGrained(flags)});
}

void *allocateOnDevice(std::size_t bytes, int device, const void *pool) {
  return allocate({.size = bytes, .device = device, .pool = pool});
}

Operation allocationOperation(GPU(MemAllocNodeParams) &parameters) {
  require(parameters.bytesize > 0);
  parameters.dptr = allocateOnDevice(parameters.bytesize, checkedDevice(parameters.poolProps.location.id));
  const auto renew = [allocation = allocationAround(parameters.dptr)] {
    if (!memory().find(allocation.start))
      memory().adopt(allocation);
    if (!settings().zeroedMemory)
      poison(allocation.start, allocation.size);
  };
  return Operation::running(GPU(GraphNodeTypeMemAlloc), renew, parameters);
}

Operation freeingOperation(void *start) {
  const Allocation allocation = allocationAround(start);
  require(allocation.start == start);
  return Operation::running(
      GPU(GraphNodeTypeMemFree), [start, bytes = allocation.size] { poison(start, bytes); }, start);
}

extern "C" {

Result GPU(Malloc)(void **start, size_t bytes) {
  return api([&] {
    requireNoStrictCapture();
    give(start, nullptr);
    *start = allocateOnDevice(bytes, currentDevice());
  });
}

Result GPU(HostAlloc)(void **start, size_t bytes, unsigned flags) {
  // Portable, mapped and write-combined, and ROCm's uncached.
  constexpr unsigned allowed = 7 | (vendor::isRocm ? 1 << 28 : 0);
  return api([&] {
    require((flags & ~allowed) == 0);
    give(start, allocatePinned(bytes, flags));
  });
}
Result GPU(MallocHost)(void **start, size_t bytes) {
  return api([&] {
    give(start, allocatePinned(bytes, 0));
    // Unlike hipHostMalloc's.
    memory().change(*start, [](Allocation &allocation) { allocation.isFineGrainedOnHost = false; });
  });
}

Result GPU(MallocManaged)(void **start, size_t bytes, unsigned flags) {
  return api([&] {
    requireNoStrictCapture();
    require((bytes > 0 || !vendor::refusesEmptyManagedMemory) &&
            (flags == GPU(MemAttachGlobal) || flags == GPU(MemAttachHost)));
    give(start, allocate({.size = bytes,
                          .kind = MemoryKind::Managed,
                          .device = currentDevice(),
                          .flags = flags,
                          .isFineGrainedOnHost = true}));
  });
}

Result GPU(MallocPitch)(void **start, size_t *pitch, size_t width, size_t height) {
  return api([&] {
    requireNoStrictCapture();
    requireOnRocm(start != nullptr && (width <= SIZE_MAX - vendor::pitchAlignment || height == 0));
    give(pitch, (width + vendor::pitchAlignment - 1) / vendor::pitchAlignment * vendor::pitchAlignment);
    std::size_t bytes = 0;
    require(!__builtin_mul_overflow(*pitch, height, &bytes), GPU(ErrorMemoryAllocation));
    give(start, allocateOnDevice(bytes, currentDevice()));
  });
}

Result GPU(Malloc3D)(GPU(PitchedPtr) *volume, GPU(Extent) extent) {
  if (volume == nullptr)
    return remember(GPU(ErrorInvalidValue));
  volume->xsize = extent.width;
  volume->ysize = extent.height;
  return GPU(MallocPitch)(&volume->ptr, &volume->pitch, extent.width, extent.height * extent.depth);
}

Result GPU(Free)(void *start) { return release(start, false); }
Result GPU(FreeHost)(void *start) { return release(start, true); }

Result GPU(HostRegister)(void *start, size_t bytes, unsigned flags) {
  return api([&] {
    requireNoStrictCapture();
    constexpr unsigned coarseGrained = 8;
    require(start != nullptr && bytes > 0 && vendor::areRegisterFlags(flags));
    const bool isNew = memory().registerHostMemory({.start = static_cast<std::byte *>(start),
                                                    .size = bytes,
                                                    .kind = MemoryKind::Registered,
                                                    .device = currentDevice(),
                                                    .flags = flags,
                                                    .isFineGrainedOnHost = (flags & coarseGrained) == 0,
                                                    .needsDevicePointer = vendor::isRocm});
    require(isNew || vendor::isRocm, GPU(ErrorHostMemoryAlreadyRegistered));
    // ROCm does not mind a range that is known already.
    if (const std::optional<Allocation> known = memory().find(start);
        !known || known->start != start || known->size < bytes)
      stopAtUnsupported("registered ranges that overlap");
  });
}

Result GPU(HostUnregister)(void *start) {
  return api([&] {
    requireNoStrictCapture();
    requireOnRocm(start != nullptr);
    const Allocation allocation = allocationAround(start, GPU(ErrorHostMemoryNotRegistered));
    require(allocation.start == start && allocation.kind == MemoryKind::Registered,
            GPU(ErrorHostMemoryNotRegistered));
    Stream::synchronize(allocation.device);
    memory().release(start);
  });
}

Result GPU(HostGetDevicePointer)(void **onDevice, void *onHost, unsigned flags) {
  return api([&] {
    require(flags == 0 && (allocationAround(onHost).isOnHost() || vendor::isRocm));
    give(onDevice, onHost);
    noteDevicePointer(onHost);
  });
}

Result GPU(HostGetFlags)(unsigned *flags, void *onHost) {
  return api([&] {
    const Allocation allocation = allocationAround(onHost);
    requireOnRocm(allocation.kind == MemoryKind::Pinned || allocation.kind == MemoryKind::Managed);
    give(flags, allocation.flags);
  });
}

Result GPU(MemGetInfo)(size_t *free, size_t *total) {
  return api([&] {
    require(vendor::isRocm || (free != nullptr && total != nullptr));
    const std::size_t all = emulatedChip().memoryBytes;
    giveIfAsked(total, all);
    giveIfAsked(free, all - std::min(all, memory().bytesOn(currentDevice())));
  });
}

Result GPU(StreamAttachMemAsync)(GPU(Stream_t) stream, void *start, size_t bytes, unsigned flags) {
  if (vendor::isRocm)
    return api([&] {
      require(flags == GPU(MemAttachGlobal) || flags == GPU(MemAttachHost) ||
              (flags == GPU(MemAttachSingle) && stream != nullptr));
      const Allocation allocation = allocationAround(start);
      require(bytes == 0 || bytes == allocation.size || !allocation.isOnHost());
    });
  return acceptHint(start, bytes, GPU(CpuDeviceId));
}
}

} // namespace hipshift::emulator
