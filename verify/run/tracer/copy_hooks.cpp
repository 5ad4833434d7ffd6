#include "verify/run/tracer/ledger.h"

namespace hipshift::run::tracer {
namespace {

void copied3D(const Call &call, const Copy3D &parameters, std::optional<Stream> stream = {}) {
  if (parameters.fromArray == nullptr && parameters.toArray == nullptr)
    ledger().copied(call, Copy::of(parameters), stream);
  else if (parameters.toArray == nullptr && parameters.direction != Direction::DeviceToDevice)
    ledger().missed("a 3D copy from an array");
}

Copy3D withoutDevices(const PeerCopy3D &copy) {
  return {copy.fromArray,  copy.fromPosition, copy.from,   copy.toArray,
          copy.toPosition, copy.to,           copy.extent, Direction::DeviceToDevice};
}

/// An array has no addresses, so its rows count as being as long as the copy's.
Copy fromArray(void *to, size_t pitch, const void *array, size_t x, size_t y, Triple extent,
               Direction direction) {
  return {{to, 0, pitch},
          {array, y * extent.x + x, extent.x},
          extent,
          direction == Direction::Inferred ? Direction::DeviceToHost : direction};
}

/// BLAS stores a matrix by columns, and a vector as a matrix of one row.
Copy fromMatrix(void *to, size_t toStride, const void *from, size_t fromStride, size_t rows, size_t columns,
                size_t elementBytes) {
  if (toStride == rows && fromStride == rows)
    return Copy::linear({to}, {from}, rows * columns * elementBytes, Direction::DeviceToHost);
  return {{to, 0, toStride * elementBytes},
          {from, 0, fromStride * elementBytes},
          {rows * elementBytes, columns, 1},
          Direction::DeviceToHost};
}

} // namespace

// clang-format off
HOOK_STREAMS(Memcpy, _ptds, (void *to, const void *from, size_t bytes, Direction way),
             AFTER((to, from, bytes, way), ledger().copied(call, Copy::linear({to}, {from}, bytes, way))))
HOOK_STREAMS(MemcpyAsync, _ptsz, (void *to, const void *from, size_t bytes, Direction way, Stream stream),
             AFTER((to, from, bytes, way, stream),
                   ledger().copied(call, Copy::linear({to}, {from}, bytes, way), call.stream(stream))))
HOOK_HIP(MemcpyWithStream, (void *to, const void *from, size_t bytes, Direction way, Stream stream),
         AFTER((to, from, bytes, way, stream), ledger().copied(call, Copy::linear({to}, {from}, bytes, way), stream);
               call.runtime().call("StreamSynchronize", stream)))

#define DIRECTED(way) (void *to, void *from, size_t bytes), \
  AFTER((to, from, bytes), ledger().copied(call, Copy::linear({to}, {from}, bytes, Direction::way)))
#define DIRECTED_ASYNC(way) (void *to, void *from, size_t bytes, Stream stream), \
  AFTER((to, from, bytes, stream), ledger().copied(call, Copy::linear({to}, {from}, bytes, Direction::way), stream))
// HIP's headers for NVIDIA turn these into the driver's.
#define HOOK_DRIVER(name, ...) HOOK_HIP(name, __VA_ARGS__) HOOK_CU(name##_v2, __VA_ARGS__)
HOOK_DRIVER(MemcpyDtoH, DIRECTED(DeviceToHost))
HOOK_DRIVER(MemcpyDtoD, DIRECTED(DeviceToDevice))
HOOK_DRIVER(MemcpyHtoD, DIRECTED(HostToDevice))
HOOK_DRIVER(MemcpyDtoHAsync, DIRECTED_ASYNC(DeviceToHost))
HOOK_DRIVER(MemcpyDtoDAsync, DIRECTED_ASYNC(DeviceToDevice))
HOOK_DRIVER(MemcpyHtoDAsync, DIRECTED_ASYNC(HostToDevice))

HOOK(MemcpyPeer, (void *to, int toDevice, const void *from, int fromDevice, size_t bytes),
     AFTER((to, toDevice, from, fromDevice, bytes),
           ledger().copied(call, Copy::linear({to}, {from}, bytes, Direction::DeviceToDevice))))
HOOK(MemcpyPeerAsync, (void *to, int toDevice, const void *from, int fromDevice, size_t bytes, Stream stream),
     AFTER((to, toDevice, from, fromDevice, bytes, stream),
           ledger().copied(call, Copy::linear({to}, {from}, bytes, Direction::DeviceToDevice), stream)))

HOOK_STREAMS(Memcpy2D, _ptds,
             (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, Direction way),
             AFTER((to, toPitch, from, fromPitch, width, height, way),
                   ledger().copied(call, {{to, 0, toPitch}, {from, 0, fromPitch}, {width, height, 1}, way})))
HOOK_STREAMS(Memcpy2DAsync, _ptsz,
             (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, Direction way,
              Stream stream),
             AFTER((to, toPitch, from, fromPitch, width, height, way, stream),
                   ledger().copied(call, {{to, 0, toPitch}, {from, 0, fromPitch}, {width, height, 1}, way},
                                   call.stream(stream))))
HOOK_STREAMS(Memcpy3D, _ptds, (const Copy3D *parameters), AFTER((parameters), copied3D(call, *parameters)))
HOOK_STREAMS(Memcpy3DAsync, _ptsz, (const Copy3D *parameters, Stream stream),
             AFTER((parameters, stream), copied3D(call, *parameters, call.stream(stream))))
HOOK(Memcpy3DPeer, (const PeerCopy3D *parameters), AFTER((parameters), copied3D(call, withoutDevices(*parameters))))
HOOK(Memcpy3DPeerAsync, (const PeerCopy3D *parameters, Stream stream),
     AFTER((parameters, stream), copied3D(call, withoutDevices(*parameters), stream)))

HOOK_STREAMS(MemcpyToSymbol, _ptds, (const void *symbol, const void *from, size_t bytes, size_t offset, Direction way),
             AFTER((symbol, from, bytes, offset, way),
                   ledger().copied(call, Copy::linear({symbol, offset}, {from}, bytes, way))))
HOOK_STREAMS(MemcpyToSymbolAsync, _ptsz,
             (const void *symbol, const void *from, size_t bytes, size_t offset, Direction way, Stream stream),
             AFTER((symbol, from, bytes, offset, way, stream),
                   ledger().copied(call, Copy::linear({symbol, offset}, {from}, bytes, way), call.stream(stream))))
HOOK_STREAMS(MemcpyFromSymbol, _ptds, (void *to, const void *symbol, size_t bytes, size_t offset, Direction way),
             AFTER((to, symbol, bytes, offset, way),
                   ledger().copied(call, Copy::linear({to}, {symbol, offset}, bytes, way))))
HOOK_STREAMS(MemcpyFromSymbolAsync, _ptsz,
             (void *to, const void *symbol, size_t bytes, size_t offset, Direction way, Stream stream),
             AFTER((to, symbol, bytes, offset, way, stream),
                   ledger().copied(call, Copy::linear({to}, {symbol, offset}, bytes, way), call.stream(stream))))

HOOK_STREAMS(MemcpyFromArray, _ptds, (void *to, const void *array, size_t x, size_t y, size_t bytes, Direction way),
             AFTER((to, array, x, y, bytes, way), ledger().copied(call, fromArray(to, 0, array, x, y, {bytes, 1, 1}, way))))
HOOK_STREAMS(Memcpy2DFromArray, _ptds,
             (void *to, size_t pitch, const void *array, size_t x, size_t y, size_t width, size_t height, Direction way),
             AFTER((to, pitch, array, x, y, width, height, way),
                   ledger().copied(call, fromArray(to, pitch, array, x, y, {width, height, 1}, way))))
HOOK_STREAMS(Memcpy2DFromArrayAsync, _ptsz,
             (void *to, size_t pitch, const void *array, size_t x, size_t y, size_t width, size_t height, Direction way,
              Stream stream),
             AFTER((to, pitch, array, x, y, width, height, way, stream),
                   ledger().copied(call, fromArray(to, pitch, array, x, y, {width, height, 1}, way), call.stream(stream))))

#define HOOK_BLAS(name, ...) HOOK_AS(cublas##name, cuda, nullptr, __VA_ARGS__) HOOK_HIP(blas##name, __VA_ARGS__)
HOOK_BLAS(GetVector, (int count, int size, const void *from, int fromStep, void *to, int toStep),
          AFTER((count, size, from, fromStep, to, toStep),
                ledger().copied(call, fromMatrix(to, toStep, from, fromStep, 1, count, size))))
HOOK_BLAS(GetMatrix, (int rows, int columns, int size, const void *from, int fromStride, void *to, int toStride),
          AFTER((rows, columns, size, from, fromStride, to, toStride),
                ledger().copied(call, fromMatrix(to, toStride, from, fromStride, rows, columns, size))))
HOOK_BLAS(GetVectorAsync, (int count, int size, const void *from, int fromStep, void *to, int toStep, Stream stream),
          AFTER((count, size, from, fromStep, to, toStep, stream),
                ledger().copied(call, fromMatrix(to, toStep, from, fromStep, 1, count, size), call.stream(stream))))
HOOK_BLAS(GetMatrixAsync, (int rows, int columns, int size, const void *from, int fromStride, void *to, int toStride, Stream stream),
          AFTER((rows, columns, size, from, fromStride, to, toStride, stream),
                ledger().copied(call, fromMatrix(to, toStride, from, fromStride, rows, columns, size), call.stream(stream))))

// The other ways back from the device. Their arguments are all integers and pointers, and at most nine.
#define MISSED(name, vendor) \
  HOOK_AS(name, vendor, nullptr, (void *a, void *b, void *c, void *d, void *e, void *f, void *g, void *h, void *i), \
          AFTER((a, b, c, d, e, f, g, h, i), ledger().missed("what " #name " copies")))
// Both drivers' descriptions have the kind of the source's memory after two sizes, and 1 stands for the host's.
#define MISSED_UNLESS_UPLOAD(name, vendor) \
  HOOK_AS(name, vendor, nullptr, (const int *copy, Stream stream), \
          AFTER((copy, stream), if (copy[4] != 1) ledger().missed("what " #name " copies")))
MISSED(cudaMemcpyBatchAsync, cuda)
MISSED(cudaMemcpy3DBatchAsync, cuda)
MISSED(cudaMemcpyFromArrayAsync, cuda)
MISSED(cuMemcpy, cuda)
MISSED(cuMemcpyAsync, cuda)
MISSED(cuMemcpyAtoH_v2, cuda)
MISSED_UNLESS_UPLOAD(cuMemcpy2D_v2, cuda)
MISSED_UNLESS_UPLOAD(cuMemcpy2DAsync_v2, cuda)
MISSED_UNLESS_UPLOAD(cuMemcpy2DUnaligned_v2, cuda)
MISSED(cuMemcpy3D_v2, cuda)
MISSED(cuMemcpy3DAsync_v2, cuda)
MISSED(hipMemcpyBatchAsync, hip)
MISSED(hipMemcpy3DBatchAsync, hip)
MISSED(hipMemcpyAtoH, hip)
MISSED_UNLESS_UPLOAD(hipMemcpyParam2D, hip)
MISSED_UNLESS_UPLOAD(hipMemcpyParam2DAsync, hip)
MISSED_UNLESS_UPLOAD(hipDrvMemcpy2DUnaligned, hip)
MISSED(hipDrvMemcpy3D, hip)
MISSED(hipDrvMemcpy3DAsync, hip)
// clang-format on

} // namespace hipshift::run::tracer
