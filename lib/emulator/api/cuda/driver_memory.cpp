#include "lib/emulator/api/common/allocation.h"
#include "lib/emulator/api/common/transfers.h"
#include "lib/emulator/api/cuda/arrays.h"
#include "lib/emulator/api/cuda/driver.h"
#include "lib/emulator/stop.h"

namespace hipshift::emulator {
namespace {

void **asPointer(CUdeviceptr *address) { return reinterpret_cast<void **>(address); }

CUresult copyLinear(void *to, const void *from, size_t bytes, CUstream stream = nullptr,
                    Wait wait = Wait::Always) {
  return fromRuntime(copyBytes(to, from, bytes, cudaMemcpyDefault, stream, wait));
}

template <class Element>
CUresult fillWith(CUdeviceptr to, Element value, size_t count, CUstream stream = nullptr,
                  Wait wait = Wait::Always) {
  return fromRuntime(fill(pointerOf(to), 0, value, sizeof value, count, 1, stream, wait));
}

/// A pitch or a height of 0 stands for the copy's.
cudaPitchedPtr volumeOf(CUmemorytype type, const void *host, CUdeviceptr device, CUarray array, size_t pitch,
                        size_t height, cudaExtent extent) {
  if (type == CU_MEMORYTYPE_ARRAY)
    return Arrays::get(reinterpret_cast<cudaArray_t>(array))->volume();
  return {type == CU_MEMORYTYPE_HOST ? const_cast<void *>(host) : pointerOf(device),
          pitch != 0 ? pitch : extent.width, extent.width, height != 0 ? height : extent.height};
}

template <class Copy>
CUresult copyDescribed(const Copy *given, CUstream stream = nullptr, Wait wait = Wait::Always) {
  return driver([&] {
    require(given != nullptr);
    const Copy &c = *given;
    cudaMemcpy3DParms result = linearCopy(nullptr, nullptr, c.WidthInBytes, cudaMemcpyDefault);
    result.extent.height = c.Height;
    result.srcPos = {c.srcXInBytes, c.srcY, 0};
    result.dstPos = {c.dstXInBytes, c.dstY, 0};
    std::array<size_t, 2> heights{};
    if constexpr (std::is_same_v<Copy, CUDA_MEMCPY3D>) {
      result.extent.depth = c.Depth;
      result.srcPos.z = c.srcZ;
      result.dstPos.z = c.dstZ;
      heights = {c.srcHeight, c.dstHeight};
    }
    result.srcPtr =
        volumeOf(c.srcMemoryType, c.srcHost, c.srcDevice, c.srcArray, c.srcPitch, heights[0], result.extent);
    result.dstPtr =
        volumeOf(c.dstMemoryType, c.dstHost, c.dstDevice, c.dstArray, c.dstPitch, heights[1], result.extent);
    copy(result, stream, wait);
  });
}

} // namespace

extern "C" {

CUresult cuMemAlloc(CUdeviceptr *start, size_t bytes) {
  return bytes == 0 ? CUDA_ERROR_INVALID_VALUE : fromRuntime(cudaMalloc(asPointer(start), bytes));
}
CUresult cuMemAllocPitch(CUdeviceptr *start, size_t *pitch, size_t width, size_t height, unsigned) {
  return fromRuntime(cudaMallocPitch(asPointer(start), pitch, width, height));
}
CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *bytes, CUdeviceptr address) {
  return driver([&] {
    const Allocation allocation = allocationAround(pointerOf(address), cudaErrorSymbolNotFound);
    giveIfAsked(asPointer(start), allocation.start);
    giveIfAsked(bytes, allocation.size);
  });
}
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr address) {
  if (attribute != CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
    stopAtUnsupported("cuPointerGetAttribute for anything but the memory's type");
  return driver([&] {
    cudaPointerAttributes found{};
    cudaPointerGetAttributes(&found, pointerOf(address));
    require(found.type != cudaMemoryTypeUnregistered);
    give(static_cast<CUmemorytype *>(value),
         found.type == cudaMemoryTypeHost ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
  });
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copyLinear(pointerOf(to), pointerOf(from), bytes);
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
  return copyLinear(pointerOf(to), from, bytes);
}
CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
  return copyLinear(to, pointerOf(from), bytes);
}
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t bytes) {
  return copyLinear(pointerOf(to), pointerOf(from), bytes);
}
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copyLinear(pointerOf(to), pointerOf(from), bytes, stream, Wait::Never);
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
  return copyLinear(pointerOf(to), from, bytes, stream, Wait::Never);
}
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copyLinear(to, pointerOf(from), bytes, stream, Wait::Never);
}
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
  return copyLinear(pointerOf(to), pointerOf(from), bytes, stream, Wait::Never);
}
CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy) { return copyDescribed(copy); }
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) { return copyDescribed(copy); }
CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream) {
  return copyDescribed(copy, stream, Wait::Never);
}
CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy) { return copyDescribed(copy); }
CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream) {
  return copyDescribed(copy, stream, Wait::Never);
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) { return fillWith(to, value, count); }
CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return fillWith(to, value, count);
}
CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) { return fillWith(to, value, count); }
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return fillWith(to, value, count, stream, Wait::Never);
}
CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return fillWith(to, value, count, stream, Wait::Never);
}
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return fillWith(to, value, count, stream, Wait::Never);
}
}

} // namespace hipshift::emulator
