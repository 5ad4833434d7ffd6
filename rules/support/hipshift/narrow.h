/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The functions that CUDA overloads for half, bfloat16 and their pairs, where HIP lacks an overload or
 * computes something else. half.h and bfloat16.h each describe their type with a specialisation of Format.
 *
 * Calls are qualified, or a program's own relu(__half) or hmax(__half, __half) would be found instead.
 */
#ifndef HIPSHIFT_NARROW_H
#define HIPSHIFT_NARROW_H

#include "conversions.h"
#include "rounding.h"

/* CUDA declares several of these only from compute capability 8.0. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define HIPSHIFT_AMPERE_OR HIPSHIFT_NATIVE_OR
#else
#define HIPSHIFT_AMPERE_OR(native, ...) __VA_ARGS__
#endif

namespace hipshift {
namespace intrinsics {

/* Has is_format and fused for a 16-bit type or a pair, and widen and nearest for the former. */
template <class T> struct Format {};

/* The type that a call is about: that of its first 16-bit or pair argument. The others convert to it. */
template <class Void, class... Arguments> struct FirstFormat {};
template <class Void, class T, class... Others>
struct FirstFormat<Void, T, Others...> : FirstFormat<Void, Others...> {};
template <class T, class... Others> struct FirstFormat<typename Format<T>::is_format, T, Others...> {
  using type = T;
};
template <class... Arguments> using Narrow = typename FirstFormat<void, Arguments...>::type;

template <class T> HIPSHIFT_INTRINSIC float widen(T x) { return Format<T>::widen(x); }
template <class T> HIPSHIFT_INTRINSIC T nearest(float x) { return Format<T>::nearest(x); }
template <class T> HIPSHIFT_INTRINSIC T not_a_number() { return reinterpret<T>((unsigned short)0x7fff); }
template <class T> HIPSHIFT_INTRINSIC bool is_nan(T x) {
  return intrinsics::widen(x) != intrinsics::widen(x);
}

template <class T> HIPSHIFT_INTRINSIC T narrow(Round direction, float x) {
  const T near = nearest<T>(x);
  return redirect(direction, near, x - intrinsics::widen(near));
}
template <class T> HIPSHIFT_INTRINSIC T narrow(Round direction, double x) {
  return narrow<T>(direction, to_odd(float(x), x - float(x)));
}
template <class T, class Integer> HIPSHIFT_INTRINSIC T narrow(Round direction, Integer x) {
  if (sizeof x < 4)
    return narrow<T>(direction, float(x));
  // Fold the digits that a double cannot hold into one that it can.
  if (sizeof x == 8 && ::fabs(double(x)) >= 9007199254740992.0 && (x & 0x7ff) != 0)
    x = Integer((x & ~Integer(0x7ff)) | 0x800);
  return narrow<T>(direction, double(x));
}

template <class T> HIPSHIFT_INTRINSIC T fused_in_double(T a, T b, T c) {
  return narrow<T>(Round::nearest, wide_fma(Round::nearest, intrinsics::widen(a), intrinsics::widen(b),
                                            intrinsics::widen(c)));
}

/* Ignores one NaN, and puts -0 below +0. */
template <class T> HIPSHIFT_INTRINSIC T extreme(bool larger, T a, T b) {
  if (intrinsics::is_nan(a) || intrinsics::is_nan(b))
    return !intrinsics::is_nan(a) ? a : !intrinsics::is_nan(b) ? b : not_a_number<T>();
  const bool a_is_less = intrinsics::widen(a) == intrinsics::widen(b)
                             ? intrinsics::bits_of(a) > intrinsics::bits_of(b)
                             : intrinsics::widen(a) < intrinsics::widen(b);
  return a_is_less == larger ? b : a;
}

template <class T> HIPSHIFT_INTRINSIC T saturate(T x) { return nearest<T>(saturatef(intrinsics::widen(x))); }
template <class T> HIPSHIFT_INTRINSIC T relu(T x) {
  return intrinsics::is_nan(x) ? not_a_number<T>() : intrinsics::widen(x) > 0 ? x : nearest<T>(0);
}
template <class T> HIPSHIFT_INTRINSIC T negate(T x) {
  return reinterpret<T>((unsigned short)(intrinsics::bits_of(x) ^ 0x8000));
}

template <class Pair> HIPSHIFT_INTRINSIC Pair truths(bool low, bool high) {
  using T = decltype(Pair::x);
  return Pair(nearest<T>(low), nearest<T>(high));
}

} // namespace intrinsics

#define HIPSHIFT_NARROW_1(Result, name, native, ...)                                                         \
  template <class A, class T = intrinsics::Narrow<A>> HIPSHIFT_INTRINSIC Result name(A a) {                  \
    using namespace intrinsics;                                                                              \
    return HIPSHIFT_AMPERE_OR(native(a), __VA_ARGS__);                                                       \
  }
