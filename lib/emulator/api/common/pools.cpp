// Stream-ordered allocation. A pool keeps nothing back, so that use after an asynchronous free is caught.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/api/common/capture_conflicts.h"
#include "lib/emulator/stop.h"

#include <atomic>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include <unistd.h>

namespace hipshift::emulator {
namespace {

/// In a pointer's exported data, after what an IPC handle holds.
constexpr std::size_t placeOfPoolNumber = 32;

std::atomic<int> poolsMade = 0;

struct Pool {
  int device = 0;
  /// 0 for no limit.
  std::size_t mostBytes = 0;
  std::uint64_t releaseThreshold = 0;
  std::map<GPU(MemPoolAttr), int> reusePolicies{};
  /// An imported pool has that of its original.
  int number = ++poolsMade;

  [[nodiscard]] std::uint64_t used() const {
    std::uint64_t bytes = 0;
    for (const Allocation &allocation : Memory::instance().live())
      bytes += allocation.pool == this ? allocation.size : 0;
    return bytes;
  }
};

using Pools = Handles<GPU(MemPool_t), Pool, GPU(ErrorInvalidValue)>;

struct DevicePools {
  /// Allocations may outlive their pool, and still point to it.
  std::vector<std::shared_ptr<Pool>> destroyed;
  std::vector<GPU(MemPool_t)> defaults;
  std::vector<GPU(MemPool_t)> current;

  DevicePools() {
    for (int device = 0; device < settings().devices; ++device)
      defaults.push_back(Pools::add(std::make_shared<Pool>(device)));
    current = defaults;
  }
};

bool isDevice(int device) { return device >= 0 && device < settings().devices; }
bool isDevice(const GPU(MemLocation) &location) {
  return location.type == GPU(MemLocationTypeDevice) && isDevice(location.id);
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
  return api([&] {
    requireOnRocm(isDevice(device));
    give(pool, immortal<DevicePools>().current[checkedDevice(device)]);
  });
}

Result GPU(DeviceSetMemPool)(int device, GPU(MemPool_t) pool) {
  return api([&] {
    requireOnRocm(isDevice(device));
    require(Pools::get(pool)->device == checkedDevice(device), GPU(ErrorInvalidDevice));
    immortal<DevicePools>().current[device] = pool;
  });
}

Result GPU(MemPoolCreate)(GPU(MemPool_t) *pool, const GPU(MemPoolProps) *properties) {
  return api([&] {
    require(properties != nullptr && properties->allocType == GPU(MemAllocationTypePinned));
    requireOnRocm(isDevice(properties->location));
    requireNoStrictCapture();
    give(pool,
         Pools::add(std::make_shared<Pool>(checkedDevice(properties->location.id), properties->maxSize)));
  });
}

Result GPU(MemPoolDestroy)(GPU(MemPool_t) pool) {
  return api([&] {
    auto &pools = immortal<DevicePools>();
    const int device = Pools::get(pool)->device;
    require(pool != pools.defaults[device]);
    if (pools.current[device] == pool)
      pools.current[device] = pools.defaults[device];
    pools.destroyed.push_back(Pools::get(pool));
    Pools::remove(pool);
  });
}

Result GPU(MallocFromPoolAsync)(void **start, size_t bytes, GPU(MemPool_t) handle, GPU(Stream_t) stream) {
  return api([&] {
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    if (streamOf(stream).capture) {
      GPU(MemAllocNodeParams) parameters{};
      parameters.poolProps.location.id = pool->device;
      parameters.bytesize = bytes;
      submit(workingStream(stream), allocationOperation(parameters));
      give(start, parameters.dptr);
      return;
    }
    requireOnRocm(pool->mostBytes == 0 || pool->used() + bytes <= pool->mostBytes,
                  GPU(ErrorMemoryAllocation));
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
    require(start == nullptr ? vendor::freesNullOnStream() : allocation && allocation->start == start);
    if (streamOf(stream).capture)
      submit(workingStream(stream), freeingOperation(start));
    else
      streamOf(stream).enqueue([start] { Memory::instance().release(start); });
  });
}

/// A pool holds nothing that another process needs, so its descriptor's size only says which pool it is.
Result GPU(MemPoolExportToShareableHandle)(void *file, GPU(MemPool_t) handle,
                                           GPU(MemAllocationHandleType), unsigned) {
  return api([&] {
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    give(static_cast<int *>(file), Memory::freshFile(pool->number * settings().devices + pool->device));
  });
}
Result GPU(MemPoolImportFromShareableHandle)(GPU(MemPool_t) *handle, void *file,
                                             GPU(MemAllocationHandleType), unsigned) {
  return api([&] {
    const auto size =
        static_cast<int>(::lseek(static_cast<int>(reinterpret_cast<std::intptr_t>(file)), 0, SEEK_END));
    const auto pool = std::make_shared<Pool>(checkedDevice(size % settings().devices));
    pool->number = size / settings().devices;
    give(handle, Pools::add(pool));
  });
}
Result GPU(MemPoolExportPointer)(GPU(MemPoolPtrExportData) *data, void *start) {
  const Result result = GPU(IpcGetMemHandle)(reinterpret_cast<GPU(IpcMemHandle_t) *>(data), start);
  if (const std::optional<Allocation> allocation = Memory::instance().find(start);
      result == GPU(Success) && allocation->pool != nullptr)
    std::memcpy(data->reserved + placeOfPoolNumber, &static_cast<const Pool *>(allocation->pool)->number,
                sizeof(Pool::number));
  return result;
}
/// CUDA refuses another pool's pointer, and ROCm does not look.
Result GPU(MemPoolImportPointer)(void **start, GPU(MemPool_t) pool, GPU(MemPoolPtrExportData) *data) {
  const Result fits = api([&] {
    require(data != nullptr &&
            (vendor::isRocm || std::memcmp(data->reserved + placeOfPoolNumber, &Pools::get(pool)->number,
                                           sizeof(Pool::number)) == 0));
  });
  return fits != GPU(Success)
             ? fits
             : GPU(IpcOpenMemHandle)(start, std::bit_cast<GPU(IpcMemHandle_t)>(*data),
                                     GPU(IpcMemLazyEnablePeerAccess));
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
    else if (vendor::isRocm && attribute == GPU(MemPoolAttrReservedMemCurrent) && pool->releaseThreshold > 0)
      stopAtUnsupported("the memory that a pool keeps back");
    else if (attribute == GPU(MemPoolAttrUsedMemCurrent) || attribute == GPU(MemPoolAttrReservedMemCurrent))
      give(static_cast<std::uint64_t *>(value), pool->used());
    else
      stopAtUnsupported("a memory pool's high-water marks");
  });
}

