// The calls about memory, devices and streams that only CUDA has, or that differ from HIP's.

#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/api/common/transfers.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {
namespace {

int deviceAt(cudaMemLocation location) {
  return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

} // namespace

/// A side that is said to be on the device must be memory that the device knows.
void vendor::checkDirection(cudaMemcpyKind kind, bool toPageable, bool fromPageable) {
  require(kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  require(!toPageable || (kind != cudaMemcpyHostToDevice && kind != cudaMemcpyDeviceToDevice));
  require(!fromPageable || (kind != cudaMemcpyDeviceToHost && kind != cudaMemcpyDeviceToDevice));
}

extern "C" {

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *address) {
  return api([&] {
    give(attributes, cudaPointerAttributes{});
    const std::optional<Allocation> allocation = Memory::instance().find(address);
    attributes->device = allocation ? allocation->device : cudaInvalidDeviceId;
    attributes->devicePointer = allocation ? const_cast<void *>(address) : nullptr;
    attributes->hostPointer = !allocation || allocation->isOnHost() ? const_cast<void *>(address) : nullptr;
    if (allocation && allocation->kind == MemoryKind::Managed)
      attributes->type = cudaMemoryTypeManaged;
    else if (allocation)
      attributes->type = allocation->isOnHost() ? cudaMemoryTypeHost : cudaMemoryTypeDevice;
  });
}

#if CUDART_VERSION < 13000
cudaError_t cudaMemPrefetchAsync(const void *start, size_t bytes, int device, cudaStream_t) {
  return acceptHint(start, bytes, device);
}
cudaError_t cudaMemAdvise(const void *start, size_t bytes, cudaMemoryAdvise, int device) {
  return acceptHint(start, bytes, device);
}
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
#endif

cudaError_t
AS_IN_CUDA_13(cudaMemPrefetchAsync)(const void *start, size_t bytes, cudaMemLocation location, unsigned,
                                 cudaStream_t) {
  return acceptHint(start, bytes, deviceAt(location));
}
cudaError_t
AS_IN_CUDA_13(cudaMemAdvise)(const void *start, size_t bytes, cudaMemoryAdvise, cudaMemLocation location) {
  return acceptHint(start, bytes, deviceAt(location));
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms *parameters, cudaStream_t stream) {
  return api([&] { copy(withoutDevices(parameters), stream, Wait::Never); });
}
cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms *parameters) {
  return api([&] { copy(withoutDevices(parameters), nullptr, Wait::Always); });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
  return api([&] { give(id, streamOf(stream).id); });
}

cudaError_t cudaInitDevice(int device, unsigned, unsigned) {
  return api([&] { checkedDevice(device); });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags != cudaEventRecordDefault)
    stopAtUnsupported("recording an event from inside a capture for use outside it");
  return cudaEventRecord(event, stream);
}

// These change only speed, or what a profiler sees.
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID, const cudaStreamAttrValue *) {
  return api([&] { streamOf(stream); });
}
cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }
cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }
}

} // namespace hipshift::emulator
