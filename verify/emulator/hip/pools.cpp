// Stream-ordered allocation. A pool keeps nothing back, so that use after an asynchronous free is caught.

#include "verify/emulator/hip/api.h"
#include "verify/emulator/runtime/memory.h"
#include "verify/emulator/stop.h"

namespace hipshift::emu {
namespace {

struct Pool {
  int device = 0;
  std::uint64_t releaseThreshold = 0;
  std::map<hipMemPoolAttr, int> reusePolicies{};

  [[nodiscard]] std::uint64_t used() const {
    std::uint64_t bytes = 0;
    for (const Allocation &allocation : Memory::instance().live())
      bytes += allocation.pool == this ? allocation.size : 0;
    return bytes;
  }
};

using Pools = Handles<hipMemPool_t, Pool, hipErrorInvalidValue>;

struct DevicePools {
  std::vector<hipMemPool_t> defaults;
  std::vector<hipMemPool_t> current;

  DevicePools() {
    for (int device = 0; device < settings().devices; ++device)
      defaults.push_back(Pools::add(std::make_shared<Pool>(device)));
    current = defaults;
  }
};

Stream &streamForAllocation(hipStream_t handle) {
  if (streamOf(handle).capture)
    stopAtUnsupported("allocation and free nodes in graphs");
  return streamOf(handle);
}

bool isReusePolicy(hipMemPoolAttr attribute) {
  return attribute == hipMemPoolReuseFollowEventDependencies ||
         attribute == hipMemPoolReuseAllowOpportunistic ||
         attribute == hipMemPoolReuseAllowInternalDependencies;
}

} // namespace

extern "C" {

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int device) {
  return api([&] { give(pool, immortal<DevicePools>().defaults[checkedDevice(device)]); });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t *pool, int device) {
  return api([&] { give(pool, immortal<DevicePools>().current[checkedDevice(device)]); });
}

hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool) {
  return api([&] {
    require(Pools::get(pool)->device == checkedDevice(device), hipErrorInvalidDevice);
    immortal<DevicePools>().current[device] = pool;
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *properties) {
  return api([&] {
    require(properties != nullptr && properties->allocType == hipMemAllocationTypePinned);
    give(pool, Pools::add(std::make_shared<Pool>(checkedDevice(properties->location.id))));
  });
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return api([&] {
    auto &pools = immortal<DevicePools>();
    const int device = Pools::get(pool)->device;
    require(pool != pools.defaults[device]);
    if (pools.current[device] == pool)
      pools.current[device] = pools.defaults[device];
    Pools::remove(pool);
  });
}

hipError_t hipMallocFromPoolAsync(void **start, size_t bytes, hipMemPool_t handle, hipStream_t stream) {
  return api([&] {
    streamForAllocation(stream);
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    give(start, allocateOnDevice(bytes, pool->device, pool.get()));
  });
}

hipError_t hipMallocAsync(void **start, size_t bytes, hipStream_t stream) {
  hipMemPool_t pool = nullptr;
  const hipError_t found = api([&] { pool = immortal<DevicePools>().current[streamOf(stream).device]; });
  return found == hipSuccess ? hipMallocFromPoolAsync(start, bytes, pool, stream) : found;
}

hipError_t hipFreeAsync(void *start, hipStream_t stream) {
  return api([&] {
    const std::optional<Allocation> allocation = Memory::instance().find(start);
    require(start == nullptr || (allocation && allocation->start == start));
    streamForAllocation(stream).enqueue([start] { Memory::instance().release(start); });
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t) {
  return api([&] { Pools::get(pool); });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value) {
  return api([&] {
    require(value != nullptr);
    if (isReusePolicy(attribute))
      Pools::get(pool)->reusePolicies[attribute] = *static_cast<int *>(value);
    else if (attribute == hipMemPoolAttrReleaseThreshold)
      Pools::get(pool)->releaseThreshold = *static_cast<std::uint64_t *>(value);
    else
      stopAtUnsupported("a memory pool's high-water marks");
  });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t handle, hipMemPoolAttr attribute, void *value) {
  return api([&] {
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    if (isReusePolicy(attribute))
      give(static_cast<int *>(value), pool->reusePolicies.try_emplace(attribute, 1).first->second);
    else if (attribute == hipMemPoolAttrReleaseThreshold)
      give(static_cast<std::uint64_t *>(value), pool->releaseThreshold);
    else if (attribute == hipMemPoolAttrUsedMemCurrent || attribute == hipMemPoolAttrReservedMemCurrent)
      give(static_cast<std::uint64_t *>(value), pool->used());
    else
      stopAtUnsupported("a memory pool's high-water marks");
  });
}

hipError_t hipMemPoolSetAccess(hipMemPool_t handle, const hipMemAccessDesc *rights, size_t count) {
  return api([&] {
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    for (std::size_t index = 0; index < count; ++index)
      Memory::instance().setAccess(checkedDevice(rights[index].location.id), pool->device, pool.get(),
                                   rights[index].flags != hipMemAccessFlagsProtNone);
  });
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags *flags, hipMemPool_t handle, hipMemLocation *location) {
  return api([&] {
    require(location != nullptr);
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    const bool allowed = Memory::instance().hasAccess(checkedDevice(location->id), pool->device, pool.get());
    give(flags, allowed ? hipMemAccessFlagsProtReadWrite : hipMemAccessFlagsProtNone);
  });
}
}

} // namespace hipshift::emu
