#pragma once

#include "lib/emulator/api/common/api.h"

#include <cuda.h>

#include <bit>

// The driver API is a second spelling of the runtime's: the two share their handles and the numbers of their
// errors.
namespace hipshift::emulator {

inline CUresult fromRuntime(cudaError_t result) { return static_cast<CUresult>(result); }
inline void *pointerOf(CUdeviceptr address) { return std::bit_cast<void *>(address); }

/// As `api`, but an error does not become the runtime's last.
template <class Body> CUresult driver(Body body) {
  try {
    body();
    return CUDA_SUCCESS;
  } catch (const Refusal &refusal) {
    return fromRuntime(refusal.error);
  }
}

/// Passes on the error of a call of the runtime's.
inline void check(cudaError_t result) { require(result == cudaSuccess, result); }

} // namespace hipshift::emulator
