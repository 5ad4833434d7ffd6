// Devices, contexts, streams and events. A device has one context, under whichever name.

#include "verify/emulator/chips.h"
#include "verify/emulator/cuda/driver.h"

#include <utility>

namespace hipshift::emu {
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
CUresult cuDriverGetVersion(int *version) { return fromRuntime(cudaDriverGetVersion(version)); }
CUresult cuGetErrorName(CUresult error, const char **name) {
  return driver([&] { give(name, cudaGetErrorName(static_cast<cudaError_t>(error))); });
}
CUresult cuGetErrorString(CUresult error, const char **text) {
  return driver([&] { give(text, cudaGetErrorString(static_cast<cudaError_t>(error))); });
}

CUresult cuDeviceGetCount(int *count) { return fromRuntime(cudaGetDeviceCount(count)); }
CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  return driver([&] { give(device, checkedDevice(ordinal)); });
}
CUresult cuDeviceGetName(char *name, int room, CUdevice) {
  return driver([&] { giveText(name, room, emulatedChip().name); });
}
CUresult cuDeviceTotalMem(size_t *bytes, CUdevice) {
  return driver([&] { give(bytes, emulatedChip().memoryBytes); });
}
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  return fromRuntime(cudaDeviceGetAttribute(value, static_cast<cudaDeviceAttr>(attribute), device));
}
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice) {
  return driver([&] {
    give(major, emulatedChip().major);
    give(minor, emulatedChip().minor);
  });
}
CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer) {
  return fromRuntime(cudaDeviceCanAccessPeer(can, device, peer));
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
  return driver([&] { Stream::synchronize(deviceOf(context)); });
}
CUresult cuCtxGetCurrent(CUcontext *context) {
  return driver([&] { give(context, contextOf(currentDevice())); });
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
CUresult cuCtxGetDevice(CUdevice *device) { return fromRuntime(cudaGetDevice(device)); }
CUresult cuCtxSynchronize() { return fromRuntime(cudaDeviceSynchronize()); }

CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
  return fromRuntime(cudaStreamCreateWithFlags(stream, flags));
}
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
  return fromRuntime(cudaStreamCreateWithPriority(stream, flags, priority));
}
CUresult cuStreamDestroy(CUstream stream) { return fromRuntime(cudaStreamDestroy(stream)); }
CUresult cuStreamQuery(CUstream stream) { return fromRuntime(cudaStreamQuery(stream)); }
CUresult cuStreamSynchronize(CUstream stream) { return fromRuntime(cudaStreamSynchronize(stream)); }
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return fromRuntime(cudaStreamWaitEvent(stream, event, flags));
}
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
  return fromRuntime(cudaLaunchHostFunc(stream, function, data));
}

CUresult cuEventCreate(CUevent *event, unsigned flags) {
  return fromRuntime(cudaEventCreateWithFlags(event, flags));
}
CUresult cuEventDestroy(CUevent event) { return fromRuntime(cudaEventDestroy(event)); }
CUresult cuEventRecord(CUevent event, CUstream stream) { return fromRuntime(cudaEventRecord(event, stream)); }
CUresult cuEventQuery(CUevent event) { return fromRuntime(cudaEventQuery(event)); }
CUresult cuEventSynchronize(CUevent event) { return fromRuntime(cudaEventSynchronize(event)); }
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent stop) {
  return fromRuntime(cudaEventElapsedTime(milliseconds, start, stop));
}
}

} // namespace hipshift::emu
