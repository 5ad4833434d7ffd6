/* Part of hipshift's support headers. SPDX-License-Identifier: MIT
 *
 * The 8-bit floats E4M3 and E5M2 as NVIDIA encodes them. gfx942's own have another bias and no negative zero,
 * so its conversions are of no use.
 */
#ifndef HIPSHIFT_BYTE_FLOATS_H
#define HIPSHIFT_BYTE_FLOATS_H

#include "intrinsics.h"

namespace hipshift {

/* E4M3 has three bits of fraction and no infinity. E5M2 has two, and is the upper byte of a half. */
template <int Fraction> struct byte_float {
  enum : int { bias = Fraction == 3 ? 7 : 15, largest = Fraction == 3 ? 0x7e : 0x7b, nan = 0x7f };

  static HIPSHIFT_INTRINSIC float decode(unsigned byte) {
    const unsigned size = byte & 0x7f;
    unsigned bits = (size << (23 - Fraction)) + ((127u - bias) << 23);
    if (size >> Fraction == 0)
      bits = intrinsics::bits_of(size * (1.0f / (1 << (bias - 1 + Fraction))));
    if (size > largest)
      bits = Fraction == 2 && size == largest + 1 ? 0x7f800000 : 0x7fffffff;
    return intrinsics::reinterpret<float>(bits == 0x7fffffff ? bits : bits | (byte & 0x80) << 24);
  }

  /* Rounds a float or a double to the nearest, with ties to even. */
  template <class T> static HIPSHIFT_INTRINSIC unsigned char encode(T value, bool saturates) {
    typedef typename intrinsics::Word<sizeof(T)>::type Bits;
    const int dropped = (sizeof(T) == 4 ? 23 : 52) - Fraction, wide_bias = sizeof(T) == 4 ? 127 : 1023;
    if (value != value)
      return nan;
    const unsigned sign = intrinsics::bits_of(value) >> (8 * sizeof(T) - 8) & 0x80;
    const T size = sign != 0 ? -value : value;
    const Bits bits = intrinsics::bits_of(size);
    const Bits code = size < T(1) / (1 << (bias - 1))
                          ? Bits(__builtin_rint(size * (1 << (bias - 1 + Fraction))))
                          : ((bits + (Bits(1) << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped) -
                                (Bits(wide_bias - bias) << Fraction);
    return static_cast<unsigned char>(sign | (code <= largest ? code : largest + !saturates));
  }
};

} // namespace hipshift

#endif
