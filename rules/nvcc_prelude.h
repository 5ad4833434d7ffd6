// Declares what nvcc provides and Clang's CUDA mode does not, so that such code parses. Ports never see it.
#pragma clang system_header

// In the place of __CUDA_ARCH_LIST__, whose definition would change the toolkit's headers.
#define HIPSHIFT_ARCH_LIST HIPSHIFT_DEVICE_CODE_ARCH

#define HIPSHIFT_HOST_EXTREMES(Result, First, Second)                                                        \
  __host__ Result min(First, Second);                                                                        \
  __host__ Result max(First, Second);
#define HIPSHIFT_HOST_MIXED_EXTREMES(Narrow, Wide)                                                           \
  HIPSHIFT_HOST_EXTREMES(Narrow, Narrow, Narrow)                                                             \
  HIPSHIFT_HOST_EXTREMES(Wide, Wide, Wide)                                                                   \
  HIPSHIFT_HOST_EXTREMES(Wide, Narrow, Wide)                                                                 \
  HIPSHIFT_HOST_EXTREMES(Wide, Wide, Narrow)

HIPSHIFT_HOST_MIXED_EXTREMES(int, unsigned)
HIPSHIFT_HOST_MIXED_EXTREMES(long, unsigned long)
HIPSHIFT_HOST_MIXED_EXTREMES(long long, unsigned long long)
HIPSHIFT_HOST_MIXED_EXTREMES(float, double)

#undef HIPSHIFT_HOST_MIXED_EXTREMES
#undef HIPSHIFT_HOST_EXTREMES

// Clang has only some of the cache hints, for some types.
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class Value> __device__ void __stcg(T *, Value);
template <class T, class Value> __device__ void __stcs(T *, Value);
template <class T, class Value> __device__ void __stwb(T *, Value);
template <class T, class Value> __device__ void __stwt(T *, Value);

