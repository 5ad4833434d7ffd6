/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's version and architecture macros for code that was ported to HIP. On NVIDIA they are the real ones.
 * On AMD they give one declared level, so that guarded code takes the path that it takes on NVIDIA.
 */
#ifndef HIPSHIFT_PLATFORM_H
#define HIPSHIFT_PLATFORM_H

/* The declared level. Define either macro on the command line to choose another. */
#ifndef HIPSHIFT_CUDA_LEVEL
#define HIPSHIFT_CUDA_LEVEL 12090
#endif
#ifndef HIPSHIFT_COMPUTE_CAPABILITY
#define HIPSHIFT_COMPUTE_CAPABILITY 70
#endif
/* What device code is compiled for, which may be less than the device has. */
#ifndef HIPSHIFT_CODE_LEVEL
#define HIPSHIFT_CODE_LEVEL HIPSHIFT_COMPUTE_CAPABILITY
#endif

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__NVCC__)

#define HIPSHIFT_CUDART_VERSION CUDART_VERSION
#define HIPSHIFT_CUDA_VERSION CUDA_VERSION
#ifdef __CUDACC__
#define HIPSHIFT_CUDACC_VER_MAJOR __CUDACC_VER_MAJOR__
#define HIPSHIFT_CUDACC_VER_MINOR __CUDACC_VER_MINOR__
#define HIPSHIFT_CUDACC_VER_BUILD __CUDACC_VER_BUILD__
#endif
#ifdef __CUDA_ARCH__
#define HIPSHIFT_CUDA_ARCH __CUDA_ARCH__
#define HIPSHIFT_DEVICE_CODE_ARCH __CUDA_ARCH__
#endif
#ifdef __CUDA_ARCH_LIST__
#define HIPSHIFT_CUDA_ARCH_LIST __CUDA_ARCH_LIST__
#endif

#else

#define HIPSHIFT_CUDART_VERSION HIPSHIFT_CUDA_LEVEL
#define HIPSHIFT_CUDA_VERSION HIPSHIFT_CUDA_LEVEL
#ifdef __HIP__
#define HIPSHIFT_CUDACC_VER_MAJOR (HIPSHIFT_CUDA_LEVEL / 1000)
#define HIPSHIFT_CUDACC_VER_MINOR (HIPSHIFT_CUDA_LEVEL % 1000 / 10)
#define HIPSHIFT_CUDACC_VER_BUILD 0
#define HIPSHIFT_TIMES_TEN(number) HIPSHIFT_APPEND_ZERO(number)
#define HIPSHIFT_APPEND_ZERO(number) number##0
#define HIPSHIFT_CUDA_ARCH_LIST HIPSHIFT_TIMES_TEN(HIPSHIFT_CODE_LEVEL)
/* For a test around device functions, which Clang must see on the host's side too. */
#define HIPSHIFT_DEVICE_CODE_ARCH HIPSHIFT_CUDA_ARCH_LIST
#endif
#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_CUDA_ARCH (HIPSHIFT_CODE_LEVEL * 10)
#endif

#endif

/* Calling conventions, which are empty on Linux. */
#define HIPSHIFT_CALLING_CONVENTION

#endif
