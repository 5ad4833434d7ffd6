/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * Copies to and from the arrays of arrays.h. Each becomes HIP's copy of pitched memory.
 */
#ifndef HIPSHIFT_ARRAY_COPIES_H
#define HIPSHIFT_ARRAY_COPIES_H

#include "arrays.h"

#ifdef __HIP_PLATFORM_NVIDIA__

#define hipshiftResolveArrays(...) __VA_ARGS__
#define hipshiftMemcpy2DToArray(...) hipCUDAErrorTohipError(cudaMemcpy2DToArray(__VA_ARGS__))
#define hipshiftMemcpy2DToArrayAsync(...) hipCUDAErrorTohipError(cudaMemcpy2DToArrayAsync(__VA_ARGS__))
#define hipshiftMemcpy2DFromArray(...) hipCUDAErrorTohipError(cudaMemcpy2DFromArray(__VA_ARGS__))
#define hipshiftMemcpy2DFromArrayAsync(...) hipCUDAErrorTohipError(cudaMemcpy2DFromArrayAsync(__VA_ARGS__))
#define hipshiftMemcpy2DArrayToArray(...) hipCUDAErrorTohipError(cudaMemcpy2DArrayToArray(__VA_ARGS__))
#define hipshiftMemcpyToArray(...) hipCUDAErrorTohipError(cudaMemcpyToArray(__VA_ARGS__))
#define hipshiftMemcpyToArrayAsync(...) hipCUDAErrorTohipError(cudaMemcpyToArrayAsync(__VA_ARGS__))
#define hipshiftMemcpyFromArray(...) hipCUDAErrorTohipError(cudaMemcpyFromArray(__VA_ARGS__))
#define hipshiftMemcpyFromArrayAsync(...) hipCUDAErrorTohipError(cudaMemcpyFromArrayAsync(__VA_ARGS__))
#define hipshiftMemcpyArrayToArray(...) hipCUDAErrorTohipError(cudaMemcpyArrayToArray(__VA_ARGS__))

#else

static inline size_t hipshiftRowBytes(hipArray_const_t handle) {
  const hipshiftArray *array = (const hipshiftArray *)handle;
  return array ? array->image.width * hipshiftTexelBytes(array->format) : 0;
}

/* The whole of an array, or a null pointer unless `size` fits at `start`. Both count x in bytes. */
static inline hipPitchedPtr hipshiftArrayPart(hipArray_const_t handle, hipPos start, hipExtent size) {
  const hipshiftImage *image = handle ? &((const hipshiftArray *)handle)->image : NULL;
  if (!image || start.x + size.width > hipshiftRowBytes(handle) ||
      start.y + size.height > (size_t)image->height || start.z + size.depth > (size_t)image->depth)
    return make_hipPitchedPtr(NULL, 0, 0, 0);
  return make_hipPitchedPtr(image->data, image->pitch, hipshiftRowBytes(handle), image->height);
}

/* The same copy with each array replaced by its memory, valid until this thread's next call. For a copy that
 * does not fit its array it is null, which HIP refuses. */
static inline const hipMemcpy3DParms *hipshiftResolveArrays(const hipMemcpy3DParms *given) {
  static __thread hipMemcpy3DParms copy;
  if (!given || (!given->srcArray && !given->dstArray))
    return given;
  copy = *given;
  const size_t texel =
      hipshiftTexelBytes(((hipshiftArray *)(copy.srcArray ? copy.srcArray : copy.dstArray))->format);
  copy.extent.width *= texel;
  if (copy.srcArray) {
    copy.srcPos.x *= texel;
    copy.srcPtr = hipshiftArrayPart(copy.srcArray, copy.srcPos, copy.extent);
  }
  if (copy.dstArray) {
    copy.dstPos.x *= texel;
    copy.dstPtr = hipshiftArrayPart(copy.dstArray, copy.dstPos, copy.extent);
  }
  copy.srcArray = copy.dstArray = NULL;
  return copy.srcPtr.ptr && copy.dstPtr.ptr ? &copy : NULL;
}

/* One side of a copy: a place in an array, or plain memory if `array` is null. */
typedef struct hipshiftCopySide {
  hipArray_const_t array;
  size_t x, y;
  char *memory;
  size_t pitch;
} hipshiftCopySide;

static inline hipshiftCopySide hipshiftInArray(hipArray_const_t array, size_t x, size_t y) {
  const hipshiftCopySide side = {array, x, y, NULL, 0};
  return side;
}

static inline hipshiftCopySide hipshiftInMemory(const void *memory, size_t pitch) {
  const hipshiftCopySide side = {NULL, 0, 0, (char *)memory, pitch};
  return side;
}

static inline hipshiftCopySide hipshiftLocate(hipshiftCopySide side, size_t width, size_t height) {
  if (!side.array)
    return side;
  const hipPitchedPtr part =
      hipshiftArrayPart(side.array, make_hipPos(side.x, side.y, 0), make_hipExtent(width, height, 1));
  return hipshiftInMemory(part.ptr ? (char *)part.ptr + side.y * part.pitch + side.x : NULL, part.pitch);
}

/* Without a stream the copy is synchronous. */
static inline hipError_t hipshiftCopyRectangle(hipshiftCopySide to, hipshiftCopySide from, size_t width,
                                               size_t height, hipMemcpyKind kind, const hipStream_t *stream) {
  to = hipshiftLocate(to, width, height);
  from = hipshiftLocate(from, width, height);
  if (!to.memory || !from.memory)
    return hipErrorInvalidValue;
  return stream ? hipMemcpy2DAsync(to.memory, to.pitch, from.memory, from.pitch, width, height, kind, *stream)
                : hipMemcpy2D(to.memory, to.pitch, from.memory, from.pitch, width, height, kind);
}

