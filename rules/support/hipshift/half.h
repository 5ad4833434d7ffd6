/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What cuda_fp16.h has and hip_fp16.h lacks or computes differently.
 */
#ifndef HIPSHIFT_HALF_H
#define HIPSHIFT_HALF_H

#include "atomics.h"
#include "casts.h"
#include "narrow.h"

#include <hip/hip_fp16.h>

#define HIPSHIFT_ZERO_FP16 hipshift::narrow_from_bits<__half>(0x0000)
#define HIPSHIFT_NEG_ZERO_FP16 hipshift::narrow_from_bits<__half>(0x8000)
#define HIPSHIFT_MIN_DENORM_FP16 hipshift::narrow_from_bits<__half>(0x0001)
#define HIPSHIFT_ONE_FP16 hipshift::narrow_from_bits<__half>(0x3c00)
#define HIPSHIFT_MAX_NORMAL_FP16 hipshift::narrow_from_bits<__half>(0x7bff)
#define HIPSHIFT_INF_FP16 hipshift::narrow_from_bits<__half>(0x7c00)
#define HIPSHIFT_NAN_FP16 hipshift::narrow_from_bits<__half>(0x7fff)

#if defined(__HIP_DEVICE_COMPILE__) && (!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 530)
#define HIPSHIFT_HALF_UNIT_OR(instruction, ...) instruction
#else
#define HIPSHIFT_HALF_UNIT_OR(instruction, ...) __VA_ARGS__
#endif

namespace hipshift {
namespace intrinsics {

template <class To> struct Source<To, __half, IfInteger<To>> : Clamped<To, __half, To> {};

template <> struct Format<__half> {
  using is_format = void;
  static HIPSHIFT_INTRINSIC float widen(__half x) { return __half2float(x); }
  static HIPSHIFT_INTRINSIC __half nearest(float x) { return __float2half(x); }
  static HIPSHIFT_INTRINSIC __half fused(__half a, __half b, __half c) {
    return HIPSHIFT_HALF_UNIT_OR(__hfma(a, b, c), fused_in_double(a, b, c));
  }
};

template <> struct Format<__half2> {
  using is_format = void;
  static HIPSHIFT_INTRINSIC __half2 fused(__half2 a, __half2 b, __half2 c) {
    return HIPSHIFT_HALF_UNIT_OR(__hfma2(a, b, c),
                                 __half2(fused_in_double(a.x, b.x, c.x), fused_in_double(a.y, b.y, c.y)));
  }
};

} // namespace intrinsics

HIPSHIFT_NARROW_CONVERSIONS(half, __half)

} // namespace hipshift

#undef HIPSHIFT_HALF_UNIT_OR

#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
/* Templates, so that a plain overload from the program or from a later ROCm is preferred. */
template <int = 0> __device__ inline __half atomicAdd(__half *address, __half value) {
  return hipshift::intrinsics::update_atomically(address, [=](__half old) { return __hadd(old, value); });
}
template <int = 0> __device__ inline __half2 atomicAdd(__half2 *address, __half2 value) {
  return hipshift::intrinsics::update_atomically(address, [=](__half2 old) { return __hadd2(old, value); });
}
#endif

#endif
