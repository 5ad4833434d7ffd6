#pragma once

#include <hip/hip_runtime_api.h>

#include <bit>
#include <map>

#define GPU(name) hip##name
#define GPU_INTERNAL(name) __hip##name

// How ROCm differs from CUDA in the functions that both have.
namespace hipshift::emulator::vendor {

using CachePreference = hipFuncCache_t;
using CooperativeSharedBytes = unsigned;
using Limit = hipLimit_t;
using NewCopyParameters = hipMemcpy3DParms;
using Properties = hipDeviceProp_t;

/// The version that this library stands in for, in the form of HIP_VERSION.
extern const int version;
inline constexpr bool isRocm = true;
inline bool isRocm6() { return version < 70000000; }

inline constexpr std::size_t pitchAlignment = 256;
inline constexpr int lowestPriority = 1;
inline constexpr int highestPriority = -1;
inline constexpr hipError_t noCodeForChip = hipErrorNoBinaryForGpu;
inline bool successClearsLastError() { return isRocm6(); }
/// Whether Free takes pinned memory, and FreeHost device memory.
inline constexpr bool freesAnyKind = true;
inline constexpr bool refusesEmptyManagedMemory = true;
inline constexpr bool callsInCallbacksHang = true;
/// Whether an asynchronous 2D or 3D copy pins a pageable source, and returns before it has read it.
inline bool readsPageableRowsLate() { return !isRocm6(); }
inline bool freesNullOnStream() { return !isRocm6(); }
inline hipError_t unknownStream() { return isRocm6() ? hipErrorContextIsDestroyed : hipErrorInvalidHandle; }

/// Whether pinned memory with these flags is coherent with the host while a kernel runs.
inline bool isFineGrained(unsigned flags) {
  return (flags & hipHostMallocNonCoherent) == 0 &&
         (flags == 0 || (flags & (hipHostMallocMapped | hipHostMallocCoherent | hipHostMallocNumaUser)) != 0);
}

inline bool areRegisterFlags(unsigned flags) {
  // ROCm 7 added a flag for uncached memory. The others are portable, mapped, I/O and coarse-grained.
  constexpr unsigned uncached = 0x80000000;
  return isRocm6() || (flags & ~(uncached | 0xF)) == 0;
}

inline bool areEventFlags(unsigned flags) {
  constexpr unsigned releases =
      hipEventReleaseToDevice | hipEventReleaseToSystem | hipEventDisableSystemFence;
  return (flags & ~(releases | hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess)) == 0 &&
         std::popcount(flags & releases) <= 1;
}

inline std::map<Limit, std::size_t> initialLimits() {
  return {{hipLimitStackSize, 1024}, {hipLimitMallocHeapSize, 8 << 20}};
}

/// The copy in terms of addresses and bytes. ROCm's arrays are not emulated, so it is that already.
inline hipMemcpy3DParms withoutArrays(const hipMemcpy3DParms &copy) { return copy; }
void checkDirection(hipMemcpyKind kind, bool toPageable, bool fromPageable);

} // namespace hipshift::emulator::vendor
