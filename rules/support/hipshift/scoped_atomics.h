/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The atomic functions with an order and a scope that nvcc has built in since CUDA 12.8, for up to 8 bytes.
 */
#ifndef HIPSHIFT_SCOPED_ATOMICS_H
#define HIPSHIFT_SCOPED_ATOMICS_H

#include "intrinsics.h"

#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

#include <type_traits>

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD = __HIP_MEMORY_SCOPE_SINGLETHREAD,
  __NV_THREAD_SCOPE_BLOCK = __HIP_MEMORY_SCOPE_WORKGROUP,
  __NV_THREAD_SCOPE_CLUSTER = __HIP_MEMORY_SCOPE_AGENT,
  __NV_THREAD_SCOPE_DEVICE = __HIP_MEMORY_SCOPE_AGENT,
  __NV_THREAD_SCOPE_SYSTEM = __HIP_MEMORY_SCOPE_SYSTEM
};

namespace hipshift {
namespace intrinsics {

/* As a parameter's type, this leaves the choice of T to the address. */
template <class T> using Plain = typename std::remove_cv<T>::type;

template <class T> __device__ inline typename Word<sizeof(T)>::type *word_at(T *address) {
  return reinterpret_cast<typename Word<sizeof(T)>::type *>(const_cast<Plain<T> *>(address));
}

} // namespace intrinsics
} // namespace hipshift

/* Orders and scopes must become constants, or the compiler emits a branch for each. */
#define HIPSHIFT_ATOMIC                                                                                      \
  template <class T, class Value = hipshift::intrinsics::Plain<T>> __device__ __forceinline__
#define HIPSHIFT_OPERAND hipshift::intrinsics::Plain<T>
#define HIPSHIFT_ORDER int order, int scope = __NV_THREAD_SCOPE_SYSTEM

HIPSHIFT_ATOMIC Value __nv_atomic_load_n(T *address, HIPSHIFT_ORDER) {
  using namespace hipshift::intrinsics;
  return reinterpret<Value>(__hip_atomic_load(word_at(address), order, scope));
}
HIPSHIFT_ATOMIC void __nv_atomic_store_n(T *address, HIPSHIFT_OPERAND value, HIPSHIFT_ORDER) {
  using namespace hipshift::intrinsics;
  __hip_atomic_store(word_at(address), bits_of(value), order, scope);
}
HIPSHIFT_ATOMIC Value __nv_atomic_exchange_n(T *address, HIPSHIFT_OPERAND value, HIPSHIFT_ORDER) {
  using namespace hipshift::intrinsics;
  return reinterpret<Value>(__hip_atomic_exchange(word_at(address), bits_of(value), order, scope));
}
/* CUDA's is never weak. */
HIPSHIFT_ATOMIC bool __nv_atomic_compare_exchange_n(T *address, HIPSHIFT_OPERAND *expected,
                                                    HIPSHIFT_OPERAND value, bool, int on_success,
                                                    HIPSHIFT_ORDER) {
  using namespace hipshift::intrinsics;
  return __hip_atomic_compare_exchange_strong(word_at(address), word_at(expected), bits_of(value), on_success,
                                              order, scope);
}

HIPSHIFT_ATOMIC void __nv_atomic_load(T *address, HIPSHIFT_OPERAND *old, HIPSHIFT_ORDER) {
  *old = __nv_atomic_load_n(address, order, scope);
}
HIPSHIFT_ATOMIC void __nv_atomic_store(T *address, const HIPSHIFT_OPERAND *value, HIPSHIFT_ORDER) {
  __nv_atomic_store_n(address, *value, order, scope);
}
HIPSHIFT_ATOMIC void __nv_atomic_exchange(T *address, const HIPSHIFT_OPERAND *value, HIPSHIFT_OPERAND *old,
                                          HIPSHIFT_ORDER) {
  *old = __nv_atomic_exchange_n(address, *value, order, scope);
}
HIPSHIFT_ATOMIC bool __nv_atomic_compare_exchange(T *address, HIPSHIFT_OPERAND *expected,
                                                  const HIPSHIFT_OPERAND *value, bool weak, int on_success,
                                                  HIPSHIFT_ORDER) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, weak, on_success, order, scope);
}

#define HIPSHIFT_UPDATE(fetching, plain, builtin)                                                            \
  HIPSHIFT_ATOMIC Value fetching(T *address, HIPSHIFT_OPERAND value, HIPSHIFT_ORDER) {                       \
    return builtin(address, value, order, scope);                                                            \
  }                                                                                                          \
  HIPSHIFT_ATOMIC void plain(T *address, HIPSHIFT_OPERAND value, HIPSHIFT_ORDER) {                           \
    fetching(address, value, order, scope);                                                                  \
  }
HIPSHIFT_UPDATE(__nv_atomic_fetch_add, __nv_atomic_add, __hip_atomic_fetch_add)
HIPSHIFT_UPDATE(__nv_atomic_fetch_sub, __nv_atomic_sub, __hip_atomic_fetch_sub)
HIPSHIFT_UPDATE(__nv_atomic_fetch_and, __nv_atomic_and, __hip_atomic_fetch_and)
HIPSHIFT_UPDATE(__nv_atomic_fetch_or, __nv_atomic_or, __hip_atomic_fetch_or)
HIPSHIFT_UPDATE(__nv_atomic_fetch_xor, __nv_atomic_xor, __hip_atomic_fetch_xor)
HIPSHIFT_UPDATE(__nv_atomic_fetch_min, __nv_atomic_min, __hip_atomic_fetch_min)
HIPSHIFT_UPDATE(__nv_atomic_fetch_max, __nv_atomic_max, __hip_atomic_fetch_max)

/* The widest fence serves for every order and scope. */
__device__ inline void __nv_atomic_thread_fence(int order, int = __NV_THREAD_SCOPE_SYSTEM) {
  if (order != __NV_ATOMIC_RELAXED)
    __threadfence_system();
}

#undef HIPSHIFT_UPDATE
#undef HIPSHIFT_ORDER
#undef HIPSHIFT_OPERAND
#undef HIPSHIFT_ATOMIC

#endif

#endif
