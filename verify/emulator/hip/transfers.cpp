#include "verify/emulator/runtime/transfers.h"

#include "verify/emulator/checks/memory_checks.h"
#include "verify/emulator/hip/api.h"
#include "verify/emulator/runtime/memory.h"
#include "verify/emulator/stop.h"

namespace hipshift::emu {
namespace {

enum class Wait { Never, Always };

/// ROCm 7 made this parameter const.
using HostSource = std::conditional_t<(HIP_VERSION_MAJOR < 7), void *, const void *>;

/// Refuses a range that runs past its allocation, as ROCm does. A freed or stray device pointer, which ROCm
/// would take for the host's and crash on, is a fault.
void checkRange(const Rows &rows, const Extent &extent, bool writes) {
  require(rows.start != nullptr);
  require(extent.height == 1 || extent.width <= rows.rowPitch, hipErrorInvalidPitchValue);
  if (const std::optional<Allocation> allocation = Memory::instance().find(rows.start))
    require(allocation->holds(rows.start, rows.reach(extent)));
  else if (Memory::instance().isReserved(rows.start))
    stopAtFault(describeBadAccess(rows.start, rows.reach(extent), writes, currentDevice()) +
                "\n  in a copy or fill by the host");
}

Rows rowsOf(const hipPitchedPtr &volume, const hipPos &position) {
  const std::size_t slicePitch = volume.pitch * volume.ysize;
  return {static_cast<std::byte *>(volume.ptr) + position.z * slicePitch + position.y * volume.pitch +
              position.x,
          volume.pitch, slicePitch};
}

bool isPageable(const void *address) { return !Memory::instance().find(address); }

bool isOnHost(const void *address) {
  const std::optional<Allocation> allocation = Memory::instance().find(address);
  return !allocation || allocation->isOnHost();
}

void issue(Operation operation, hipStream_t handle, bool waits) {
  Stream &stream = streamOf(handle);
  submit(stream, std::move(operation));
  if (waits && !stream.capture)
    stream.synchronize();
}

/// ROCm returns from an asynchronous copy of pageable memory only when it is done.
void copy(const hipMemcpy3DParms &parameters, hipStream_t stream, Wait wait) {
  issue(copyOperation(parameters), stream,
        wait == Wait::Always || isPageable(parameters.dstPtr.ptr) || isPageable(parameters.srcPtr.ptr));
}

hipError_t copyRectangle(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, hipMemcpyKind kind, hipStream_t stream, Wait wait) {
  return api([&] {
    hipMemcpy3DParms parameters = linearCopy(to, from, width, kind);
    parameters.dstPtr.pitch = toPitch;
    parameters.srcPtr.pitch = fromPitch;
    parameters.extent.height = parameters.dstPtr.ysize = parameters.srcPtr.ysize = height;
    copy(parameters, stream, wait);
  });
}

hipError_t copyBytes(void *to, const void *from, size_t bytes, hipMemcpyKind kind, hipStream_t stream,
                     Wait wait) {
  return copyRectangle(to, bytes, from, bytes, bytes, 1, kind, stream, wait);
}

hipError_t copyVolume(const hipMemcpy3DParms *parameters, hipStream_t stream, Wait wait) {
  return api([&] {
    require(parameters != nullptr);
    copy(*parameters, stream, wait);
  });
}

/// Like CUDA's, a plain memset of device memory does not wait.
hipError_t fill(void *to, size_t pitch, unsigned value, unsigned elementBytes, size_t width, size_t height,
                hipStream_t stream, Wait wait) {
  return api([&] {
    issue(fillOperation({.dst = to,
                         .elementSize = elementBytes,
                         .height = height,
                         .pitch = pitch,
                         .value = value,
                         .width = width}),
          stream, wait == Wait::Always && isOnHost(to));
  });
}

hipError_t fillVolume(hipPitchedPtr to, int value, hipExtent extent, hipStream_t stream, Wait wait) {
  hipError_t result = remember(hipSuccess);
  for (std::size_t slice = 0; slice < extent.depth && result == hipSuccess; ++slice)
    result =
        fill(rowsOf(to, {0, 0, slice}).start, to.pitch, value, 1, extent.width, extent.height, stream, wait);
  return result;
}

} // namespace

hipMemcpy3DParms linearCopy(void *to, const void *from, std::size_t bytes, hipMemcpyKind kind) {
  hipMemcpy3DParms parameters{};
  parameters.dstPtr = {to, bytes, bytes, 1};
  parameters.srcPtr = {const_cast<void *>(from), bytes, bytes, 1};
  parameters.extent = {bytes, 1, 1};
  parameters.kind = kind;
  return parameters;
}

Operation copyOperation(const hipMemcpy3DParms &parameters) {
  require(parameters.kind <= hipMemcpyDefault || parameters.kind == hipMemcpyDeviceToDeviceNoCU,
          hipErrorInvalidMemcpyDirection);
  const Extent extent{parameters.extent.width, parameters.extent.height, parameters.extent.depth};
  if (extent.isEmpty())
    return Operation::running(hipGraphNodeTypeMemcpy, {}, parameters);
  const Rows to = rowsOf(parameters.dstPtr, parameters.dstPos);
  const Rows from = rowsOf(parameters.srcPtr, parameters.srcPos);
  checkRange(to, extent, true);
  checkRange(from, extent, false);
  return Operation::running(hipGraphNodeTypeMemcpy, [=] { copyRows(to, from, extent); }, parameters);
}

Operation fillOperation(const hipMemsetParams &parameters) {
  const Extent extent{parameters.width * parameters.elementSize, parameters.height};
  if (extent.isEmpty())
    return Operation::running(hipGraphNodeTypeMemset, {}, parameters);
  const Rows to(parameters.dst, parameters.pitch);
  checkRange(to, extent, true);
  require(!isPageable(parameters.dst) && parameters.elementSize <= sizeof parameters.value);
  return Operation::running(
      hipGraphNodeTypeMemset, [=] { fillRows(to, parameters.value, parameters.elementSize, extent); },
      parameters);
}

extern "C" {

hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind kind) {
  return copyBytes(to, from, bytes, kind, nullptr, Wait::Always);
}
hipError_t hipMemcpyWithStream(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return copyBytes(to, from, bytes, kind, stream, Wait::Always);
}
hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return copyBytes(to, from, bytes, kind, stream, Wait::Never);
}
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, HostSource from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDefault);
}
hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDefault);
}
hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDefault);
}
hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, HostSource from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream);
}
hipError_t hipMemcpyDtoHAsync(void *to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream);
}
hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream);
}
hipError_t hipMemcpyPeer(void *to, int, const void *from, int, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDefault);
}
hipError_t hipMemcpyPeerAsync(void *to, int, const void *from, int, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream);
}

