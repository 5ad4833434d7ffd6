/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * CUDA's 8-bit floats, with their own names and bytes on every GPU.
 */
#ifndef HIPSHIFT_FP8_H
#define HIPSHIFT_FP8_H

#include "bfloat16.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda_fp8.h>
#else

#include "byte_floats.h"

#include <type_traits>

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace hipshift {
namespace fp8 {

/* A number that rounds as the given one does. */
HIPSHIFT_INTRINSIC double exact(double x) { return x; }
HIPSHIFT_INTRINSIC float exact(float x) { return x; }
HIPSHIFT_INTRINSIC float exact(__half x) { return __half2float(x); }
HIPSHIFT_INTRINSIC float exact(__hip_bfloat16 x) { return __bfloat162float(x); }
HIPSHIFT_INTRINSIC float exact(__half_raw x) { return exact(__half(x)); }
HIPSHIFT_INTRINSIC float exact(__hip_bfloat16_raw x) { return exact(__hip_bfloat16(x)); }
template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
HIPSHIFT_INTRINSIC float exact(T x) {
  return static_cast<float>(x);
}

template <class T>
HIPSHIFT_INTRINSIC __nv_fp8_storage_t encode(T x, __nv_saturation_t saturation,
                                             __nv_fp8_interpretation_t format) {
  return format == __NV_E4M3 ? byte_float<3>::encode(exact(x), saturation == __NV_SATFINITE)
                             : byte_float<2>::encode(exact(x), saturation == __NV_SATFINITE);
}
template <class Pair>
HIPSHIFT_INTRINSIC __nv_fp8x2_storage_t encode_pair(Pair pair, __nv_saturation_t saturation,
                                                    __nv_fp8_interpretation_t format) {
  return encode(pair.x, saturation, format) | encode(pair.y, saturation, format) << 8;
}
HIPSHIFT_INTRINSIC float decode(unsigned byte, __nv_fp8_interpretation_t format) {
  return format == __NV_E4M3 ? byte_float<3>::decode(byte) : byte_float<2>::decode(byte);
}
HIPSHIFT_INTRINSIC __half decode_to_half(unsigned byte, __nv_fp8_interpretation_t format) {
  const float value = decode(byte, format);
  return value == value ? __float2half(value) : narrow_from_bits<__half>(0x7fff);
}
HIPSHIFT_INTRINSIC float2 widened(__half2 pair) { return make_float2(__low2float(pair), __high2float(pair)); }
HIPSHIFT_INTRINSIC float2 widened(__hip_bfloat162 pair) { return make_float2(exact(pair.x), exact(pair.y)); }

template <__nv_fp8_interpretation_t Format> struct one {
  __nv_fp8_storage_t __x;

  one() = default;
  template <class T, class = typename std::enable_if<std::is_arithmetic<T>::value>::type>
  explicit HIPSHIFT_INTRINSIC one(T x) : __x(encode(x, __NV_SATFINITE, Format)) {}
  explicit HIPSHIFT_INTRINSIC one(__half x) : one(exact(x)) {}
  explicit HIPSHIFT_INTRINSIC one(__hip_bfloat16 x) : one(exact(x)) {}

  explicit HIPSHIFT_INTRINSIC operator float() const { return decode(__x, Format); }
  explicit HIPSHIFT_INTRINSIC operator double() const { return decode(__x, Format); }
  explicit HIPSHIFT_INTRINSIC operator __half() const { return decode_to_half(__x, Format); }
  explicit HIPSHIFT_INTRINSIC operator __hip_bfloat16() const {
    return __float2bfloat16(decode(__x, Format));
  }
  explicit HIPSHIFT_INTRINSIC operator bool() const { return (__x & 0x7f) != 0; }
  template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
  explicit HIPSHIFT_INTRINSIC operator T() const {
    const float value = decode(__x, Format);
    if (value != value)
      return sizeof(T) == 8 ? T(1ull << 63) : T(0);
    const T highest = T(~0ull >> (64 - 8 * sizeof(T) + std::is_signed<T>::value)), lowest = T(~highest);
    return value >= float(highest) ? highest : value <= float(lowest) ? lowest : T(value);
  }
};

template <__nv_fp8_interpretation_t Format> struct two {
  __nv_fp8x2_storage_t __x;

  two() = default;
  explicit HIPSHIFT_INTRINSIC two(float2 pair) : __x(encode_pair(pair, __NV_SATFINITE, Format)) {}
  explicit HIPSHIFT_INTRINSIC two(double2 pair) : __x(encode_pair(pair, __NV_SATFINITE, Format)) {}
  explicit HIPSHIFT_INTRINSIC two(__half2 pair) : two(widened(pair)) {}
  explicit HIPSHIFT_INTRINSIC two(__hip_bfloat162 pair) : two(widened(pair)) {}

  explicit HIPSHIFT_INTRINSIC operator float2() const {
    return make_float2(decode(__x, Format), decode(__x >> 8, Format));
  }
  explicit HIPSHIFT_INTRINSIC operator __half2() const {
    return __half2(decode_to_half(__x, Format), decode_to_half(__x >> 8, Format));
  }
};

template <__nv_fp8_interpretation_t Format> struct four {
  __nv_fp8x4_storage_t __x;

  four() = default;
  explicit HIPSHIFT_INTRINSIC four(float4 v) : __x(joined(make_float2(v.x, v.y), make_float2(v.z, v.w))) {}
  explicit HIPSHIFT_INTRINSIC four(double4 v) : __x(joined(make_double2(v.x, v.y), make_double2(v.z, v.w))) {}
  explicit HIPSHIFT_INTRINSIC four(__half2 low, __half2 high) : __x(joined(low, high)) {}
  explicit HIPSHIFT_INTRINSIC four(__hip_bfloat162 low, __hip_bfloat162 high) : __x(joined(low, high)) {}

  explicit HIPSHIFT_INTRINSIC operator float4() const {
    return make_float4(decode(__x, Format), decode(__x >> 8, Format), decode(__x >> 16, Format),
                       decode(__x >> 24, Format));
  }

private:
  template <class Pair> static HIPSHIFT_INTRINSIC unsigned joined(Pair low, Pair high) {
    return two<Format>(low).__x | unsigned(two<Format>(high).__x) << 16;
  }
};

} // namespace fp8
} // namespace hipshift

