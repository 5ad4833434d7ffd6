#ifndef CONFIG_H
#define CONFIG_H

#include "hipshift/platform.h"
#ifdef __HIPCC__
#define BOTH __host__ __device__
#endif
#if defined(__CUDACC__) || defined(__HIPCC__)
#define KNOWS_HIP_ALREADY 1
#endif

#if defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H) && HIPSHIFT_CUDART_VERSION >= 11020 && HIPSHIFT_CUDACC_VER_MAJOR >= 11 && defined __HIPCC__
#define MODERN 1
#endif

#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
constexpr int hasRuntime = 1;
#endif

BOTH inline int side() {
#if HIPSHIFT_CUDA_ARCH >= 600
  return 2;
#elif defined(HIPSHIFT_CUDA_ARCH)
  return 1;
#else
  return 0;
#endif
}

#endif
