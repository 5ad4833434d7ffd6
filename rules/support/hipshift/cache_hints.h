/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's loads and stores with a cache hint, for every type. Programs rely on the hints that pass by the
 * first cache to see each other's writes, so on AMD those are relaxed atomic accesses of the same reach.
 */
#ifndef HIPSHIFT_CACHE_HINTS_H
#define HIPSHIFT_CACHE_HINTS_H

#include "intrinsics.h"

#ifdef __HIPCC__
namespace hipshift {

#ifdef __HIP_PLATFORM_NVIDIA__

#define HIPSHIFT_HINTED_LOAD(name, reach)                                                                    \
  template <class T> __device__ __forceinline__ T name(const T *address) { return __##name(address); }
#define HIPSHIFT_HINTED_STORE(name, reach)                                                                   \
  template <class T>                                                                                         \
  __device__ __forceinline__ void name(T *address, typename intrinsics::Exactly<T>::type value) {            \
    __##name(address, value);                                                                                \
  }

#else

namespace intrinsics {

enum class Reach { cached, streamed, device, system };

/* A value as the widest words that its alignment allows. */
template <class T> struct Words {
  using Word = typename intrinsics::Word<(alignof(T) < 8 ? alignof(T) : 8)>::type;
  static constexpr int count = sizeof(T) / sizeof(Word);
  Word word[count];
};

template <Reach reach, class T> __device__ __forceinline__ T load(const T *address) {
  if (reach == Reach::cached)
    return *address;
  constexpr int scope = reach == Reach::system ? __HIP_MEMORY_SCOPE_SYSTEM : __HIP_MEMORY_SCOPE_AGENT;
  const typename Words<T>::Word *from = reinterpret_cast<const typename Words<T>::Word *>(address);
  Words<T> value;
  for (int i = 0; i < Words<T>::count; ++i)
    value.word[i] = reach == Reach::streamed ? __builtin_nontemporal_load(from + i)
                                             : __hip_atomic_load(from + i, __ATOMIC_RELAXED, scope);
  return reinterpret<T>(value);
}

template <Reach reach, class T> __device__ __forceinline__ void store(T *address, const T &value) {
  if (reach == Reach::cached) {
    *address = value;
    return;
  }
  constexpr int scope = reach == Reach::system ? __HIP_MEMORY_SCOPE_SYSTEM : __HIP_MEMORY_SCOPE_AGENT;
  typename Words<T>::Word *to = reinterpret_cast<typename Words<T>::Word *>(address);
  const Words<T> words = reinterpret<Words<T>>(value);
  for (int i = 0; i < Words<T>::count; ++i)
    if (reach == Reach::streamed)
      __builtin_nontemporal_store(words.word[i], to + i);
    else
      __hip_atomic_store(to + i, words.word[i], __ATOMIC_RELAXED, scope);
}

} // namespace intrinsics

#define HIPSHIFT_HINTED_LOAD(name, reach)                                                                    \
  template <class T> __device__ __forceinline__ T name(const T *address) {                                   \
    return intrinsics::load<intrinsics::Reach::reach>(address);                                              \
  }
#define HIPSHIFT_HINTED_STORE(name, reach)                                                                   \
  template <class T>                                                                                         \
  __device__ __forceinline__ void name(T *address, typename intrinsics::Exactly<T>::type value) {            \
    intrinsics::store<intrinsics::Reach::reach>(address, value);                                             \
  }

#endif

HIPSHIFT_HINTED_LOAD(ldca, cached)
HIPSHIFT_HINTED_LOAD(ldcs, streamed)
HIPSHIFT_HINTED_LOAD(ldlu, streamed)
HIPSHIFT_HINTED_LOAD(ldcg, device)
HIPSHIFT_HINTED_LOAD(ldcv, system)
HIPSHIFT_HINTED_STORE(stwb, cached)
HIPSHIFT_HINTED_STORE(stcs, streamed)
HIPSHIFT_HINTED_STORE(stcg, device)
HIPSHIFT_HINTED_STORE(stwt, system)

#undef HIPSHIFT_HINTED_STORE
#undef HIPSHIFT_HINTED_LOAD

} // namespace hipshift
#endif

#endif