typedef hipshift::fp8::one<__NV_E4M3> __nv_fp8_e4m3;
typedef hipshift::fp8::one<__NV_E5M2> __nv_fp8_e5m2;
typedef hipshift::fp8::two<__NV_E4M3> __nv_fp8x2_e4m3;
typedef hipshift::fp8::two<__NV_E5M2> __nv_fp8x2_e5m2;
typedef hipshift::fp8::four<__NV_E4M3> __nv_fp8x4_e4m3;
typedef hipshift::fp8::four<__NV_E5M2> __nv_fp8x4_e5m2;

#define HIPSHIFT_TO_FP8(Result, name, Source, encode, value)                                                 \
  HIPSHIFT_INTRINSIC Result name(Source x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) { \
    using namespace hipshift::fp8;                                                                           \
    return encode(value, saturation, format);                                                                \
  }
HIPSHIFT_TO_FP8(__nv_fp8_storage_t, __nv_cvt_double_to_fp8, double, encode, x)
HIPSHIFT_TO_FP8(__nv_fp8_storage_t, __nv_cvt_float_to_fp8, float, encode, x)
HIPSHIFT_TO_FP8(__nv_fp8_storage_t, __nv_cvt_halfraw_to_fp8, __half_raw, encode, x)
HIPSHIFT_TO_FP8(__nv_fp8_storage_t, __nv_cvt_bfloat16raw_to_fp8, __hip_bfloat16_raw, encode, x)
HIPSHIFT_TO_FP8(__nv_fp8x2_storage_t, __nv_cvt_double2_to_fp8x2, double2, encode_pair, x)
HIPSHIFT_TO_FP8(__nv_fp8x2_storage_t, __nv_cvt_float2_to_fp8x2, float2, encode_pair, x)
HIPSHIFT_TO_FP8(__nv_fp8x2_storage_t, __nv_cvt_halfraw2_to_fp8x2, __half2_raw, encode_pair,
                widened(__half2(x)))
HIPSHIFT_TO_FP8(__nv_fp8x2_storage_t, __nv_cvt_bfloat16raw2_to_fp8x2, __hip_bfloat162_raw, encode_pair,
                widened(__hip_bfloat162(x)))
#undef HIPSHIFT_TO_FP8

HIPSHIFT_INTRINSIC __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                      __nv_fp8_interpretation_t format) {
  return hipshift::fp8::decode_to_half(x, format);
}
HIPSHIFT_INTRINSIC __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x,
                                                          __nv_fp8_interpretation_t format) {
  return __half2(hipshift::fp8::decode_to_half(x, format), hipshift::fp8::decode_to_half(x >> 8, format));
}

#endif

#endif
