/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * PTX's loads, stores and atomics.
 */
#ifndef HIPSHIFT_PTX_MEMORY_H
#define HIPSHIFT_PTX_MEMORY_H

#include "ptx_floats.h"

namespace hipshift {
namespace ptx {

template <class T> HIPSHIFT_PTX char *generic(const T &base, int64_t offset = 0) {
  return (char *)uint64_t(base) + offset;
}
template <class T> HIPSHIFT_PTX char *generic(T *base, int64_t offset = 0) { return (char *)base + offset; }
/* An address in shared memory is a 32-bit offset. NVIDIA's GPUs also take a generic pointer there. */
template <class T> HIPSHIFT_PTX char *in_shared(const T &base, int32_t offset = 0) {
  const uint64_t address = uint64_t(base);
  if (sizeof(T) > 4 && address >> 32 != 0)
    return generic(address, offset);
  return (char *)(__attribute__((address_space(3))) char *)uintptr_t(uint32_t(address) + offset);
}
HIPSHIFT_PTX uint64_t shared_offset(uint64_t pointer) {
  return uint32_t(uintptr_t((__attribute__((address_space(3))) char *)(char *)pointer));
}
HIPSHIFT_PTX bool is_shared(uint64_t pointer) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)pointer);
}

/* Assembly may read and write an object as any type. */
template <class T> struct __attribute__((may_alias)) cell {
  T value;
};
template <class T> HIPSHIFT_PTX T ld(char *address) { return ((cell<T> *)address)->value; }
template <class T> HIPSHIFT_PTX void st(char *address, T value) { ((cell<T> *)address)->value = value; }
template <class T> HIPSHIFT_PTX T ld_volatile(char *address) { return ((volatile cell<T> *)address)->value; }
template <class T> HIPSHIFT_PTX void st_volatile(char *address, T value) {
  ((volatile cell<T> *)address)->value = value;
}
HIPSHIFT_PTX void prefetch(char *) {}
/* Copies at once, which leaves nothing to wait for. Bytes after the first `present` are zero. */
HIPSHIFT_PTX void cp_async(char *to, char *from, uint32_t size, uint32_t present = ~0u) {
  if (present >= size)
    __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size);
  else
    for (uint32_t at = 0; at < size; ++at)
      to[at] = at < present ? from[at] : 0;
}
HIPSHIFT_PTX void cp_async_done() {}

constexpr int relaxed = __ATOMIC_RELAXED, acquire = __ATOMIC_ACQUIRE, release = __ATOMIC_RELEASE,
              acq_rel = __ATOMIC_ACQ_REL;
constexpr int cta = __HIP_MEMORY_SCOPE_WORKGROUP, gpu = __HIP_MEMORY_SCOPE_AGENT,
              sys = __HIP_MEMORY_SCOPE_SYSTEM;

#define HIPSHIFT_PTX_ATOMIC template <class T, int Order, int Scope> HIPSHIFT_PTX
HIPSHIFT_PTX_ATOMIC T ld_atomic(char *address) {
  return as<T>(__hip_atomic_load((bits<T> *)address, Order, Scope));
}
HIPSHIFT_PTX_ATOMIC void st_atomic(char *address, T a) {
  __hip_atomic_store((bits<T> *)address, as<bits<T>>(a), Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_add(char *address, T a) {
  return __hip_atomic_fetch_add((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_min(char *address, T a) {
  return __hip_atomic_fetch_min((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_max(char *address, T a) {
  return __hip_atomic_fetch_max((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_and(char *address, T a) {
  return __hip_atomic_fetch_and((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_or(char *address, T a) {
  return __hip_atomic_fetch_or((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_xor(char *address, T a) {
  return __hip_atomic_fetch_xor((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_exch(char *address, T a) {
  return __hip_atomic_exchange((T *)address, a, Order, Scope);
}
HIPSHIFT_PTX_ATOMIC T atom_cas(char *address, T expected, T a) {
  __hip_atomic_compare_exchange_strong((T *)address, &expected, a, Order,
                                       Order == acquire || Order == acq_rel ? acquire : relaxed, Scope);
  return expected;
}
template <class T, int Order, int Scope, class Next> HIPSHIFT_PTX T atom_update(char *address, Next next) {
  T old = ld_atomic<T, relaxed, Scope>(address);
  while (!__hip_atomic_compare_exchange_weak((T *)address, &old, next(old), Order, relaxed, Scope)) {
  }
  return old;
}
HIPSHIFT_PTX_ATOMIC T atom_inc(char *address, T last) {
  return atom_update<T, Order, Scope>(address, [last](T old) { return old >= last ? 0 : old + 1; });
}
HIPSHIFT_PTX_ATOMIC T atom_dec(char *address, T last) {
  return atom_update<T, Order, Scope>(address,
                                      [last](T old) { return old == 0 || old > last ? last : old - 1; });
}
#undef HIPSHIFT_PTX_ATOMIC

} // namespace ptx
} // namespace hipshift

#endif
