// The launches, copies and queries that ROCm 7 added.

#include "lib/emulator/api/common/kernels.h"
#include "lib/emulator/api/common/transfers.h"
#include "lib/emulator/emulated_chip.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#if HIP_VERSION >= 70200000

namespace hipshift::emulator {

namespace {

/// The width counts elements, as CUDA's does. But ROCm 7.2 counts bytes if there is one row, or if the width
/// is the same number as the pitch.
hipError_t fillPlane(void *to, size_t pitch, unsigned value, unsigned elementBytes, size_t width,
                     size_t height, hipStream_t stream, Wait wait) {
  const size_t elements = height == 1 || width == pitch ? width / elementBytes : width;
  if (height > 1 && width < pitch && width * elementBytes > pitch)
    stopAtFault(fmt::format("a 2D fill writes past each row, and ROCm lets it: {} elements of {} bytes do "
                            "not fit a pitch of {}. Give the width in elements",
                            width, elementBytes, pitch));
  return fill(to, pitch, value, elementBytes, elements, height, stream, wait);
}

} // namespace

extern "C" {

/// With attributes, ROCm launches only if one of them asks for a cooperative launch.
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t *launch, const void *function, void **arguments) {
  if (function == nullptr)
    return remember(hipErrorInvalidDeviceFunction);
  const auto isCooperative = [](const hipLaunchAttribute &attribute) {
    return attribute.id == hipLaunchAttributeCooperative && attribute.val.cooperative != 0;
  };
  if (launch == nullptr ||
      (launch->numAttrs > 0 && std::none_of(launch->attrs, launch->attrs + launch->numAttrs, isCooperative)))
    return remember(hipErrorInvalidConfiguration);
  return launchKernel(function, launch->gridDim, launch->blockDim, arguments, launch->dynamicSmemBytes,
                      launch->stream, launch->numAttrs > 0);
}

hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *function, int blocks,
                                                    int threads) {
  return api([&] {
    require(bytes != nullptr && blocks > 0 && threads > 0);
    const Chip &chip = emulatedChip();
    const Kernel &kernel = kernelOf(function);
    const unsigned resident =
        std::clamp<unsigned>(chip.mostThreadsPerMultiprocessor / threads, 1, static_cast<unsigned>(blocks));
    const unsigned share = chip.shared.perMultiprocessor / resident;
    const unsigned step = chip.architecture == "gfx950" ? 1280 : 512;
    const std::size_t room = share - std::min(share, kernel.metadata()->staticSharedBytes);
    *bytes = std::min(room, dynamicSharedLimit(kernel)) / step * step;
  });
}

hipError_t hipMemcpy3DPeer(hipMemcpy3DPeerParms *copy) {
  return api([&] { copyVolume(withoutDevices(copy), nullptr, Wait::Always); });
}
hipError_t hipMemcpy3DPeerAsync(hipMemcpy3DPeerParms *copy, hipStream_t stream) {
  return api([&] { copyVolume(withoutDevices(copy), stream, Wait::Never); });
}

hipError_t hipMemcpyBatchAsync(void **to, void **from, size_t *bytes, size_t count, hipMemcpyAttributes *,
                               size_t *, size_t attributeCount, size_t *culprit, hipStream_t stream) {
  return api([&] {
    streamOf(stream);
    require(to != nullptr && from != nullptr && bytes != nullptr && culprit != nullptr && count > 0);
    // CUDA asks for at least one attribute.
    require(attributeCount == 0, hipErrorNotSupported);
    for (size_t index = 0; index < count; ++index) {
      *culprit = index;
      require(bytes[index] > 0);
      copy(linearCopy(to[index], from[index], bytes[index], hipMemcpyDefault), stream, Wait::Never);
    }
    *culprit = SIZE_MAX;
  });
}

hipError_t hipMemsetD2D8(hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width, size_t height) {
  return fillPlane(to, pitch, value, 1, width, height, nullptr, Wait::Always);
}
hipError_t hipMemsetD2D16(hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width,
                          size_t height) {
  return fillPlane(to, pitch, value, 2, width, height, nullptr, Wait::Always);
}
hipError_t hipMemsetD2D32(hipDeviceptr_t to, size_t pitch, unsigned value, size_t width, size_t height) {
  return fillPlane(to, pitch, value, 4, width, height, nullptr, Wait::Always);
}
hipError_t hipMemsetD2D8Async(hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width,
                              size_t height, hipStream_t stream) {
  return fillPlane(to, pitch, value, 1, width, height, stream, Wait::Never);
}
hipError_t hipMemsetD2D16Async(hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width,
                               size_t height, hipStream_t stream) {
  return fillPlane(to, pitch, value, 2, width, height, stream, Wait::Never);
}
hipError_t hipMemsetD2D32Async(hipDeviceptr_t to, size_t pitch, unsigned value, size_t width, size_t height,
                               hipStream_t stream) {
  return fillPlane(to, pitch, value, 4, width, height, stream, Wait::Never);
}

hipError_t hipStreamGetId(hipStream_t stream, unsigned long long *id) {
  return api([&] { give(id, streamOf(stream).id); });
}

/// ROCm lets a program set no other attribute, and that includes the access policy window.
hipError_t hipStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute,
                                 const hipStreamAttrValue *value) {
  return api([&] {
    require(value != nullptr);
    Stream &changed = uncapturedStream(stream);
    require(attribute == hipStreamAttributeSynchronizationPolicy && value->syncPolicy >= hipSyncPolicyAuto &&
            value->syncPolicy <= hipSyncPolicyBlockingSync);
    changed.waitPolicy = value->syncPolicy;
  });
}

hipError_t hipStreamGetAttribute(hipStream_t stream, hipStreamAttrID attribute, hipStreamAttrValue *value) {
  return api([&] {
    require(value != nullptr);
    const Stream &asked = streamOf(stream);
    require(attribute == hipStreamAttributePriority || attribute == hipStreamAttributeSynchronizationPolicy);
    if (attribute == hipStreamAttributePriority)
      value->priority = asked.priority;
    else
      give(&value->syncPolicy, asked.waitPolicy.value_or(hipSyncPolicyAuto));
  });
}

hipError_t hipStreamCopyAttributes(hipStream_t to, hipStream_t from) {
  return api([&] { streamOf(to).waitPolicy = streamOf(from).waitPolicy; });
}
}

} // namespace hipshift::emulator

#endif
