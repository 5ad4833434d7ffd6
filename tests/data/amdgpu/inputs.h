// The operands of every form: each pair of 32 edge values, and then seeded random ones.
#pragma once

#include <cstdint>
#include <tuple>

using Bits = unsigned long long;
template <class T, int count> using Vector = T __attribute__((ext_vector_type(count)));
constexpr int edgeCases = 32 * 32, cases = 4096, operands = 3;

// N is a small count, and Turns a float of modest size.
enum Pool { U8, I8, U16, I16, U32, I32, U64, I64, U16X2, I16X2, N, F16, BF16, F32, F64, F16X2, BF16X2, F32X2, Turns, pools };
template <Pool pool>
using TypeOf = std::tuple_element_t<pool, std::tuple<unsigned char, signed char, unsigned short, short, unsigned, int, Bits, long long, Vector<unsigned short, 2>, Vector<short, 2>,
                                                     unsigned, _Float16, __bf16, float, double, Vector<_Float16, 2>, Vector<__bf16, 2>, Vector<float, 2>, float>>;

struct Format {
  int exponentBits = 0, fractionBits = 0;
  int width() const { return 1 + exponentBits + fractionBits; }
  Bits top() const { return (1ull << exponentBits) - 1; }
  Bits ones() const { return (1ull << fractionBits) - 1; }
};

// Of each element; empty for integers.
inline Format formatOf(Pool pool) {
  switch (pool) {
  case F16: case F16X2: return {5, 10};
  case BF16: case BF16X2: return {8, 7};
  case F32: case F32X2: case Turns: return {8, 23};
  case F64: return {11, 52};
  default: return {};
  }
}

inline Bits scrambled(Bits value) {
  for (int round = 0; round < 3; ++round) value = (value ^ value >> 31) * 0xd1342543de82ef95 + 1;
  return value ^ value >> 32;
}

inline Bits randomBits() {
  static Bits drawn = 20261229;
  return scrambled(++drawn);
}

// In these, an edge of -1 asks for a random value.
inline Bits integerInput(int width, int edge) {
  const Bits small[] = {0, 1, 2, 3, 0x7f, 0x80, 0xff, 0x100, 0x7fff, 0x8000, 0xffff, 0x7fffff, 0x800000, 0x1000001, 0x7fffffff, 0x80000001};
  if (edge >= 0) return edge < 16 ? small[edge] : edge < 28 ? -small[edge - 15] : (1ull << (width - 1)) + edge - 30;
  const Bits choice = randomBits(), size = randomBits() >> (64 - width) >> (choice & 1 ? 0 : choice / 4 % width);
  return choice & 2 ? size : -size;
}

inline Bits floatInput(Format format, int edge) {
  const Bits top = format.top(), bias = top / 2, ones = format.ones(), half = ones / 2 + 1;
  const auto power = [&](Bits exponent) { return bias + exponent < top ? bias + exponent : top - 1; };
  const auto number = [&](Bits sign, Bits exponent, Bits fraction) { return (sign << format.exponentBits | exponent) << format.fractionBits | fraction; };
  const Bits edges[16][2] = {{0, 0}, {0, 1}, {0, ones}, {1, 0}, {bias - 1, 0}, {bias - 1, ones}, {bias, 0}, {bias, 1}, {bias, half},
                             {bias + 1, half / 2}, {power(15), ones}, {power(31), 0}, {power(63), 0}, {top - 1, ones}, {top, 0}, {top, half | 5}};
  if (edge >= 0) return number(edge / 16, edges[edge % 16][0], edges[edge % 16][1]);
  const Bits choice = randomBits(), any = randomBits();
  const Bits exponents[] = {any % (top + 1), any % 3, power(any % 66), power(any % 9), bias - any % bias};
  // Few bits make ties, and close exponents make sums cancel.
  const Bits kept = choice & 2 ? ones : ones & ones << choice / 256 % format.fractionBits;
  return number(choice & 1, choice / 4 % 8 < 5 ? exponents[choice / 4 % 8] : bias + any % 7 - 3, randomBits() & kept);
}

inline Bits inputOf(Pool pool, int edge) {
  const Bits counts[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 15, 16, 17, 23, 24, 30, 31, 32, 33, 40, 48, 62, 63, 64, 65, 127, 128, 255, 256, 264, 0x80000000, 0xffffffff};
  const auto pair = [edge](Pool element, int width) {
    const Bits low = inputOf(element, edge) & ((1ull << width) - 1);
    return low | inputOf(element, edge < 0 ? edge : (edge * 7 + 3) % 32) << width;
  };
  switch (pool) {
  case U8: case I8: case U16: case I16: case U32: case I32: case U64: case I64: return integerInput(8 << pool / 2, edge);
  case N: return edge >= 0 ? counts[edge] : randomBits() % 36;
  case U16X2: case I16X2: return pair(U16, 16);
  case F16X2: return pair(F16, 16);
  case BF16X2: return pair(BF16, 16);
  case F32X2: return pair(F32, 32);
  case Turns: return __builtin_bit_cast(unsigned, edge >= 0 ? (edge - 16) / 8.0f : (int)(randomBits() % (1 << 22)) * 0x1p-20f - 2);
  default: return floatInput(formatOf(pool), edge);
  }
}

inline Bits inputOf(Pool pool, int operand, int index) {
  const int edges[operands] = {index, index / 32, index * 3 + index / 32 * 5};
  return inputOf(pool, index < edgeCases ? edges[operand] % 32 : -1);
}
