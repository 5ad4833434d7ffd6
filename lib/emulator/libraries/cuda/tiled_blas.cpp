// cuBLASXt, whose matrices may lie anywhere, and whose calls return when they are done. Here the device reads
// them where they are, since the emulated one can.

#include "lib/emulator/libraries/blas/blas.h"

#include <cublasXt.h>

namespace hipshift::emulator::libraries {
namespace {

struct TiledHandle : Context {
  int tile = 1024;
  cublasHandle_t plain = nullptr;
};

void createTiled(cublasXtHandle_t *handle) { cublasCreate(&create<TiledHandle>(handle).plain); }

void destroyTiled(const Held<TiledHandle> &handle) {
  cublasDestroy(handle->plain);
  handle.destroy();
}

template <auto function> void runInPlace(const Held<TiledHandle> &handle, auto... arguments) {
  // So that a trace shows the call.
  submit(nullptr, {}, [](Index) {});
  requireSuccess(cudaDeviceSynchronize());
  runtime().noteHostResult();
  const AtOnce onThisThread;
  const cublasStatus_t status = function(handle->plain, arguments...);
  requireOrElse(status == CUBLAS_STATUS_SUCCESS, status);
}

} // namespace

// clang-format off
EXPORT(blasXtCreate, createTiled)
EXPORT(blasXtDestroy, destroyTiled)
EXPORT(blasXtDeviceSelect, ignoreSetting<TiledHandle>)
EXPORT(blasXtSetPinningMemMode, ignoreSetting<TiledHandle>)
EXPORT(blasXtSetBlockDim, [](const Held<TiledHandle> &handle, int tile) { require(tile > 0); handle->tile = tile; })
EXPORT(blasXtGetBlockDim, [](const Held<TiledHandle> &handle, int *tile) { give(tile, handle->tile); })
#define EXPORT_TILED(name, unused) EXPORT(blasXt##name, runInPlace<cublas##name##_64>)
FOR_ALL(EXPORT_TILED, , gemm, ) FOR_ALL(EXPORT_TILED, , symm, ) FOR_ALL(EXPORT_TILED, , syrk, ) FOR_ALL(EXPORT_TILED, , syr2k, )
FOR_ALL(EXPORT_TILED, , syrkx, ) FOR_ALL(EXPORT_TILED, , trsm, ) FOR_ALL(EXPORT_TILED, , trmm, )
FOR_COMPLEX(EXPORT_TILED, , hemm, ) FOR_COMPLEX(EXPORT_TILED, , herk, ) FOR_COMPLEX(EXPORT_TILED, , her2k, ) FOR_COMPLEX(EXPORT_TILED, , herkx, )
// clang-format on

} // namespace hipshift::emulator::libraries
