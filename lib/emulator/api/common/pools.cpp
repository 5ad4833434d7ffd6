// Stream-ordered allocation. A pool keeps nothing back, so that use after an asynchronous free is caught.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {
namespace {

struct Pool {
  int device = 0;
  std::uint64_t releaseThreshold = 0;
  std::map<GPU(MemPoolAttr), int> reusePolicies{};

  [[nodiscard]] std::uint64_t used() const {
    std::uint64_t bytes = 0;
    for (const Allocation &allocation : Memory::instance().live())
      bytes += allocation.pool == this ? allocation.size : 0;
    return bytes;
  }
};

using Pools = Handles<GPU(MemPool_t), Pool, GPU(ErrorInvalidValue)>;

struct DevicePools {
  std::vector<GPU(MemPool_t)> defaults;
  std::vector<GPU(MemPool_t)> current;

  DevicePools() {
    for (int device = 0; device < settings().devices; ++device)
      defaults.push_back(Pools::add(std::make_shared<Pool>(device)));
    current = defaults;
  }
};

Stream &streamForAllocation(GPU(Stream_t) handle) {
  if (streamOf(handle).capture)
    stopAtUnsupported("allocation and free nodes in graphs");
  return streamOf(handle);
}

bool isReusePolicy(GPU(MemPoolAttr) attribute) {
  return attribute == GPU(MemPoolReuseFollowEventDependencies) || attribute == GPU(MemPoolReuseAllowOpportunistic) ||
         attribute == GPU(MemPoolReuseAllowInternalDependencies);
}

} // namespace

extern "C" {

Result GPU(DeviceGetDefaultMemPool)(GPU(MemPool_t) *pool, int device) {
  return api([&] { give(pool, immortal<DevicePools>().defaults[checkedDevice(device)]); });
}

Result GPU(DeviceGetMemPool)(GPU(MemPool_t) *pool, int device) {
  return api([&] { give(pool, immortal<DevicePools>().current[checkedDevice(device)]); });
}

Result GPU(DeviceSetMemPool)(int device, GPU(MemPool_t) pool) {
  return api([&] {
    require(Pools::get(pool)->device == checkedDevice(device), GPU(ErrorInvalidDevice));
    immortal<DevicePools>().current[device] = pool;
  });
}

Result GPU(MemPoolCreate)(GPU(MemPool_t) *pool, const GPU(MemPoolProps) *properties) {
  return api([&] {
    require(properties != nullptr && properties->allocType == GPU(MemAllocationTypePinned));
    give(pool, Pools::add(std::make_shared<Pool>(checkedDevice(properties->location.id))));
  });
}

Result GPU(MemPoolDestroy)(GPU(MemPool_t) pool) {
  return api([&] {
    auto &pools = immortal<DevicePools>();
    const int device = Pools::get(pool)->device;
    require(pool != pools.defaults[device]);
    if (pools.current[device] == pool)
      pools.current[device] = pools.defaults[device];
    Pools::remove(pool);
  });
}

Result GPU(MallocFromPoolAsync)(void **start, size_t bytes, GPU(MemPool_t) handle, GPU(Stream_t) stream) {
  return api([&] {
    streamForAllocation(stream);
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    give(start, allocateOnDevice(bytes, pool->device, pool.get()));
  });
}

Result GPU(MallocAsync)(void **start, size_t bytes, GPU(Stream_t) stream) {
  GPU(MemPool_t) pool = nullptr;
  const Result found = api([&] { pool = immortal<DevicePools>().current[streamOf(stream).device]; });
  return found == GPU(Success) ? GPU(MallocFromPoolAsync)(start, bytes, pool, stream) : found;
}

Result GPU(FreeAsync)(void *start, GPU(Stream_t) stream) {
  return api([&] {
    const std::optional<Allocation> allocation = Memory::instance().find(start);
    require(start == nullptr || (allocation && allocation->start == start));
    streamForAllocation(stream).enqueue([start] { Memory::instance().release(start); });
  });
}

Result GPU(MemPoolTrimTo)(GPU(MemPool_t) pool, size_t) {
  return api([&] { Pools::get(pool); });
}

Result GPU(MemPoolSetAttribute)(GPU(MemPool_t) pool, GPU(MemPoolAttr) attribute, void *value) {
  return api([&] {
    require(value != nullptr);
    if (isReusePolicy(attribute))
      Pools::get(pool)->reusePolicies[attribute] = *static_cast<int *>(value);
    else if (attribute == GPU(MemPoolAttrReleaseThreshold))
      Pools::get(pool)->releaseThreshold = *static_cast<std::uint64_t *>(value);
    else
      stopAtUnsupported("a memory pool's high-water marks");
  });
}

Result GPU(MemPoolGetAttribute)(GPU(MemPool_t) handle, GPU(MemPoolAttr) attribute, void *value) {
  return api([&] {
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    if (isReusePolicy(attribute))
      give(static_cast<int *>(value), pool->reusePolicies.try_emplace(attribute, 1).first->second);
    else if (attribute == GPU(MemPoolAttrReleaseThreshold))
      give(static_cast<std::uint64_t *>(value), pool->releaseThreshold);
    else if (attribute == GPU(MemPoolAttrUsedMemCurrent) || attribute == GPU(MemPoolAttrReservedMemCurrent))
      give(static_cast<std::uint64_t *>(value), pool->used());
    else
      stopAtUnsupported("a memory pool's high-water marks");
  });
}

Result GPU(MemPoolSetAccess)(GPU(MemPool_t) handle, const GPU(MemAccessDesc) *rights, size_t count) {
  return api([&] {
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    for (std::size_t index = 0; index < count; ++index)
      Memory::instance().setAccess(checkedDevice(rights[index].location.id), pool->device, pool.get(),
                                   rights[index].flags != GPU(MemAccessFlagsProtNone));
  });
}

Result GPU(MemPoolGetAccess)(GPU(MemAccessFlags) *flags, GPU(MemPool_t) handle, GPU(MemLocation) *location) {
  return api([&] {
    require(location != nullptr);
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    const bool allowed = Memory::instance().hasAccess(checkedDevice(location->id), pool->device, pool.get());
    give(flags, allowed ? GPU(MemAccessFlagsProtReadWrite) : GPU(MemAccessFlagsProtNone));
  });
}
}

} // namespace hipshift::emulator