// Built into nvcc since CUDA 12.8.
enum __hipshift_order {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum __hipshift_scope {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define HIPSHIFT_ATOMIC(Result, name) template <class T, class... Rest> __device__ Result name(T *, Rest...);
HIPSHIFT_ATOMIC(void, __nv_atomic_load)
HIPSHIFT_ATOMIC(T, __nv_atomic_load_n)
HIPSHIFT_ATOMIC(void, __nv_atomic_store)
HIPSHIFT_ATOMIC(void, __nv_atomic_store_n)
HIPSHIFT_ATOMIC(void, __nv_atomic_exchange)
HIPSHIFT_ATOMIC(T, __nv_atomic_exchange_n)
HIPSHIFT_ATOMIC(bool, __nv_atomic_compare_exchange)
HIPSHIFT_ATOMIC(bool, __nv_atomic_compare_exchange_n)
HIPSHIFT_ATOMIC(void, __nv_atomic_add)
HIPSHIFT_ATOMIC(void, __nv_atomic_sub)
HIPSHIFT_ATOMIC(void, __nv_atomic_and)
HIPSHIFT_ATOMIC(void, __nv_atomic_or)
HIPSHIFT_ATOMIC(void, __nv_atomic_xor)
HIPSHIFT_ATOMIC(void, __nv_atomic_min)
HIPSHIFT_ATOMIC(void, __nv_atomic_max)
HIPSHIFT_ATOMIC(T, __nv_atomic_fetch_add)
HIPSHIFT_ATOMIC(T, __nv_atomic_fetch_sub)
HIPSHIFT_ATOMIC(T, __nv_atomic_fetch_and)
HIPSHIFT_ATOMIC(T, __nv_atomic_fetch_or)
HIPSHIFT_ATOMIC(T, __nv_atomic_fetch_xor)
HIPSHIFT_ATOMIC(T, __nv_atomic_fetch_min)
HIPSHIFT_ATOMIC(T, __nv_atomic_fetch_max)
#undef HIPSHIFT_ATOMIC
__device__ void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);

// nvcc has these on the host too.
__host__ unsigned umin(unsigned, unsigned);
__host__ unsigned umax(unsigned, unsigned);
__host__ long long llmin(long long, long long);
__host__ long long llmax(long long, long long);
__host__ unsigned long long ullmin(unsigned long long, unsigned long long);
__host__ unsigned long long ullmax(unsigned long long, unsigned long long);
#define HIPSHIFT_HOST_DPX(Result, name) template <class... Operands> __host__ Result name(Operands...);
HIPSHIFT_HOST_DPX(unsigned, __viaddmax_s16x2)
HIPSHIFT_HOST_DPX(unsigned, __viaddmax_s16x2_relu)
HIPSHIFT_HOST_DPX(int, __viaddmax_s32)
HIPSHIFT_HOST_DPX(int, __viaddmax_s32_relu)
HIPSHIFT_HOST_DPX(unsigned, __viaddmax_u16x2)
HIPSHIFT_HOST_DPX(unsigned, __viaddmax_u32)
HIPSHIFT_HOST_DPX(unsigned, __viaddmin_s16x2)
HIPSHIFT_HOST_DPX(unsigned, __viaddmin_s16x2_relu)
HIPSHIFT_HOST_DPX(int, __viaddmin_s32)
HIPSHIFT_HOST_DPX(int, __viaddmin_s32_relu)
HIPSHIFT_HOST_DPX(unsigned, __viaddmin_u16x2)
HIPSHIFT_HOST_DPX(unsigned, __viaddmin_u32)
HIPSHIFT_HOST_DPX(unsigned, __vibmax_s16x2)
HIPSHIFT_HOST_DPX(int, __vibmax_s32)
HIPSHIFT_HOST_DPX(unsigned, __vibmax_u16x2)
HIPSHIFT_HOST_DPX(unsigned, __vibmax_u32)
HIPSHIFT_HOST_DPX(unsigned, __vibmin_s16x2)
HIPSHIFT_HOST_DPX(int, __vibmin_s32)
HIPSHIFT_HOST_DPX(unsigned, __vibmin_u16x2)
HIPSHIFT_HOST_DPX(unsigned, __vibmin_u32)
HIPSHIFT_HOST_DPX(unsigned, __vimax3_s16x2)
HIPSHIFT_HOST_DPX(unsigned, __vimax3_s16x2_relu)
HIPSHIFT_HOST_DPX(int, __vimax3_s32)
HIPSHIFT_HOST_DPX(int, __vimax3_s32_relu)
HIPSHIFT_HOST_DPX(unsigned, __vimax3_u16x2)
HIPSHIFT_HOST_DPX(unsigned, __vimax3_u32)
HIPSHIFT_HOST_DPX(unsigned, __vimax_s16x2_relu)
HIPSHIFT_HOST_DPX(int, __vimax_s32_relu)
HIPSHIFT_HOST_DPX(unsigned, __vimin3_s16x2)
HIPSHIFT_HOST_DPX(unsigned, __vimin3_s16x2_relu)
HIPSHIFT_HOST_DPX(int, __vimin3_s32)
HIPSHIFT_HOST_DPX(int, __vimin3_s32_relu)
HIPSHIFT_HOST_DPX(unsigned, __vimin3_u16x2)
HIPSHIFT_HOST_DPX(unsigned, __vimin3_u32)
HIPSHIFT_HOST_DPX(unsigned, __vimin_s16x2_relu)
HIPSHIFT_HOST_DPX(int, __vimin_s32_relu)
#undef HIPSHIFT_HOST_DPX

// In the place of __shared__, for a variable with a constructor.
#define __Shared__ __attribute__((annotate("shared")))

// In the place of a launch from device code.
struct __hipshift_device_launch {
  template <class... Arguments> __device__ void operator()(Arguments &&...) const;
};
__device__ __hipshift_device_launch __L(dim3, dim3, size_t = 0, cudaStream_t = 0);

#include "other_versions.h"
