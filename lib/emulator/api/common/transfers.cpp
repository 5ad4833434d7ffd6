#include "lib/emulator/api/common/transfers.h"

#include "lib/emulator/api/common/capture_conflicts.h"
#include "lib/emulator/api/common/kernels.h"
#include "lib/emulator/checks/memory_checks.h"
#include "lib/emulator/device/late_source.h"
#include "lib/emulator/device/transfers.h"
#include "lib/emulator/memory/memory.h"
#include "lib/emulator/stop.h"

#include <array>
#include <climits>

namespace hipshift::emulator {
namespace {

/// Refuses a range that runs past its allocation. A freed or stray device pointer, which a real runtime may
/// take for the host's and crash on, is a fault.
void checkRange(const Rows &rows, const Extent &extent, bool writes) {
  require(rows.start != nullptr);
  require(extent.height == 1 || extent.width <= rows.rowPitch, GPU(ErrorInvalidPitchValue));
  if (const std::optional<Allocation> allocation = Memory::instance().find(rows.start))
    require(allocation->holds(rows.start, rows.reach(extent)));
  else if (Memory::instance().isReserved(rows.start))
    stopAtFault(describeBadAccess(rows.start, rows.reach(extent), writes, currentDevice()) +
                "\n  in a copy or fill by the host");
}

Rows rowsOf(const GPU(PitchedPtr) &volume, const GPU(Pos) &position) {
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

/// ROCm never waits for a copy within one device, and always for one within the host.
bool copyWaits(const void *to, const void *from, Wait wait) {
  const std::optional<Allocation> target = Memory::instance().find(to);
  const std::optional<Allocation> source = Memory::instance().find(from);
  if (!target || !source)
    return true;
  if (vendor::isRocm && target->isOnHost() == source->isOnHost() && target->device == source->device)
    return target->isOnHost();
  return wait == Wait::Always;
}

void issue(Operation operation, GPU(Stream_t) handle, bool waits) {
  Stream &stream = workingStream(handle);
  submit(stream, std::move(operation));
  if (waits && !stream.capture)
    stream.synchronize();
}

void requireNoCaptureIf(Wait wait) {
  if (wait == Wait::Always)
    requireNoCapture(GPU(ErrorStreamCaptureImplicit));
}

/// Unlike its linear copies, ROCm's 2D and 3D ones believe the direction that is named.
void copyPitched(const GPU(Memcpy3DParms) &parameters, GPU(Stream_t) handle, Wait wait) {
  const Extent extent{parameters.extent.width, parameters.extent.height, parameters.extent.depth};
  if (!vendor::isRocm || extent.isEmpty())
    return copy(parameters, handle, wait);
  const void *to = parameters.dstPtr.ptr;
  const void *from = parameters.srcPtr.ptr;
  require(isPageable(to) || !isPageable(rowsOf(parameters.dstPtr, parameters.dstPos).start));
  require(isPageable(from) || !isPageable(rowsOf(parameters.srcPtr, parameters.srcPos).start));
  const bool onDevice = parameters.kind == GPU(MemcpyDeviceToDevice);
  require(!isPageable(to) || (!onDevice && parameters.kind != GPU(MemcpyHostToDevice)));
  require(!isPageable(from) || (!onDevice && parameters.kind != GPU(MemcpyDeviceToHost)));
  copy(parameters, handle, wait);
  if (Stream &stream = streamOf(handle); vendor::readsPageableRowsLate() && wait == Wait::Never &&
                                         !stream.capture && isPageable(from) && !isOnHost(to))
    watchLateSource(stream, rowsOf(parameters.srcPtr, parameters.srcPos), extent);
}

/// Outside a capture, ROCm wants the direction named: it refuses MemcpyDefault.
Result copySymbol(const void *symbol, size_t offset, void *other, size_t bytes, GPU(MemcpyKind) kind,
                  GPU(MemcpyKind) usual, GPU(Stream_t) stream, Wait wait) {
  return api([&] {
    requireOnRocm(kind == usual || kind == GPU(MemcpyDeviceToDevice) || !isUpTo(kind, GPU(MemcpyDefault)) ||
                      streamOf(stream).capture,
                  GPU(ErrorInvalidMemcpyDirection));
    void *variable = symbolAddress(symbol, offset, bytes);
    copy(usual == GPU(MemcpyHostToDevice) ? linearCopy(variable, other, bytes, kind)
                                     : linearCopy(other, variable, bytes, kind),
         stream, wait);
  });
}

Result copyToPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes,
                  GPU(Stream_t) stream,
                  Wait wait) {
  return api([&] {
    const GPU(Memcpy3DParms) parameters = linearCopy(to, from, bytes, GPU(MemcpyDefault));
    if (!vendor::isRocm)
      return copy(parameters, stream, wait);
    const std::array devices = {checkedDevice(toDevice), checkedDevice(fromDevice)};
    requireNoCaptureIf(wait);
    copy(parameters, stream, Wait::Never);
    // The devices wait for the synchronous form, and the host does not.
    if (wait == Wait::Always)
      for (const int device : devices)
        Stream::nullStream(device).enqueue({}, streamOf(stream).unfinished());
  });
}

Result fillVolume(GPU(PitchedPtr) to, int value, GPU(Extent) extent, GPU(Stream_t) stream, Wait wait) {
  Result result = remember(GPU(Success));
  for (std::size_t slice = 0; slice < extent.depth && result == GPU(Success); ++slice)
    result =
        fill(rowsOf(to, {0, 0, slice}).start, to.pitch, value, 1, extent.width, extent.height, stream, wait);
  return result;
}

} // namespace

void copy(const GPU(Memcpy3DParms) &parameters, GPU(Stream_t) stream, Wait wait) {
  requireNoCaptureIf(wait);
  const GPU(Memcpy3DParms) plain = vendor::withoutArrays(parameters);
  issue(copyOperation(parameters), stream, copyWaits(plain.dstPtr.ptr, plain.srcPtr.ptr, wait));
}

void copyVolume(const GPU(Memcpy3DParms) &parameters, GPU(Stream_t) stream, Wait wait) {
  for (const auto &[side, x] :
       {std::pair(parameters.srcPtr, parameters.srcPos.x), {parameters.dstPtr, parameters.dstPos.x}}) {
    requireOnRocm(side.ptr != nullptr);
    requireOnRocm(side.pitch >= side.xsize, GPU(ErrorInvalidPitchValue));
    requireOnRocm(side.pitch < INT_MAX && (side.pitch == 0 || x + parameters.extent.width <= side.pitch));
  }
  copyPitched(parameters, stream, wait);
}

Result copyRectangle(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                     size_t height, GPU(MemcpyKind) kind, GPU(Stream_t) stream, Wait wait) {
  return api([&] {
    GPU(Memcpy3DParms) parameters = linearCopy(to, from, width, kind);
    parameters.dstPtr.pitch = toPitch;
    parameters.srcPtr.pitch = fromPitch;
    parameters.extent.height = parameters.dstPtr.ysize = parameters.srcPtr.ysize = height;
    requireOnRocm(height == 0 || width <= std::min(toPitch, fromPitch), GPU(ErrorInvalidPitchValue));
    copyPitched(parameters, stream, wait);
  });
}

Result copyBytes(void *to, const void *from, size_t bytes, GPU(MemcpyKind) kind,
                 GPU(Stream_t) stream, Wait wait) {
  return api([&] { copy(linearCopy(to, from, bytes, kind), stream, wait); });
}

Result fill(void *to, size_t pitch, unsigned value, unsigned elementBytes, size_t width, size_t height,
            GPU(Stream_t) stream, Wait wait) {
  return api([&] {
    requireNoCaptureIf(wait);
    GPU(MemsetParams) parameters{};
    parameters.dst = to;
    parameters.pitch = pitch;
    parameters.value = value;
    parameters.elementSize = elementBytes;
    parameters.width = width;
    parameters.height = height;
    issue(fillOperation(parameters), stream, wait == Wait::Always && isOnHost(to));
  });
}

GPU(Memcpy3DParms) linearCopy(void *to, const void *from, std::size_t bytes, GPU(MemcpyKind) kind) {
  GPU(Memcpy3DParms) parameters{};
  parameters.dstPtr = {to, bytes, bytes, 1};
  parameters.srcPtr = {const_cast<void *>(from), bytes, bytes, 1};
  parameters.extent = {bytes, 1, 1};
  parameters.kind = kind;
  return parameters;
}

Operation copyOperation(const GPU(Memcpy3DParms) &parameters) {
  const GPU(Memcpy3DParms) plain = vendor::withoutArrays(parameters);
  const Extent extent{plain.extent.width, plain.extent.height, plain.extent.depth};
  if (extent.isEmpty())
    return Operation::running(GPU(GraphNodeTypeMemcpy), {}, parameters);
  const Rows to = rowsOf(plain.dstPtr, plain.dstPos);
  const Rows from = rowsOf(plain.srcPtr, plain.srcPos);
  checkRange(to, extent, true);
  checkRange(from, extent, false);
  vendor::checkDirection(plain.kind, isPageable(to.start), isPageable(from.start));
  return Operation::running(GPU(GraphNodeTypeMemcpy), [=] { copyInStream(to, from, extent); }, parameters);
}

Operation fillOperation(const GPU(MemsetParams) &parameters) {
  const Extent extent{parameters.width * parameters.elementSize, parameters.height};
  if (extent.isEmpty())
    return Operation::running(GPU(GraphNodeTypeMemset), {}, parameters);
  const Rows to(parameters.dst, parameters.pitch);
  requireOnRocm(!isPageable(parameters.dst) && (extent.height == 1 || extent.width <= parameters.pitch));
  checkRange(to, extent, true);
  require(!isPageable(parameters.dst) && parameters.elementSize <= sizeof parameters.value);
  return Operation::running(
      GPU(GraphNodeTypeMemset), [=] { fillInStream(to, parameters.value, parameters.elementSize, extent); },
      parameters);
}

extern "C" {

GPU(ChannelFormatDesc)
GPU(CreateChannelDesc)(int x, int y, int z, int w, GPU(ChannelFormatKind) kind) {
  return {.x = x, .y = y, .z = z, .w = w, .f = kind};
}

Result GPU(Memcpy)(void *to, const void *from, size_t bytes, GPU(MemcpyKind) kind) {
  return copyBytes(to, from, bytes, kind, nullptr, Wait::Always);
}
Result GPU(MemcpyAsync)(void *to, const void *from, size_t bytes, GPU(MemcpyKind) kind,
                        GPU(Stream_t) stream) {
  return copyBytes(to, from, bytes, kind, stream, Wait::Never);
}
Result GPU(MemcpyPeer)(void *to, int toDevice, const void *from, int fromDevice, size_t bytes) {
  return copyToPeer(to, toDevice, from, fromDevice, bytes, nullptr, Wait::Always);
}
Result GPU(MemcpyPeerAsync)(void *to, int toDevice, const void *from, int fromDevice, size_t bytes,
                            GPU(Stream_t) stream) {
  return copyToPeer(to, toDevice, from, fromDevice, bytes, stream, Wait::Never);
}

Result
GPU(Memcpy2D)(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
              GPU(MemcpyKind) kind) {
  return copyRectangle(to, toPitch, from, fromPitch, width, height, kind, nullptr, Wait::Always);
}
Result GPU(Memcpy2DAsync)(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                     size_t height, GPU(MemcpyKind) kind, GPU(Stream_t) stream) {
  return copyRectangle(to, toPitch, from, fromPitch, width, height, kind, stream, Wait::Never);
}
Result GPU(Memcpy3D)(const GPU(Memcpy3DParms) *parameters) {
  return api([&] {
    require(parameters != nullptr);
    copyVolume(*parameters, nullptr, Wait::Always);
  });
}
Result GPU(Memcpy3DAsync)(const GPU(Memcpy3DParms) *parameters, GPU(Stream_t) stream) {
  return api([&] {
    require(parameters != nullptr);
    copyVolume(*parameters, stream, Wait::Never);
  });
}

Result GPU(MemcpyToSymbol)(const void *symbol, const void *from, size_t bytes, size_t offset,
                           GPU(MemcpyKind) kind) {
  return copySymbol(symbol, offset, const_cast<void *>(from), bytes, kind, GPU(MemcpyHostToDevice), nullptr,
                    Wait::Always);
}
Result GPU(MemcpyToSymbolAsync)(const void *symbol, const void *from, size_t bytes, size_t offset,
                                GPU(MemcpyKind) kind, GPU(Stream_t) stream) {
  return copySymbol(symbol, offset, const_cast<void *>(from), bytes, kind, GPU(MemcpyHostToDevice), stream,
                    Wait::Never);
}
Result GPU(MemcpyFromSymbol)(void *to, const void *symbol, size_t bytes, size_t offset,
                             GPU(MemcpyKind) kind) {
  return copySymbol(symbol, offset, to, bytes, kind, GPU(MemcpyDeviceToHost), nullptr, Wait::Always);
}
Result GPU(MemcpyFromSymbolAsync)(void *to, const void *symbol, size_t bytes, size_t offset,
                                  GPU(MemcpyKind) kind, GPU(Stream_t) stream) {
  return copySymbol(symbol, offset, to, bytes, kind, GPU(MemcpyDeviceToHost), stream, Wait::Never);
}

Result GPU(Memset)(void *to, int value, size_t bytes) {
  return fill(to, 0, value, 1, bytes, 1, nullptr, Wait::Always);
}
Result GPU(MemsetAsync)(void *to, int value, size_t bytes, GPU(Stream_t) stream) {
  return fill(to, 0, value, 1, bytes, 1, stream, Wait::Never);
}
Result GPU(Memset2D)(void *to, size_t pitch, int value, size_t width, size_t height) {
  return fill(to, pitch, value, 1, width, height, nullptr, Wait::Always);
}
Result GPU(Memset2DAsync)(void *to, size_t pitch, int value, size_t width, size_t height,
                          GPU(Stream_t) stream) {
  return fill(to, pitch, value, 1, width, height, stream, Wait::Never);
}
Result GPU(Memset3D)(GPU(PitchedPtr) to, int value, GPU(Extent) extent) {
  return fillVolume(to, value, extent, nullptr, Wait::Always);
}
Result GPU(Memset3DAsync)(GPU(PitchedPtr) to, int value, GPU(Extent) extent, GPU(Stream_t) stream) {
  return fillVolume(to, value, extent, stream, Wait::Never);
}
}

} // namespace hipshift::emulator
