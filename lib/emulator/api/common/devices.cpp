#include "lib/emulator/api/common/api.h"
#include "lib/emulator/api/common/capture_conflicts.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/protocol/protocol.h"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace hipshift::emulator {
namespace {

/// Settings that are kept and reported, and that do not change what the emulator computes.
struct DeviceState {
  unsigned flags = 0;
  std::map<vendor::Limit, std::size_t> limits = vendor::initialLimits();
};

DeviceState &state(int device = currentDevice()) {
  return immortal<std::array<DeviceState, protocol::mostDevices>>().at(device);
}

std::size_t &limitNamed(vendor::Limit limit) {
  require(state().limits.contains(limit), GPU(ErrorUnsupportedLimit));
  return state().limits.at(limit);
}

void setPeerAccess(int peer, bool allowed, Result ifUnchanged) {
  require(checkedDevice(peer) != currentDevice(), GPU(ErrorInvalidDevice));
  require(Memory::instance().hasAccess(currentDevice(), peer, nullptr) != allowed, ifUnchanged);
  Memory::instance().setAccess(currentDevice(), peer, nullptr, allowed);
}

} // namespace

int &currentDevice() {
  thread_local int device = 0;
  return device;
}

unsigned &flagsOfDevice(int device) { return state(device).flags; }

int checkedDevice(int device) {
  require(device >= 0 && device < settings().devices, GPU(ErrorInvalidDevice));
  return device;
}

extern "C" {

Result GPU(DriverGetVersion)(int *version) {
  return api([&] { give(version, vendor::version); });
}
Result GPU(RuntimeGetVersion)(int *version) { return GPU(DriverGetVersion)(version); }
Result GPU(GetDeviceCount)(int *count) {
  return api([&] { give(count, settings().devices); });
}
Result GPU(GetDevice)(int *device) {
  return api([&] { give(device, currentDevice()); });
}
Result GPU(SetDevice)(int device) {
  return api([&] { currentDevice() = checkedDevice(device); });
}
/// All the devices are alike.
Result GPU(ChooseDevice)(int *device, const vendor::Properties *wanted) {
  return api([&] {
    requireOnRocm(wanted != nullptr);
    give(device, 0);
  });
}
Result GPU(DeviceSynchronize)() {
  return api([] {
    requireNoCapture(GPU(ErrorStreamCaptureUnsupported));
    Stream::synchronize(currentDevice());
  });
}

Result GPU(DeviceReset)() {
  return api([] {
    Stream::synchronize(currentDevice());
    for (const Allocation &allocation : Memory::instance().live())
      if (allocation.device == currentDevice() &&
          (allocation.kind == MemoryKind::Device || allocation.kind == MemoryKind::Heap))
        Memory::instance().release(allocation.start);
    state() = {};
  });
}

Result GPU(SetDeviceFlags)(unsigned flags) {
  return api([&] {
    const unsigned schedule = flags & GPU(DeviceScheduleMask);
    requireOnRocm((flags & ~(schedule | GPU(DeviceMapHost) | GPU(DeviceLmemResizeToMax))) == 0 &&
                  std::popcount(schedule) <= 1);
    state().flags = vendor::isRocm ? schedule : flags;
  });
}
Result GPU(GetDeviceFlags)(unsigned *flags) {
  return api([&] { give(flags, state().flags); });
}
Result GPU(DeviceSetLimit)(vendor::Limit limit, size_t value) {
  return api([&] { limitNamed(limit) = value; });
}
Result GPU(DeviceGetLimit)(size_t *value, vendor::Limit limit) {
  return api([&] { give(value, limitNamed(limit)); });
}

// These hints change only speed.
Result GPU(DeviceSetCacheConfig)(vendor::CachePreference config) {
  return api([&] {
    requireOnRocm(isUpTo(config, GPU(FuncCachePreferEqual)));
    requireNoStrictCapture();
  });
}
Result GPU(DeviceGetCacheConfig)(vendor::CachePreference *config) {
  return api([&] { give(config, GPU(FuncCachePreferNone)); });
}
Result GPU(DeviceSetSharedMemConfig)(GPU(SharedMemConfig) config) {
  return api([&] {
    requireOnRocm(isUpTo(config, GPU(SharedMemBankSizeEightByte)));
    requireNoStrictCapture();
  });
}
Result GPU(DeviceGetSharedMemConfig)(GPU(SharedMemConfig) *config) {
  return api([&] { give(config, GPU(SharedMemBankSizeFourByte)); });
}

Result GPU(DeviceGetPCIBusId)(char *address, int room, int device) {
  return api([&] {
    const std::string text = fmt::format("0000:{:02x}:00.0", pciBusOf(device));
    giveText(address, room, text);
    requireOnRocm(text.size() < static_cast<std::size_t>(room));
  });
}

Result GPU(DeviceCanAccessPeer)(int *can, int device, int peer) {
  return api([&] { give(can, checkedDevice(device) != checkedDevice(peer)); });
}

Result GPU(DeviceEnablePeerAccess)(int peer, unsigned flags) {
  return api([&] {
    require(flags == 0);
    setPeerAccess(peer, true, GPU(ErrorPeerAccessAlreadyEnabled));
  });
}

Result GPU(DeviceDisablePeerAccess)(int peer) {
  return api([&] { setPeerAccess(peer, false, GPU(ErrorPeerAccessNotEnabled)); });
}

Result GPU(DeviceGetP2PAttribute)(int *value, GPU(DeviceP2PAttr) attribute, int from, int to) {
  return api([&] {
    require(checkedDevice(from) != checkedDevice(to), GPU(ErrorInvalidDevice));
    give(value, attribute == GPU(DevP2PAttrAccessSupported) || attribute ==
                                                                   GPU(DevP2PAttrNativeAtomicSupported));
  });
}
}

} // namespace hipshift::emulator
