// The driver API's copies and fills, as the runtime's.

#include "lib/emulator/api/common/transfers.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {
namespace {

/// ROCm 7 made this parameter const.
using HostSource = std::conditional_t<(HIP_VERSION_MAJOR < 7), void *, const void *>;

void *addressOf(hipMemoryType type, const void *host, hipDeviceptr_t device) {
  if (type == hipMemoryTypeArray)
    stopAtUnsupported("a copy to or from one of ROCm's arrays");
  return type == hipMemoryTypeHost ? const_cast<void *>(host) : device;
}

/// A pitch of 0 stands for the copy's width.
template <class Copy> hipMemcpy3DParms planeOf(const Copy &copy) {
  const auto side = [&](void *address, std::size_t pitch) {
    return make_hipPitchedPtr(address, pitch != 0 ? pitch : copy.WidthInBytes, 0, copy.Height);
  };
  return {.srcArray = nullptr,
          .srcPos = make_hipPos(copy.srcXInBytes, copy.srcY, 0),
          .srcPtr = side(addressOf(copy.srcMemoryType, copy.srcHost, copy.srcDevice), copy.srcPitch),
          .dstArray = nullptr,
          .dstPos = make_hipPos(copy.dstXInBytes, copy.dstY, 0),
          .dstPtr = side(addressOf(copy.dstMemoryType, copy.dstHost, copy.dstDevice), copy.dstPitch),
          .extent = make_hipExtent(copy.WidthInBytes, copy.Height, 1),
          .kind = hipMemcpyDefault};
}

hipMemcpy3DParms translated(const hip_Memcpy2D &copy) { return planeOf(copy); }

hipMemcpy3DParms translated(const HIP_MEMCPY3D &copy) {
  hipMemcpy3DParms parameters = planeOf(copy);
  parameters.srcPos.z = copy.srcZ;
  parameters.dstPos.z = copy.dstZ;
  parameters.srcPtr.ysize = copy.srcHeight != 0 ? copy.srcHeight : copy.Height;
  parameters.dstPtr.ysize = copy.dstHeight != 0 ? copy.dstHeight : copy.Height;
  parameters.extent.depth = copy.Depth;
  return parameters;
}

template <class Copy, class Issue, class... Stream>
hipError_t issueAs(Issue issue, const Copy *copy, Stream... stream) {
  if (copy == nullptr)
    return issue(nullptr, stream...);
  const hipMemcpy3DParms parameters = translated(*copy);
  return issue(&parameters, stream...);
}

} // namespace

/// ROCm goes by the pointers, whichever direction is named, unless it knows neither.
void vendor::checkDirection(hipMemcpyKind kind, bool toPageable, bool fromPageable) {
  require(isUpTo(kind, hipMemcpyDefault) || kind == hipMemcpyDeviceToDeviceNoCU,
          hipErrorInvalidMemcpyDirection);
  require(!toPageable || !fromPageable || kind == hipMemcpyHostToHost || kind == hipMemcpyDefault);
}

extern "C" {

hipError_t hipMemcpyWithStream(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return api([&] {
    Stream &waited = uncapturedStream(stream);
    copy(linearCopy(to, from, bytes, kind), stream, Wait::Never);
    waited.synchronize();
  });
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

hipError_t hipMemcpyParam2D(const hip_Memcpy2D *copy) { return issueAs(hipMemcpy3D, copy); }
hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D *copy) { return issueAs(hipMemcpy3D, copy); }
hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D *copy, hipStream_t stream) {
  return issueAs(hipMemcpy3DAsync, copy, stream);
}
hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D *copy) { return issueAs(hipMemcpy3D, copy); }
hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D *copy, hipStream_t stream) {
  return issueAs(hipMemcpy3DAsync, copy, stream);
}

} // extern "C"

} // namespace hipshift::emulator
