#include "verify/emulator/hip/api.h"
#include "verify/emulator/protocol.h"
#include "verify/emulator/runtime/memory.h"

#include <array>

namespace hipshift::emu {
namespace {

/// Settings that are kept and reported, and that do not change what the emulator computes.
struct DeviceState {
  unsigned flags = 0;
  std::size_t stackBytes = 1024;
  std::size_t heapBytes = std::size_t{8} << 20;
};

DeviceState &state() {
  static std::array<DeviceState, protocol::mostDevices> devices;
  return devices.at(currentDevice());
}

std::size_t &limitNamed(hipLimit_t limit) {
  require(limit == hipLimitStackSize || limit == hipLimitMallocHeapSize, hipErrorUnsupportedLimit);
  return limit == hipLimitStackSize ? state().stackBytes : state().heapBytes;
}

void setPeerAccess(int peer, bool allowed, hipError_t ifUnchanged) {
  require(checkedDevice(peer) != currentDevice(), hipErrorInvalidDevice);
  require(Memory::instance().hasAccess(currentDevice(), peer, nullptr) != allowed, ifUnchanged);
  Memory::instance().setAccess(currentDevice(), peer, nullptr, allowed);
}

} // namespace

int &currentDevice() {
  thread_local int device = 0;
  return device;
}

int checkedDevice(int device) {
  require(device >= 0 && device < settings().devices, hipErrorInvalidDevice);
  return device;
}

extern "C" {

hipError_t hipInit(unsigned flags) {
  return api([&] { require(flags == 0); });
}
hipError_t hipDriverGetVersion(int *version) {
  return api([&] { give(version, HIP_VERSION); });
}
hipError_t hipRuntimeGetVersion(int *version) { return hipDriverGetVersion(version); }
hipError_t hipGetDeviceCount(int *count) {
  return api([&] { give(count, settings().devices); });
}
hipError_t hipGetDevice(int *device) {
  return api([&] { give(device, currentDevice()); });
}
hipError_t hipSetDevice(int device) {
  return api([&] { currentDevice() = checkedDevice(device); });
}
hipError_t hipDeviceGet(hipDevice_t *device, int ordinal) {
  return api([&] { give(device, checkedDevice(ordinal)); });
}
/// All the devices are alike.
hipError_t hipChooseDevice(int *device, const hipDeviceProp_t *) {
  return api([&] { give(device, 0); });
}
hipError_t hipDeviceSynchronize() {
  return api([] { Stream::synchronize(currentDevice()); });
}

hipError_t hipDeviceReset() {
  return api([] {
    Stream::synchronize(currentDevice());
    for (const Allocation &allocation : Memory::instance().live())
      if (allocation.device == currentDevice() &&
          (allocation.kind == MemoryKind::Device || allocation.kind == MemoryKind::Heap))
        Memory::instance().release(allocation.start);
    state() = {};
  });
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  return api([&] { state().flags = flags; });
}
hipError_t hipGetDeviceFlags(unsigned *flags) {
  return api([&] { give(flags, state().flags); });
}
hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  return api([&] { limitNamed(limit) = value; });
}
hipError_t hipDeviceGetLimit(size_t *value, hipLimit_t limit) {
  return api([&] { give(value, limitNamed(limit)); });
}

// AMD's caches and shared memory cannot be configured; ROCm accepts these hints and ignores them.
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t) { return remember(hipSuccess); }
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *config) {
  return api([&] { give(config, hipFuncCachePreferNone); });
}
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig) { return remember(hipSuccess); }
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *config) {
  return api([&] { give(config, hipSharedMemBankSizeFourByte); });
}

// ROCm 6 has withdrawn these and says so.
hipError_t hipProfilerStart() { return remember(hipErrorNotSupported); }
hipError_t hipProfilerStop() { return remember(hipErrorNotSupported); }

hipError_t hipDeviceCanAccessPeer(int *can, int device, int peer) {
  return api([&] { give(can, checkedDevice(device) != checkedDevice(peer)); });
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return api([&] {
    require(flags == 0);
    setPeerAccess(peer, true, hipErrorPeerAccessAlreadyEnabled);
  });
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return api([&] { setPeerAccess(peer, false, hipErrorPeerAccessNotEnabled); });
}

hipError_t hipDeviceGetP2PAttribute(int *value, hipDeviceP2PAttr attribute, int from, int to) {
  return api([&] {
    require(checkedDevice(from) != checkedDevice(to), hipErrorInvalidDevice);
    give(value, attribute == hipDevP2PAttrAccessSupported || attribute == hipDevP2PAttrNativeAtomicSupported);
  });
}
}

} // namespace hipshift::emu
