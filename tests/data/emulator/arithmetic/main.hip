// Operations in which AMD's machine code does not do what the host would. The expected values are worked out from the
// code that Clang emits for gfx942, and from the instructions' definitions. -DFLUSHES says that subnormals are flushed.
#include "../check.h"

#include <algorithm>
#include <cmath>
#include <set>

/// Through memory, so that the compiler cannot fold anything.
template <class T> __device__ T given(T value) {
  volatile T stored = value;
  return stored;
}

#define ON_DEVICE(Type, expression) each(1, [] __device__(int) -> Type { return expression; })[0]
#define BITS(expression) ON_DEVICE(unsigned, __float_as_uint(expression))

void conversions() {
  using Wide = unsigned long long;
  EXPECT(ON_DEVICE(long long, given(-6e9f)) == -6000000000);
  EXPECT(ON_DEVICE(long long, given(-5.5)) == -5);
  EXPECT(ON_DEVICE(Wide, given(1.5e19)) == 15000000000000000000u);
  // The high half saturates, and the low half of so large a number is 0.
  EXPECT(ON_DEVICE(long long, given(1e25f)) == -4294967296);
  EXPECT(ON_DEVICE(long long, given(-1e25f)) == 4294967296);
  EXPECT(ON_DEVICE(long long, given(1e25)) == 0x7FFFFFFF00000000 + static_cast<long long>(fmod(1e25, 0x1p32)));
  EXPECT(ON_DEVICE(Wide, given(INFINITY)) == 0xFFFFFFFF00000000);
  EXPECT(ON_DEVICE(Wide, given(-5.5)) == 4294967291);
  EXPECT(ON_DEVICE(long long, given(static_cast<_Float16>(INFINITY))) == 2147483647);
  EXPECT(ON_DEVICE(int, given(1e25f)) == 2147483647);
}

void subnormals() {
#ifdef FLUSHES
  EXPECT(BITS(given(-1e-20f) * given(1e-20f)) == 0x80000000);
  EXPECT(BITS(given(1e-40f) * given(1e20f)) == 0);
  EXPECT(!ON_DEVICE(bool, given(1e-40f) > 0));
  EXPECT(BITS(given(1e-40)) == 0);
#else
  EXPECT(ON_DEVICE(float, given(-1e-20f) * given(1e-20f)) == -1e-20f * 1e-20f);
  EXPECT(ON_DEVICE(bool, given(1e-40f) > 0));
  EXPECT(ON_DEVICE(float, expf(given(-90.f))) > 8e-40f);
  EXPECT(ON_DEVICE(float, log2f(given(0x1p-140f))) == -140);
#endif
  // In either mode, a product is fused with a sum, and a change of sign and a double keep their bits.
  EXPECT(ON_DEVICE(float, 1 - given(1 + 0x1p-13f) * given(1 - 0x1p-13f)) == 0x1p-26f);
  EXPECT(BITS(-given(0x1p-149f)) == 0x80000001);
  EXPECT(ON_DEVICE(double, given(1e-160) * given(1e-160)) > 0);
  EXPECT(BITS(__expf(given(-90.f))) == 0);
  EXPECT(ON_DEVICE(float, __log2f(given(1e-40f))) == -INFINITY);
  EXPECT(ON_DEVICE(float, __builtin_amdgcn_rcpf(given(0x1p127f))) == 0);
}

void bytes() {
  using Wide = unsigned long long;
  EXPECT(ON_DEVICE(unsigned, __builtin_amdgcn_lerp(given(0xFF010200u), 0xFF020301u, 0x0100FE01u)) == 0xFF010201);
  EXPECT(ON_DEVICE(unsigned, __builtin_amdgcn_sad_hi_u8(given(0x01020304u), 0x04030201u, 7)) == 0x00080007);
  EXPECT(ON_DEVICE(unsigned, __builtin_amdgcn_msad_u8(given(0x10203040u), 0x00210050u, 100)) == 117);
  EXPECT(ON_DEVICE(Wide, __builtin_amdgcn_qsad_pk_u16_u8(given<Wide>(0x0007060504030201), 0x04030201u, 0xFFFF000200010000)) ==
         0x000B000A00050000);
  EXPECT(ON_DEVICE(Wide, __builtin_amdgcn_mqsad_pk_u16_u8(given<Wide>(0x0007060504030201), 0x00030001u, 0)) ==
         0x0006000400020000);
}

void multiprocessors() {
  hipDeviceProp_t properties;
  OK(hipGetDeviceProperties(&properties, 0));
  const auto numbers = each(1, [] __device__(int) -> unsigned { return __smid(); }, 1000);
  const std::set<unsigned> distinct(numbers.begin(), numbers.end());
  EXPECT(static_cast<int>(distinct.size()) == properties.multiProcessorCount);
  EXPECT(static_cast<int>(*distinct.rbegin()) >= properties.multiProcessorCount);
}

/// Against the host's C library, on seeded bits with every exponent.
template <class Number, class Bits> void exponents() {
  struct Case {
    Number number, scaled, fraction;
    int step, exponent;
  };
  const auto cases = each(256, [] __device__(int thread) -> Case {
    unsigned long long bits = thread * 0x9E3779B97F4A7C15ull;
    bits = (bits ^ bits >> 29) * 0xD1342543DE82EF95ull;
    // Some are subnormal, some infinite, and some end among the subnormals.
    constexpr int bias = sizeof(Number) == 4 ? 127 : 1023;
    Case made{__builtin_bit_cast(Number, Bits(Bits(bits) >> (thread % 5 == 0 ? thread / 5 % (8 * sizeof(Bits)) : 0)))};
    made.number = thread % 101 == 1 ? -INFINITY : made.number;
    made.fraction = frexp(made.number, &made.exponent);
    made.step = thread % 3 == 0 ? -bias - made.exponent - thread % 59 : thread % 97 == 2 ? int(bits >> 20) : int(bits >> 40) % (6 * bias) - 3 * bias;
    made.scaled = ldexp(made.number, made.step);
    return made;
  }, 64);
  const auto isSame = [](Number a, Number b) { return a != a ? b != b : __builtin_bit_cast(Bits, a) == __builtin_bit_cast(Bits, b); };
  EXPECT(std::all_of(cases.begin(), cases.end(), [&](const Case &made) {
    int exponent;
    return isSame(std::frexp(made.number, &exponent), made.fraction) && exponent == made.exponent &&
           isSame(std::ldexp(made.number, made.step), made.scaled);
  }));
}

int main() {
#ifndef FLUSHES
  exponents<float, unsigned>();
#endif
  exponents<double, unsigned long long>();
  conversions();
  subnormals();
  bytes();
  multiprocessors();
  return finish();
}