hipError_t hipMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  return copyRectangle(to, toPitch, from, fromPitch, width, height, kind, nullptr, Wait::Always);
}
hipError_t hipMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return copyRectangle(to, toPitch, from, fromPitch, width, height, kind, stream, Wait::Never);
}
hipError_t hipMemcpy3D(const hipMemcpy3DParms *parameters) {
  return copyVolume(parameters, nullptr, Wait::Always);
}
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *parameters, hipStream_t stream) {
  return copyVolume(parameters, stream, Wait::Never);
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  return api([&] {
    copy(linearCopy(symbolAddress(symbol, offset, bytes), from, bytes, kind), nullptr, Wait::Always);
  });
}
hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream) {
  return api([&] {
    copy(linearCopy(symbolAddress(symbol, offset, bytes), from, bytes, kind), stream, Wait::Never);
  });
}
hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                               hipMemcpyKind kind) {
  return api([&] {
    copy(linearCopy(to, symbolAddress(symbol, offset, bytes), bytes, kind), nullptr, Wait::Always);
  });
}
hipError_t hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream) {
  return api(
      [&] { copy(linearCopy(to, symbolAddress(symbol, offset, bytes), bytes, kind), stream, Wait::Never); });
}

hipError_t hipMemset(void *to, int value, size_t bytes) {
  return fill(to, 0, value, 1, bytes, 1, nullptr, Wait::Always);
}
hipError_t hipMemsetAsync(void *to, int value, size_t bytes, hipStream_t stream) {
  return fill(to, 0, value, 1, bytes, 1, stream, Wait::Never);
}
hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) {
  return hipMemset(to, value, count);
}
hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream) {
  return hipMemsetAsync(to, value, count, stream);
}
hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
  return fill(to, 0, value, 2, count, 1, nullptr, Wait::Always);
}
hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count, hipStream_t stream) {
  return fill(to, 0, value, 2, count, 1, stream, Wait::Never);
}
hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) {
  return fill(to, 0, value, 4, count, 1, nullptr, Wait::Always);
}
hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream) {
  return fill(to, 0, value, 4, count, 1, stream, Wait::Never);
}
hipError_t hipMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
  return fill(to, pitch, value, 1, width, height, nullptr, Wait::Always);
}
hipError_t hipMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream) {
  return fill(to, pitch, value, 1, width, height, stream, Wait::Never);
}
hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent extent) {
  return fillVolume(to, value, extent, nullptr, Wait::Always);
}
hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent extent, hipStream_t stream) {
  return fillVolume(to, value, extent, stream, Wait::Never);
}
}

} // namespace hipshift::emu