static inline void hipshiftAdvance(hipshiftCopySide *side, size_t bytes) {
  if (side->array) {
    side->y += (side->x + bytes) / hipshiftRowBytes(side->array);
    side->x = (side->x + bytes) % hipshiftRowBytes(side->array);
  } else {
    side->memory += bytes;
  }
}

/* A run of bytes, which goes on in an array's next row. */
static inline hipError_t hipshiftCopyRun(hipshiftCopySide to, hipshiftCopySide from, size_t bytes,
                                         hipMemcpyKind kind, const hipStream_t *stream) {
  const size_t toRow = hipshiftRowBytes(to.array), fromRow = hipshiftRowBytes(from.array);
  if ((to.array && to.x >= toRow) || (from.array && from.x >= fromRow))
    return hipErrorInvalidValue;
  while (bytes > 0) {
    size_t width = bytes;
    if (to.array && toRow - to.x < width)
      width = toRow - to.x;
    if (from.array && fromRow - from.x < width)
      width = fromRow - from.x;
    const size_t height =
        (!to.array || width == toRow) && (!from.array || width == fromRow) ? bytes / width : 1;
    to.pitch = from.pitch = width;
    const hipError_t status = hipshiftCopyRectangle(to, from, width, height, kind, stream);
    if (status != hipSuccess)
      return status;
    hipshiftAdvance(&to, width * height);
    hipshiftAdvance(&from, width * height);
    bytes -= width * height;
  }
  return hipSuccess;
}

static inline hipError_t hipshiftMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void *from,
                                                 size_t pitch, size_t width, size_t height,
                                                 hipMemcpyKind kind) {
  return hipshiftCopyRectangle(hipshiftInArray(to, x, y), hipshiftInMemory(from, pitch), width, height, kind,
                               NULL);
}

static inline hipError_t hipshiftMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void *from,
                                                      size_t pitch, size_t width, size_t height,
                                                      hipMemcpyKind kind,
                                                      hipStream_t stream HIPSHIFT_DEFAULT(0)) {
  return hipshiftCopyRectangle(hipshiftInArray(to, x, y), hipshiftInMemory(from, pitch), width, height, kind,
                               &stream);
}

static inline hipError_t hipshiftMemcpy2DFromArray(void *to, size_t pitch, hipArray_const_t from, size_t x,
                                                   size_t y, size_t width, size_t height,
                                                   hipMemcpyKind kind) {
  return hipshiftCopyRectangle(hipshiftInMemory(to, pitch), hipshiftInArray(from, x, y), width, height, kind,
                               NULL);
}

static inline hipError_t hipshiftMemcpy2DFromArrayAsync(void *to, size_t pitch, hipArray_const_t from,
                                                        size_t x, size_t y, size_t width, size_t height,
                                                        hipMemcpyKind kind,
                                                        hipStream_t stream HIPSHIFT_DEFAULT(0)) {
  return hipshiftCopyRectangle(hipshiftInMemory(to, pitch), hipshiftInArray(from, x, y), width, height, kind,
                               &stream);
}

static inline hipError_t
hipshiftMemcpy2DArrayToArray(hipArray_t to, size_t toX, size_t toY, hipArray_const_t from, size_t fromX,
                             size_t fromY, size_t width, size_t height,
                             hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDeviceToDevice)) {
  return hipshiftCopyRectangle(hipshiftInArray(to, toX, toY), hipshiftInArray(from, fromX, fromY), width,
                               height, kind, NULL);
}

static inline hipError_t hipshiftMemcpyToArray(hipArray_t to, size_t x, size_t y, const void *from,
                                               size_t bytes, hipMemcpyKind kind) {
  return hipshiftCopyRun(hipshiftInArray(to, x, y), hipshiftInMemory(from, 0), bytes, kind, NULL);
}

static inline hipError_t hipshiftMemcpyToArrayAsync(hipArray_t to, size_t x, size_t y, const void *from,
                                                    size_t bytes, hipMemcpyKind kind,
                                                    hipStream_t stream HIPSHIFT_DEFAULT(0)) {
  return hipshiftCopyRun(hipshiftInArray(to, x, y), hipshiftInMemory(from, 0), bytes, kind, &stream);
}

static inline hipError_t hipshiftMemcpyFromArray(void *to, hipArray_const_t from, size_t x, size_t y,
                                                 size_t bytes, hipMemcpyKind kind) {
  return hipshiftCopyRun(hipshiftInMemory(to, 0), hipshiftInArray(from, x, y), bytes, kind, NULL);
}

static inline hipError_t hipshiftMemcpyFromArrayAsync(void *to, hipArray_const_t from, size_t x, size_t y,
                                                      size_t bytes, hipMemcpyKind kind,
                                                      hipStream_t stream HIPSHIFT_DEFAULT(0)) {
  return hipshiftCopyRun(hipshiftInMemory(to, 0), hipshiftInArray(from, x, y), bytes, kind, &stream);
}

static inline hipError_t
hipshiftMemcpyArrayToArray(hipArray_t to, size_t toX, size_t toY, hipArray_const_t from, size_t fromX,
                           size_t fromY, size_t bytes,
                           hipMemcpyKind kind HIPSHIFT_DEFAULT(hipMemcpyDeviceToDevice)) {
  return hipshiftCopyRun(hipshiftInArray(to, toX, toY), hipshiftInArray(from, fromX, fromY), bytes, kind,
                         NULL);
}

#endif

#endif
