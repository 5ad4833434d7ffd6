#pragma once

#define CUDA_ENABLE_DEPRECATED
#include <cuda_runtime_api.h>

#include <array>
#include <map>

#define GPU(name) cuda##name
#define GPU_INTERNAL(name) __cuda##name

/// The name of a function in the form that CUDA 13 made the only one.
#if CUDART_VERSION < 13000
#define AS_IN_CUDA_13(name) name##_v2
#else
#define AS_IN_CUDA_13(name) name
#endif

// How CUDA differs from ROCm in the functions that both have.
namespace hipshift::emulator::vendor {

using CachePreference = cudaFuncCache;
using CooperativeSharedBytes = std::size_t;
using Limit = cudaLimit;
using NewCopyParameters = const cudaMemcpy3DParms;
using Properties = cudaDeviceProp;

inline constexpr int version = CUDART_VERSION;
inline constexpr bool isRocm = false;
inline constexpr std::size_t pitchAlignment = 512;
inline constexpr std::size_t textureAlignment = 512;
inline constexpr std::size_t texturePitchAlignment = 32;
inline constexpr std::array<unsigned, 3> largestBlock = {1024, 1024, 64};
inline constexpr std::array<unsigned, 3> largestGrid = {0x7FFFFFFF, 65535, 65535};
inline constexpr int lowestPriority = 0;
inline constexpr int highestPriority = -5;
inline constexpr cudaError_t noCodeForChip = cudaErrorNoKernelImageForDevice;
inline bool successClearsLastError() { return false; }
/// Whether Free takes pinned memory, and FreeHost device memory.
inline constexpr bool freesAnyKind = false;
inline constexpr bool refusesEmptyManagedMemory = false;
inline constexpr bool callsInCallbacksHang = false;
inline bool readsPageableRowsLate() { return false; }
inline bool freesNullOnStream() { return true; }
inline cudaError_t unknownStream() { return cudaErrorInvalidResourceHandle; }
inline bool isFineGrained(unsigned) { return false; }
inline bool areRegisterFlags(unsigned) { return true; }

inline bool areEventFlags(unsigned flags) {
  return (flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)) == 0;
}

inline std::map<Limit, std::size_t> initialLimits() {
  return {{cudaLimitStackSize, 1024},
          {cudaLimitMallocHeapSize, 8 << 20},
          {cudaLimitPrintfFifoSize, 1 << 20},
          {cudaLimitMaxL2FetchGranularity, 64},
          {cudaLimitPersistingL2CacheSize, 0}};
}

/// The copy in terms of addresses and bytes.
cudaMemcpy3DParms withoutArrays(const cudaMemcpy3DParms &copy);
void checkDirection(cudaMemcpyKind kind, bool toPageable, bool fromPageable);

} // namespace hipshift::emulator::vendor
