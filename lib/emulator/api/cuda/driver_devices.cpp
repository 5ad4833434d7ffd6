// Errors, devices and contexts. A device has one context, under whichever name.

#include "lib/emulator/api/cuda/driver.h"
#include "lib/emulator/emulated_chip.h"

#include <utility>

namespace hipshift::emulator {
namespace {

thread_local std::vector<int> suspendedDevices;

CUcontext contextOf(int device) { return std::bit_cast<CUcontext>(std::intptr_t{checkedDevice(device)} + 1); }
int deviceOf(CUcontext context) {
  const std::intptr_t device = std::bit_cast<std::intptr_t>(context) - 1;
  require(device >= 0 && device < settings().devices, cudaErrorDeviceUninitialized);
  return static_cast<int>(device);
}

} // namespace

extern "C" {

CUresult cuInit(unsigned flags) {
  return driver([&] { require(flags == 0); });
}
CUresult cuGetErrorName(CUresult error, const char **name) {
  static const auto &names = *new std::map<CUresult, const char *>{
#include "driver_error_names.inc"
  };
  return driver([&] {
    give(name, names.contains(error) ? names.at(error) : nullptr);
    require(*name != nullptr);
  });
}
CUresult cuGetErrorString(CUresult error, const char **text) {
  return driver([&] { give(text, cudaGetErrorString(static_cast<cudaError_t>(error))); });
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  return driver([&] { give(device, checkedDevice(ordinal)); });
}
CUresult cuDeviceGetName(char *name, int room, CUdevice) {
  return driver([&] { giveText(name, room, emulatedChip().name); });
}
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
  return driver([&] {
    cudaDeviceProp properties{};
    cudaGetDeviceProperties(&properties, checkedDevice(device));
    give(uuid, properties.uuid);
  });
}
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice) {
  return driver([&] { give(bytes, emulatedChip().memoryBytes); });
}
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice) {
  return driver([&] {
    give(major, emulatedChip().major);
    give(minor, emulatedChip().minor);
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  return driver([&] { give(context, contextOf(device)); });
}
CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return driver([&] { checkedDevice(device); });
}
CUresult cuCtxCreate_v2(CUcontext *context, unsigned, CUdevice device) {
  return driver([&] {
    give(context, contextOf(device));
    cuCtxPushCurrent(*context);
  });
}
#if CUDA_VERSION >= 13000
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *, unsigned flags, CUdevice device) {
  return cuCtxCreate_v2(context, flags, device);
}
#endif
CUresult cuCtxDestroy(CUcontext context) {
  return driver([&] {
    Stream::synchronize(deviceOf(context));
    if (deviceOf(context) == currentDevice() && !suspendedDevices.empty())
      cuCtxPopCurrent(nullptr);
  });
}
CUresult cuCtxGetCurrent(CUcontext *context) {
  return driver([&] { give(context, contextOf(currentDevice())); });
}
CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) {
  return driver([&] { give(context, contextOf(streamOf(stream).device)); });
}
CUresult cuCtxSetCurrent(CUcontext context) {
  return driver([&] { currentDevice() = context != nullptr ? deviceOf(context) : 0; });
}
CUresult cuCtxPushCurrent(CUcontext context) {
  return driver([&] { suspendedDevices.push_back(std::exchange(currentDevice(), deviceOf(context))); });
}
CUresult cuCtxPopCurrent(CUcontext *context) {
  return driver([&] {
    require(!suspendedDevices.empty(), cudaErrorDeviceUninitialized);
    giveIfAsked(context, contextOf(std::exchange(currentDevice(), suspendedDevices.back())));
    suspendedDevices.pop_back();
  });
}
CUresult cuCtxSynchronize() { return fromRuntime(cudaDeviceSynchronize()); }
}

} // namespace hipshift::emulator
