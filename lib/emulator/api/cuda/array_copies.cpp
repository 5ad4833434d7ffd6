#include "lib/emulator/api/common/transfers.h"
#include "lib/emulator/api/cuda/arrays.h"

#include <utility>

namespace hipshift::emulator {
namespace {

/// One side of a copy. It is in an array, which can refuse it, or else in plain memory.
struct Side {
  cudaArray_const_t array = nullptr;
  /// In bytes and rows.
  std::size_t x = 0;
  std::size_t y = 0;
  const void *start = nullptr;
  std::size_t pitch = 0;
};

Side plain(const void *start, std::size_t pitch = 0) { return {.start = start, .pitch = pitch}; }

/// Whether a copy may go on past the end of an array's row, into the next.
enum class RowEnds { Kept, Run };

cudaError_t copyBetween(Side to, Side from, std::size_t width, std::size_t height, RowEnds rows,
                        cudaMemcpyKind kind, cudaStream_t stream, Wait wait) {
  const cudaError_t found = api([&] {
    for (Side *side : {&to, &from}) {
      if (side->array == nullptr)
        continue;
      const nvidia::Image image = Arrays::get(side->array)->image;
      require(side->y + height <= static_cast<std::size_t>(image.size[1]) &&
              side->x + (rows == RowEnds::Kept ? width : 1) <= image.pitch);
      *side = plain(image.row(static_cast<int>(side->y), 0) + side->x, image.pitch);
    }
  });
  return found != cudaSuccess ? found
                              : copyRectangle(const_cast<void *>(to.start), to.pitch, from.start, from.pitch,
                                              width, height, kind, stream, wait);
}

} // namespace

/// With an array on either side, the width counts texels, and so does that side's position.
cudaMemcpy3DParms vendor::withoutArrays(const cudaMemcpy3DParms &copy) {
  cudaMemcpy3DParms result = copy;
  for (const auto &[handle, position, volume] : {std::tie(result.srcArray, result.srcPos, result.srcPtr),
                                                 std::tie(result.dstArray, result.dstPos, result.dstPtr)}) {
    if (handle == nullptr)
      continue;
    const std::shared_ptr<Array> array = Arrays::get(std::exchange(handle, nullptr));
    const std::array ends = {position.x + copy.extent.width, position.y + copy.extent.height,
                             position.z + copy.extent.depth};
    require(volume.ptr == nullptr &&
            std::ranges::equal(ends, array->image.size,
                               [](std::size_t end, int size) { return std::cmp_less_equal(end, size); }));
    volume = array->volume();
    position.x *= texelBytesOf(array->format);
    result.extent.width = copy.extent.width * texelBytesOf(array->format);
  }
  return result;
}

extern "C" {

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return copyBetween({to, x, y}, plain(from, pitch), width, height, RowEnds::Kept, kind, nullptr,
                     Wait::Always);
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
  return copyBetween({to, x, y}, plain(from, pitch), width, height, RowEnds::Kept, kind, stream, Wait::Never);
}
cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                  size_t width, size_t height, cudaMemcpyKind kind) {
  return copyBetween(plain(to, pitch), {from, x, y}, width, height, RowEnds::Kept, kind, nullptr,
                     Wait::Always);
}
cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y,
                                       size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return copyBetween(plain(to, pitch), {from, x, y}, width, height, RowEnds::Kept, kind, stream, Wait::Never);
}
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                     size_t fromX, size_t fromY, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
  return copyBetween({to, toX, toY}, {from, fromX, fromY}, width, height, RowEnds::Kept, kind, nullptr,
                     Wait::Always);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              cudaMemcpyKind kind) {
  return copyBetween({to, x, y}, plain(from), bytes, 1, RowEnds::Run, kind, nullptr, Wait::Always);
}
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
  return copyBetween({to, x, y}, plain(from), bytes, 1, RowEnds::Run, kind, stream, Wait::Never);
}
cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return copyBetween(plain(to), {from, x, y}, bytes, 1, RowEnds::Run, kind, nullptr, Wait::Always);
}
cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  return copyBetween(plain(to), {from, x, y}, bytes, 1, RowEnds::Run, kind, stream, Wait::Never);
}
cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t bytes, cudaMemcpyKind kind) {
  return copyBetween({to, toX, toY}, {from, fromX, fromY}, bytes, 1, RowEnds::Run, kind, nullptr,
                     Wait::Always);
}
}

} // namespace hipshift::emulator
