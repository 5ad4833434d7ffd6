#pragma once

#include "lib/emulator/engine/abi.h"

// A warp's matrices are made of tiles of 8 by 8 sums. Lane 4g + t has, of each tile, a quarter of the left
// operand's row g and of the right operand's column g, and the sums 2t and 2t + 1 of row g.
namespace hipshift::emulator::nvidia {

enum class Element : std::uint8_t {
  Bit,
  S4,
  U4,
  S8,
  U8,
  E4M3,
  E5M2,
  Half,
  Brain,
  Tensor,
  S32,
  Single,
  Double
};

constexpr unsigned bitsOf(Element element) {
  constexpr std::array<unsigned, 13> bits = {1, 4, 4, 8, 8, 8, 8, 16, 16, 32, 32, 32, 64};
  return bits.at(static_cast<std::size_t>(element));
}
/// How many share one register.
constexpr unsigned perRegister(Element element) {
  return element == Element::Double ? 1 : 32 / bitsOf(element);
}

/// The immediate of Collective::MultiplyMatrices.
struct MatrixProduct {
  Element left;
  Element right;
  Element addend;
  Element result;
  std::uint8_t rowTiles;
  std::uint8_t columnTiles;
  /// How many registers a lane has of one row.
  std::uint8_t steps;
  enum class Variant : std::uint8_t { Plain, Saturating, Xor } variant;

  struct Place {
    unsigned tile;
    unsigned step;
  };
  /// The left operand's registers take two tiles in turn. Those past the end repeat the first.
  [[nodiscard]] Place ofLeft(unsigned index) const {
    const unsigned pair = rowTiles > 1 ? 2 : 1;
    return {(index / pair / steps * pair + index % pair) % rowTiles, index / pair % steps};
  }
  [[nodiscard]] Place ofRight(unsigned index) const { return {index / steps % columnTiles, index % steps}; }
};

void multiplyMatrices(const Lanes &lanes, std::uint64_t immediate);

} // namespace hipshift::emulator::nvidia
