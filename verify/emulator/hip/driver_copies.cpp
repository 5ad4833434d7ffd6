// The driver API's descriptions of 2D and 3D copies, as the runtime's.

#include "verify/emulator/hip/api.h"
#include "verify/emulator/stop.h"

namespace hipshift::emu {
namespace {

void *addressOf(hipMemoryType type, const void *host, hipDeviceptr_t device) {
  if (type == hipMemoryTypeArray)
    stopAtUnsupported("a copy to or from one of ROCm's arrays");
  return type == hipMemoryTypeHost ? const_cast<void *>(host) : device;
}

/// A pitch of 0 stands for the copy's width.
template <class Copy> hipMemcpy3DParms planeOf(const Copy &copy) {
  const auto side = [&](void *address, std::size_t pitch) {
    return make_hipPitchedPtr(address, pitch != 0 ? pitch : copy.WidthInBytes, copy.WidthInBytes,
                              copy.Height);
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

extern "C" {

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

} // namespace hipshift::emu