Result GPU(MemPoolSetAccess)(GPU(MemPool_t) handle, const GPU(MemAccessDesc) *rights, size_t count) {
  return api([&] {
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    requireOnRocm(rights != nullptr);
    requireOnRocm(std::cmp_less_equal(count, settings().devices), GPU(ErrorInvalidDevice));
    for (const GPU(MemAccessDesc) &right : std::span(rights, count)) {
      const bool allowed = right.flags != GPU(MemAccessFlagsProtNone);
      requireOnRocm(right.location.type == GPU(MemLocationTypeDevice) &&
                    right.flags <= GPU(MemAccessFlagsProtReadWrite));
      requireOnRocm(allowed, GPU(ErrorInvalidDevice));
      Memory::instance().setAccess(checkedDevice(right.location.id), pool->device, pool.get(), allowed);
    }
  });
}

Result GPU(MemPoolGetAccess)(GPU(MemAccessFlags) *flags, GPU(MemPool_t) handle, GPU(MemLocation) *location) {
  return api([&] {
    require(location != nullptr);
    requireOnRocm(isDevice(*location));
    const std::shared_ptr<Pool> pool = Pools::get(handle);
    const bool allowed = Memory::instance().hasAccess(checkedDevice(location->id), pool->device, pool.get());
    give(flags, allowed ? GPU(MemAccessFlagsProtReadWrite) : GPU(MemAccessFlagsProtNone));
  });
}
}

} // namespace hipshift::emulator
