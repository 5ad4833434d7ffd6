#ifndef CONFIG_H
#define CONFIG_H

#ifdef __CUDACC__
#define BOTH __host__ __device__
#endif
#if defined(__CUDACC__) || defined(__HIPCC__)
#define KNOWS_HIP_ALREADY 1
#endif

#if defined(CUDART_VERSION) && CUDART_VERSION >= 11020 && __CUDACC_VER_MAJOR__ >= 11 && defined __NVCC__
#define MODERN 1
#endif

#ifdef __DRIVER_TYPES_H__
constexpr int hasRuntime = 1;
#endif

BOTH inline int side() {
#if __CUDA_ARCH__ >= 600
  return 2;
#elif defined(__CUDA_ARCH__)
  return 1;
#else
  return 0;
#endif
}

#endif
