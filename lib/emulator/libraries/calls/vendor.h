#pragma once

// This folder and those that use it are compiled once for each vendor. GPU(Malloc) is the runtime's name,
// LIB(blasSgemm) a library's, and CONSTANT(BLAS_OP_N) a constant's.
#ifdef HIPSHIFT_EMULATE_CUDA
#include <cuComplex.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>
#include <library_types.h>

#define GPU(name) cuda##name
#define LIB(name) cu##name
#define CONSTANT(name) CU##name
#else
#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#define GPU(name) hip##name
#define LIB(name) hip##name
#define CONSTANT(name) HIP##name
#endif

namespace hipshift::emulator::libraries {

#ifdef HIPSHIFT_EMULATE_CUDA
inline constexpr bool isRocm = false;
using HalfBits = __half;
#else
inline constexpr bool isRocm = true;
using HalfBits = unsigned short;
#endif

using Stream = GPU(Stream_t);
using DataType = GPU(DataType);

inline bool isRocm7() {
  int version = 0;
  return isRocm && GPU(RuntimeGetVersion)(&version) == 0 && version >= 70000000;
}

} // namespace hipshift::emulator::libraries
