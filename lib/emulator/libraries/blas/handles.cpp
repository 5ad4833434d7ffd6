// Handles and their settings, copies, and the names of statuses.

#include "lib/emulator/libraries/blas/blas.h"

namespace hipshift::emulator::libraries {
namespace {

void setMathMode(Blas handle, LIB(blasMath_t) mode) {
#ifndef HIPSHIFT_EMULATE_CUDA
  require(mode == HIPBLAS_DEFAULT_MATH || mode == HIPBLAS_XF32_XDL_MATH, Why::NotSupported);
#endif
  handle->mathMode = mode;
}
void getMathMode(Blas handle, LIB(blasMath_t) * mode) { give(mode, handle->mathMode); }
void setAtomicsMode(Blas handle, LIB(blasAtomicsMode_t) mode) { handle->atomicsMode = mode; }
void getAtomicsMode(Blas handle, LIB(blasAtomicsMode_t) * mode) { give(mode, handle->atomicsMode); }

template <bool isUpload>
void copyMatrix(Index rows, Index columns, Index bytes, const void *from, Index fromStep, void *to,
                Index toStep, std::optional<Stream> stream = {}) {
  require(rows >= 0 && columns >= 0 && bytes > 0 && fromStep > 0 && toStep > 0);
  if (rows == 0 || columns == 0)
    return;
  requireOnRocm(rows <= fromStep && rows <= toStep);
  const auto kind = isUpload ? GPU(MemcpyHostToDevice) : GPU(MemcpyDeviceToHost);
  // One row of bytes where it can be, which is how a trace would hold a plain copy.
  const bool isWhole = rows == fromStep && rows == toStep;
  const Index width = (isWhole ? rows * columns : rows) * bytes;
  const auto copy = [&](auto function, auto... more) {
    return function(to, isWhole ? width : toStep * bytes, from, isWhole ? width : fromStep * bytes, width,
                    isWhole ? 1 : columns, kind, more...);
  };
  requireOrElse((stream ? copy(GPU(Memcpy2DAsync), *stream) : copy(GPU(Memcpy2D))) == GPU(Success),
                CONSTANT(BLAS_STATUS_MAPPING_ERROR));
}

template <bool isUpload>
void copyVector(Index length, Index bytes, const void *from, Index fromStep, void *to, Index toStep,
                std::optional<Stream> stream = {}) {
  copyMatrix<isUpload>(1, length, bytes, from, fromStep, to, toStep, stream);
}

struct StatusWords {
  LIB(blasStatus_t) status;
  const char *name;
  /// What cuBLAS was seen to print.
  const char *text;
};

StatusWords wordsFor(LIB(blasStatus_t) status) {
#define QUOTED(name) #name
#define SPELLED(name) QUOTED(name)
#define WORDS(name, text)                                                                                    \
  StatusWords { CONSTANT(BLAS_STATUS_##name), SPELLED(CONSTANT(BLAS_STATUS_##name)), text }
  for (const StatusWords &words : {
           WORDS(SUCCESS, "success"),
           WORDS(NOT_INITIALIZED, "the library was not initialized"),
           WORDS(ALLOC_FAILED, "the resource allocation failed"),
           WORDS(INVALID_VALUE, "an unsupported value or parameter was passed to the function"),
           WORDS(ARCH_MISMATCH, "the function requires an architectural feature absent from the device"),
           WORDS(MAPPING_ERROR, "an access to GPU memory space failed"),
           WORDS(EXECUTION_FAILED, "the function failed to launch on the GPU"),
           WORDS(INTERNAL_ERROR, "an internal operation failed"),
           WORDS(NOT_SUPPORTED, "the requested functionality is not supported"),
#ifndef HIPSHIFT_EMULATE_CUDA
           WORDS(INVALID_ENUM, ""),
#endif
       })
    if (words.status == status)
      return words;
  return {status, "<unknown>", "<unknown>"};
}

} // namespace

// clang-format off
EXPORT(blasCreate, create<BlasHandle>)
EXPORT(blasDestroy, destroy<BlasHandle>)
EXPORT(blasSetStream, setStream<BlasHandle>)
EXPORT(blasGetStream, getStream<BlasHandle>)
EXPORT(blasSetPointerMode, setPointerMode<BlasHandle>)
EXPORT(blasGetPointerMode, getPointerMode<BlasHandle>)
EXPORT(blasSetMathMode, setMathMode)
EXPORT(blasGetMathMode, getMathMode)
EXPORT(blasSetAtomicsMode, setAtomicsMode)
EXPORT(blasGetAtomicsMode, getAtomicsMode)
EXPORT(blasSetWorkspace, ignoreSetting<BlasHandle>)
EXPORT(blasSetVector, copyVector<true>)
EXPORT(blasGetVector, copyVector<false>)
EXPORT(blasSetMatrix, copyMatrix<true>)
EXPORT(blasGetMatrix, copyMatrix<false>)
EXPORT(blasSetVectorAsync, copyVector<true>)
EXPORT(blasGetVectorAsync, copyVector<false>)
EXPORT(blasSetMatrixAsync, copyMatrix<true>)
EXPORT(blasGetMatrixAsync, copyMatrix<false>)

#ifdef HIPSHIFT_EMULATE_CUDA
EXPORT(blasSetSmCountTarget, ignoreSetting<BlasHandle>)
EXPORT(blasGetVersion, [](auto, int *version) { give(version, CUBLAS_VERSION); })
EXPORT(blasGetProperty, [](libraryPropertyType part, int *value) {
  give(value, part == MAJOR_VERSION ? CUBLAS_VER_MAJOR : part == MINOR_VERSION ? CUBLAS_VER_MINOR : CUBLAS_VER_PATCH);
})
extern "C" const char *cublasGetStatusName(cublasStatus_t status) { return wordsFor(status).name; }
extern "C" const char *cublasGetStatusString(cublasStatus_t status) { return wordsFor(status).text; }
#else
extern "C" const char *hipblasStatusToString(hipblasStatus_t status) { return wordsFor(status).name; }
#endif
// clang-format on

} // namespace hipshift::emulator::libraries
