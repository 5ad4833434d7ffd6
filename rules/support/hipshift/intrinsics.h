/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What the headers that supply CUDA's device functions have in common.
 */
#ifndef HIPSHIFT_INTRINSICS_H
#define HIPSHIFT_INTRINSICS_H

#include <hip/hip_runtime.h>
#include <math.h>
#include <string.h>

#ifdef __HIPCC__
#define HIPSHIFT_INTRINSIC __host__ __device__ __forceinline__
#else
#define HIPSHIFT_INTRINSIC inline
#endif

/* CUDA's own function in NVIDIA device code, and the portable expression everywhere else. */
#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDA_ARCH__)
#define HIPSHIFT_NATIVE_OR(native, ...) native
#else
#define HIPSHIFT_NATIVE_OR(native, ...) __VA_ARGS__
#endif

/* Opens a block whose products and sums are each rounded, never fused. */
#ifdef __clang__
#define HIPSHIFT_NO_FUSING _Pragma("clang fp contract(off)")
#else
#define HIPSHIFT_NO_FUSING
#endif

namespace hipshift {
namespace intrinsics {

/* Keeps a parameter out of template deduction, so that its argument converts as for a plain function. */
template <class T> struct Exactly {
  using type = T;
};

template <class To, class From> HIPSHIFT_INTRINSIC To reinterpret(const From &from) {
  static_assert(sizeof(To) == sizeof(From), "the sizes must agree");
  To to;
#ifdef __clang__
  __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
#else
  memcpy(static_cast<void *>(&to), &from, sizeof to);
#endif
  return to;
}

/* The unsigned integer of a size. It may stand for an object of any type. */
template <int size> struct Word;
template <> struct Word<1> {
  typedef unsigned char type;
};
template <> struct Word<2> {
  typedef unsigned short __attribute__((may_alias)) type;
};
template <> struct Word<4> {
  typedef unsigned __attribute__((may_alias)) type;
};
template <> struct Word<8> {
  typedef unsigned long long __attribute__((may_alias)) type;
};

template <class T> HIPSHIFT_INTRINSIC typename Word<sizeof(T)>::type bits_of(const T &value) {
  return reinterpret<typename Word<sizeof(T)>::type>(value);
}

template <class T> HIPSHIFT_INTRINSIC T least(T a, T b) { return b < a ? b : a; }
template <class T> HIPSHIFT_INTRINSIC T greatest(T a, T b) { return a < b ? b : a; }

} // namespace intrinsics
} // namespace hipshift

#endif
