// A context is a device. ROCm keeps a stack of them for each thread, but creating or popping one does not
// change the current device.

#include "lib/emulator/api/common/api.h"

#include <bit>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace hipshift::emulator {
namespace {

using ApiVersion = std::conditional_t<(HIP_VERSION_MAJOR < 7), int, unsigned>;

thread_local std::vector<hipCtx_t> stack;

hipCtx_t contextOf(int device) { return std::bit_cast<hipCtx_t>(std::intptr_t{checkedDevice(device)} + 1); }
int deviceOf(hipCtx_t context) {
  const std::intptr_t device = std::bit_cast<std::intptr_t>(context) - 1;
  require(device >= 0 && device < settings().devices, hipErrorInvalidContext);
  return static_cast<int>(device);
}

} // namespace

extern "C" {

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *context, hipDevice_t device) {
  return api([&] { give(context, contextOf(device)); });
}
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device) {
  return api([&] { checkedDevice(device); });
}

hipError_t hipCtxCreate(hipCtx_t *context, unsigned flags, hipDevice_t device) {
  return api([&] {
    give(context, contextOf(device));
    flagsOfDevice(device) = flags;
    stack.push_back(*context);
  });
}
hipError_t hipCtxDestroy(hipCtx_t context) {
  return api([&] {
    require(context != nullptr);
    if (!stack.empty() && stack.back() == context)
      stack.pop_back();
  });
}

hipError_t hipCtxGetCurrent(hipCtx_t *context) {
  return api([&] { give(context, contextOf(currentDevice())); });
}
hipError_t hipCtxGetDevice(hipDevice_t *device) { return hipGetDevice(device); }

hipError_t hipCtxPushCurrent(hipCtx_t context) {
  return api([&] {
    currentDevice() = deviceOf(context);
    stack.push_back(context);
  });
}
hipError_t hipCtxPopCurrent(hipCtx_t *context) {
  return api([&] {
    require(!stack.empty(), hipErrorInvalidContext);
    giveIfAsked(context, stack.back());
    stack.pop_back();
  });
}
hipError_t hipCtxSetCurrent(hipCtx_t context) {
  if (!stack.empty())
    stack.pop_back();
  return context != nullptr ? hipCtxPushCurrent(context) : remember(hipSuccess);
}

// ROCm declares these and has never implemented them.
hipError_t hipCtxGetApiVersion(hipCtx_t, ApiVersion *) { return remember(hipErrorNotSupported); }
hipError_t hipCtxGetCacheConfig(hipFuncCache_t *) { return remember(hipErrorNotSupported); }
hipError_t hipCtxGetFlags(unsigned *) { return remember(hipErrorNotSupported); }
hipError_t hipCtxSetSharedMemConfig(hipSharedMemConfig) { return remember(hipErrorNotSupported); }
hipError_t hipCtxSynchronize() { return remember(hipErrorNotSupported); }
}

} // namespace hipshift::emulator
