/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * What cuda_bf16.h has and hip_bf16.h lacks or computes differently.
 */
#ifndef HIPSHIFT_BFLOAT16_H
#define HIPSHIFT_BFLOAT16_H

#include "half.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda_bf16.h>
/* Older HIP headers for NVIDIA do not have HIP's names for these types. */
typedef __nv_bfloat16 __hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;
typedef __nv_bfloat16_raw __hip_bfloat16_raw;
typedef __nv_bfloat162_raw __hip_bfloat162_raw;
#elif !defined(__HIPCC__) && !defined(HIP_INCLUDE_HIP_AMD_DETAIL_WARP_FUNCTIONS_H)
/* ROCm 6.4's header includes the warp functions, which only a HIP compiler accepts. */
#define HIP_INCLUDE_HIP_AMD_DETAIL_WARP_FUNCTIONS_H
#include <hip/hip_bf16.h>
#else
#include <hip/hip_bf16.h>
#endif

#define HIPSHIFT_ZERO_BF16 hipshift::narrow_from_bits<__hip_bfloat16>(0x0000)
#define HIPSHIFT_NEG_ZERO_BF16 hipshift::narrow_from_bits<__hip_bfloat16>(0x8000)
#define HIPSHIFT_MIN_DENORM_BF16 hipshift::narrow_from_bits<__hip_bfloat16>(0x0001)
#define HIPSHIFT_ONE_BF16 hipshift::narrow_from_bits<__hip_bfloat16>(0x3f80)
#define HIPSHIFT_MAX_NORMAL_BF16 hipshift::narrow_from_bits<__hip_bfloat16>(0x7f7f)
#define HIPSHIFT_INF_BF16 hipshift::narrow_from_bits<__hip_bfloat16>(0x7f80)
#define HIPSHIFT_NAN_BF16 hipshift::narrow_from_bits<__hip_bfloat16>(0x7fff)

namespace hipshift {
namespace intrinsics {

template <> struct Format<__hip_bfloat16> {
  using is_format = void;
  static HIPSHIFT_INTRINSIC float widen(__hip_bfloat16 x) { return __bfloat162float(x); }
  static HIPSHIFT_INTRINSIC __hip_bfloat16 nearest(float x) { return __float2bfloat16(x); }
  static HIPSHIFT_INTRINSIC __hip_bfloat16 fused(__hip_bfloat16 a, __hip_bfloat16 b, __hip_bfloat16 c) {
    // Rounding through float, as HIP does, goes wrong only where the float lies midway between two results.
    const float once = ::fmaf(widen(a), widen(b), widen(c));
    return (bits_of(once) & 0xffff) == 0x8000 ? fused_in_double(a, b, c) : nearest(once);
  }
};

template <> struct Format<__hip_bfloat162> {
  using is_format = void;
  static HIPSHIFT_INTRINSIC __hip_bfloat162 fused(__hip_bfloat162 a, __hip_bfloat162 b, __hip_bfloat162 c) {
    using Single = Format<__hip_bfloat16>;
    return __hip_bfloat162(Single::fused(a.x, b.x, c.x), Single::fused(a.y, b.y, c.y));
  }
};

} // namespace intrinsics

HIPSHIFT_NARROW_CONVERSIONS(bfloat16, __hip_bfloat16)

HIPSHIFT_INTRINSIC __hip_bfloat162 make_bfloat162(__hip_bfloat16 low, __hip_bfloat16 high) {
  return __hip_bfloat162(low, high);
}
HIPSHIFT_INTRINSIC __hip_bfloat162 floats2bfloat162_rn(float low, float high) {
  return HIPSHIFT_NATIVE_OR(__floats2bfloat162_rn(low, high),
                            __hip_bfloat162(__float2bfloat16(low), __float2bfloat16(high)));
}
HIPSHIFT_INTRINSIC __hip_bfloat162 float2bfloat162_rn(float both) { return floats2bfloat162_rn(both, both); }

namespace intrinsics {

#define HIPSHIFT_SOURCE(To, From, Between, convert)                                                          \
  template <> struct Source<To, From> {                                                                      \
    static HIPSHIFT_INTRINSIC Between of(From x) { return convert(x); }                                      \
  };
HIPSHIFT_SOURCE(__half, __hip_bfloat16, float, intrinsics::widen)
HIPSHIFT_SOURCE(__hip_bfloat16, __half, float, intrinsics::widen)
HIPSHIFT_SOURCE(__hip_bfloat16, double, __hip_bfloat16, hipshift::double2bfloat16)
HIPSHIFT_SOURCE(__hip_bfloat16, int, __hip_bfloat16, hipshift::int2bfloat16_rn)
HIPSHIFT_SOURCE(__hip_bfloat16, unsigned, __hip_bfloat16, hipshift::uint2bfloat16_rn)
HIPSHIFT_SOURCE(__hip_bfloat16, long, __hip_bfloat16, hipshift::ll2bfloat16_rn)
HIPSHIFT_SOURCE(__hip_bfloat16, long long, __hip_bfloat16, hipshift::ll2bfloat16_rn)
HIPSHIFT_SOURCE(__hip_bfloat16, unsigned long, __hip_bfloat16, hipshift::ull2bfloat16_rn)
HIPSHIFT_SOURCE(__hip_bfloat16, unsigned long long, __hip_bfloat16, hipshift::ull2bfloat16_rn)
#undef HIPSHIFT_SOURCE
template <class To> struct Source<To, __hip_bfloat16, IfInteger<To>> : Clamped<To, __hip_bfloat16, To> {};

} // namespace intrinsics

} // namespace hipshift

#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
/* Templates, so that a plain overload from the program or from a later ROCm is preferred. */
template <int = 0> __device__ inline __hip_bfloat16 atomicAdd(__hip_bfloat16 *address, __hip_bfloat16 value) {
  return hipshift::intrinsics::update_atomically(address,
                                                 [=](__hip_bfloat16 old) { return __hadd(old, value); });
}
template <int = 0>
__device__ inline __hip_bfloat162 atomicAdd(__hip_bfloat162 *address, __hip_bfloat162 value) {
  return hipshift::intrinsics::update_atomically(address,
                                                 [=](__hip_bfloat162 old) { return __hadd2(old, value); });
}
template <int = 0> __device__ inline __hip_bfloat16 __ldg(const __hip_bfloat16 *address) { return *address; }
template <int = 0> __device__ inline __hip_bfloat162 __ldg(const __hip_bfloat162 *address) {
  return *address;
}
#endif

#endif