#define HIPSHIFT_NARROW_2(Result, name, ...)                                                                 \
  template <class A, class B = A, class T = intrinsics::Narrow<A, B>>                                        \
  HIPSHIFT_INTRINSIC Result name(A first, B second) {                                                        \
    HIPSHIFT_NO_FUSING                                                                                       \
    using namespace intrinsics;                                                                              \
    const T a = first, b = second;                                                                           \
    return HIPSHIFT_AMPERE_OR(__##name(a, b), __VA_ARGS__);                                                  \
  }
#define HIPSHIFT_NARROW_3(name, ...)                                                                         \
  template <class A, class B = A, class C = A, class T = intrinsics::Narrow<A, B, C>>                        \
  HIPSHIFT_INTRINSIC T name(A first, B second, C third) {                                                    \
    using namespace intrinsics;                                                                              \
    const T a = first, b = second, c = third;                                                                \
    return HIPSHIFT_AMPERE_OR(__##name(a, b, c), __VA_ARGS__);                                               \
  }

// clang-format off
#define HIPSHIFT_NARROW_BINARY(single, pair, ...) \
  HIPSHIFT_NARROW_2(T, single, __VA_ARGS__) \
  HIPSHIFT_NARROW_2(T, pair, T(hipshift::single(a.x, b.x), hipshift::single(a.y, b.y)))

/* For lt, this gives hlt, hlt2, hlt2_mask and hblt2. */
#define HIPSHIFT_NARROW_COMPARISON(relation, mask, holds) \
  namespace intrinsics { HIPSHIFT_INTRINSIC bool is_##relation(float a, float b) { return holds; } } \
  HIPSHIFT_NARROW_2(bool, h##relation, is_##relation(intrinsics::widen(a), intrinsics::widen(b))) \
  HIPSHIFT_NARROW_2(T, h##relation##2, \
                    truths<T>(hipshift::h##relation(a.x, b.x), hipshift::h##relation(a.y, b.y))) \
  HIPSHIFT_NARROW_2(unsigned, mask, \
                    (hipshift::h##relation(a.x, b.x) ? 0xffffu : 0) | \
                    (hipshift::h##relation(a.y, b.y) ? 0xffff0000u : 0)) \
  HIPSHIFT_NARROW_2(bool, hb##relation##2, \
                    hipshift::h##relation(a.x, b.x) && hipshift::h##relation(a.y, b.y))

HIPSHIFT_NARROW_COMPARISON(eq, heq2_mask, a == b)
HIPSHIFT_NARROW_COMPARISON(ne, hne2_mask, a < b || a > b)
HIPSHIFT_NARROW_COMPARISON(lt, hlt2_mask, a < b)
HIPSHIFT_NARROW_COMPARISON(le, hle2_mask, a <= b)
HIPSHIFT_NARROW_COMPARISON(gt, hgt2_mask, a > b)
HIPSHIFT_NARROW_COMPARISON(ge, hge2_mask, a >= b)
HIPSHIFT_NARROW_COMPARISON(equ, hequ2_mask, !(a < b || a > b))
HIPSHIFT_NARROW_COMPARISON(neu, hneu2_mask, a != b)
HIPSHIFT_NARROW_COMPARISON(ltu, hltu2_mask, !(a >= b))
HIPSHIFT_NARROW_COMPARISON(leu, hleu2_mask, !(a > b))
HIPSHIFT_NARROW_COMPARISON(gtu, hgtu2_mask, !(a <= b))
HIPSHIFT_NARROW_COMPARISON(geu, hgeu2_mask, !(a < b))

/* A float has enough digits that rounding these twice gives the same as rounding once. */
HIPSHIFT_NARROW_BINARY(hadd_rn, hadd2_rn, nearest<T>(intrinsics::widen(a) + intrinsics::widen(b)))
HIPSHIFT_NARROW_BINARY(hsub_rn, hsub2_rn, nearest<T>(intrinsics::widen(a) - intrinsics::widen(b)))
HIPSHIFT_NARROW_BINARY(hmul_rn, hmul2_rn, nearest<T>(intrinsics::widen(a) * intrinsics::widen(b)))
HIPSHIFT_NARROW_BINARY(hadd_sat, hadd2_sat, intrinsics::saturate(hipshift::hadd_rn(a, b)))
HIPSHIFT_NARROW_BINARY(hsub_sat, hsub2_sat, intrinsics::saturate(hipshift::hsub_rn(a, b)))
HIPSHIFT_NARROW_BINARY(hmul_sat, hmul2_sat, intrinsics::saturate(hipshift::hmul_rn(a, b)))
HIPSHIFT_NARROW_BINARY(hmax, hmax2, intrinsics::extreme(true, a, b))
HIPSHIFT_NARROW_BINARY(hmin, hmin2, intrinsics::extreme(false, a, b))
HIPSHIFT_NARROW_BINARY(hmax_nan, hmax2_nan,
                       intrinsics::is_nan(a) || intrinsics::is_nan(b) ? not_a_number<T>() : hipshift::hmax(a, b))
HIPSHIFT_NARROW_BINARY(hmin_nan, hmin2_nan,
                       intrinsics::is_nan(a) || intrinsics::is_nan(b) ? not_a_number<T>() : hipshift::hmin(a, b))

HIPSHIFT_NARROW_3(hfma, Format<T>::fused(a, b, c))
HIPSHIFT_NARROW_3(hfma2, Format<T>::fused(a, b, c))
HIPSHIFT_NARROW_3(hfma_sat, intrinsics::saturate(hipshift::hfma(a, b, c)))
HIPSHIFT_NARROW_3(hfma2_sat, T(hipshift::hfma_sat(a.x, b.x, c.x), hipshift::hfma_sat(a.y, b.y, c.y)))
HIPSHIFT_NARROW_3(hfma_relu, intrinsics::relu(hipshift::hfma(a, b, c)))
HIPSHIFT_NARROW_3(hfma2_relu, T(hipshift::hfma_relu(a.x, b.x, c.x), hipshift::hfma_relu(a.y, b.y, c.y)))
HIPSHIFT_NARROW_3(hcmadd, T(hipshift::hfma(intrinsics::negate(a.y), b.y, hipshift::hfma(a.x, b.x, c.x)),
                            hipshift::hfma(a.y, b.x, hipshift::hfma(a.x, b.y, c.y))))

HIPSHIFT_NARROW_1(int, hisinf, __hisinf,
                  int(intrinsics::widen(a) == INFINITY) - int(intrinsics::widen(a) == -INFINITY))
HIPSHIFT_NARROW_1(T, hisnan2, __hisnan2, truths<T>(intrinsics::is_nan(a.x), intrinsics::is_nan(a.y)))
// clang-format on

/* Older CUDA versions lack these, so NVIDIA builds use this code too. */
template <class T> HIPSHIFT_INTRINSIC intrinsics::Narrow<T> htanh(T a) {
  return intrinsics::nearest<T>(::tanhf(intrinsics::widen(a)));
}
template <class T> HIPSHIFT_INTRINSIC intrinsics::Narrow<T> h2tanh(T a) {
  return T(hipshift::htanh(a.x), hipshift::htanh(a.y));
}

#undef HIPSHIFT_NARROW_COMPARISON
#undef HIPSHIFT_NARROW_BINARY
#undef HIPSHIFT_NARROW_3
#undef HIPSHIFT_NARROW_2
#undef HIPSHIFT_NARROW_1

#define HIPSHIFT_TO_NARROW_IN(suffix, direction, name, T, From)                                              \
  HIPSHIFT_INTRINSIC T name##_##suffix(From x) {                                                             \
    return HIPSHIFT_NATIVE_OR(__##name##_##suffix(x),                                                        \
                              intrinsics::narrow<T>(intrinsics::Round::direction, x));                       \
  }

// clang-format off
#define HIPSHIFT_TO_NARROW(name, T, From) \
  HIPSHIFT_TO_NARROW_IN(rn, nearest, name, T, From) \
  HIPSHIFT_TO_NARROW_IN(rd, down, name, T, From) \
  HIPSHIFT_TO_NARROW_IN(ru, up, name, T, From) \
  HIPSHIFT_TO_NARROW_IN(rz, to_zero, name, T, From)

/* Every conversion of T, which CUDA's function names call `word`: half2int_rn, int2half_rd and so on. */
#define HIPSHIFT_NARROW_CONVERSIONS(word, T) \
  HIPSHIFT_TO_INTEGER(word##2##short, short, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_NARROW(short2##word, T, short) \
  HIPSHIFT_TO_INTEGER(word##2##ushort, unsigned short, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_NARROW(ushort2##word, T, unsigned short) \
  HIPSHIFT_TO_INTEGER(word##2##int, int, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_NARROW(int2##word, T, int) \
  HIPSHIFT_TO_INTEGER(word##2##uint, unsigned, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_NARROW(uint2##word, T, unsigned) \
  HIPSHIFT_TO_INTEGER(word##2##ll, long long, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_NARROW(ll2##word, T, long long) \
  HIPSHIFT_TO_INTEGER(word##2##ull, unsigned long long, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_NARROW(ull2##word, T, unsigned long long) \
  HIPSHIFT_TO_INTEGER_IN(rz, word##2##char, signed char, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_INTEGER_IN(rz, word##2##uchar, unsigned char, T, intrinsics::widen(x)) \
  HIPSHIFT_TO_NARROW(float2##word, T, float) \
  HIPSHIFT_INTRINSIC T double2##word(double x) { \
    return HIPSHIFT_NATIVE_OR(__double2##word(x), intrinsics::narrow<T>(intrinsics::Round::nearest, x)); \
  }
// clang-format on

template <class T> HIPSHIFT_INTRINSIC T narrow_from_bits(unsigned short bits) {
  return intrinsics::reinterpret<T>(bits);
}

} // namespace hipshift

#endif
