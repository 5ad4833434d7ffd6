// Advice and prefetches. The emulator has one memory, so they only decide which atomics can be dropped.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/api/common/capture_conflicts.h"

namespace hipshift::emulator {
namespace {

void checkHintedRange(const void *start, std::size_t bytes) {
  requireNoStrictCapture();
  require(start != nullptr && bytes > 0);
  const std::optional<Allocation> allocation = Memory::instance().find(start);
  require(!allocation || allocation->holds(start, bytes));
}

/// A hint about a part counts for the whole, so that no atomic is reported which may be safe.
void takeOffHost(const void *start) {
  Memory::instance().change(start, [](Allocation &allocation) { allocation.isFineGrainedOnHost = false; });
}

} // namespace

extern "C" {

hipError_t hipMemPrefetchAsync(const void *start, size_t bytes, int device, hipStream_t stream) {
  return api([&] {
    checkHintedRange(start, bytes);
    streamOf(stream);
    if (device == hipCpuDeviceId)
      return;
    checkedDevice(device);
    if (allocationAround(start, hipErrorNotSupported).kind == MemoryKind::Managed)
      takeOffHost(start);
  });
}

hipError_t hipMemAdvise(const void *start, size_t bytes, hipMemoryAdvise advice, int device) {
  return api([&] {
    checkHintedRange(start, bytes);
    if (device != hipCpuDeviceId && advice != hipMemAdviseSetReadMostly &&
        advice != hipMemAdviseUnsetReadMostly)
      checkedDevice(device);
    require(allocationAround(start).kind == MemoryKind::Managed);
    require((advice >= hipMemAdviseSetReadMostly && advice <= hipMemAdviseUnsetAccessedBy) ||
            advice == hipMemAdviseSetCoarseGrain || advice == hipMemAdviseUnsetCoarseGrain);
    if (advice == hipMemAdviseSetCoarseGrain ||
        (advice == hipMemAdviseSetPreferredLocation && device != hipCpuDeviceId))
      takeOffHost(start);
  });
}

#if HIP_VERSION >= 70100000
hipError_t hipMemPrefetchAsync_v2(const void *start, size_t bytes, hipMemLocation location, unsigned flags,
                                  hipStream_t stream) {
  if (flags != 0)
    return remember(hipErrorInvalidValue);
  return hipMemPrefetchAsync(start, bytes,
                             location.type > hipMemLocationTypeDevice ? hipCpuDeviceId : location.id, stream);
}

hipError_t hipMemAdvise_v2(const void *start, size_t bytes, hipMemoryAdvise advice, hipMemLocation location) {
  if (location.type < hipMemLocationTypeDevice || location.type > hipMemLocationTypeHostNumaCurrent)
    return remember(hipErrorInvalidValue);
  return hipMemAdvise(start, bytes, advice,
                      location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId);
}
#endif
}

} // namespace hipshift::emulator
