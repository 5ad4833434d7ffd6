#pragma once

#include "lib/emulator/api/common/api.h"

namespace hipshift::emulator {

/// Whether the call is one that returns when its work is done. Even an asynchronous copy of pageable memory
/// does, and a fill of device memory never does. ROCm has further exceptions.
enum class Wait { Never, Always };

// These check their parameters.
Operation copyOperation(const GPU(Memcpy3DParms) &parameters);
Operation fillOperation(const GPU(MemsetParams) &parameters);

/// For the parameters of Memcpy3DPeer, which ROCm 6 lacks.
template <class PeerCopy> GPU(Memcpy3DParms) withoutDevices(const PeerCopy *copy) {
  require(copy != nullptr);
  checkedDevice(copy->srcDevice);
  checkedDevice(copy->dstDevice);
  return {.srcArray = copy->srcArray,
          .srcPos = copy->srcPos,
          .srcPtr = copy->srcPtr,
          .dstArray = copy->dstArray,
          .dstPos = copy->dstPos,
          .dstPtr = copy->dstPtr,
          .extent = copy->extent,
          .kind = GPU(MemcpyDeviceToDevice)};
}

GPU(Memcpy3DParms) linearCopy(void *to, const void *from, std::size_t bytes, GPU(MemcpyKind) kind);
void copy(const GPU(Memcpy3DParms) &parameters, GPU(Stream_t) stream, Wait wait);
/// As `copy`, with the rules of the 3D calls.
void copyVolume(const GPU(Memcpy3DParms) &parameters, GPU(Stream_t) stream, Wait wait);
Result copyRectangle(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                     size_t height, GPU(MemcpyKind) kind, GPU(Stream_t) stream, Wait wait);
Result copyBytes(void *to, const void *from, size_t bytes, GPU(MemcpyKind) kind,
                 GPU(Stream_t) stream, Wait wait);
Result fill(void *to, size_t pitch, unsigned value, unsigned elementBytes, size_t width, size_t height,
            GPU(Stream_t) stream, Wait wait);

} // namespace hipshift::emulator
