#pragma once

#include "lib/ptx/syntax/module.h"

#include <optional>
#include <stdexcept>

namespace hipshift::emulator::nvidia {

/// Something in the PTX that the emulator has no meaning for. The message names it.
class Lacking : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// One of PTX's types. f16x2 has two lanes of 16 bits.
struct Type {
  enum Kind { Bits, Unsigned, Signed, Float, BrainFloat };
  Kind kind = Bits;
  /// 1 for a predicate.
  unsigned bits = 32;
  unsigned lanes = 1;

  [[nodiscard]] bool isSigned() const { return kind == Signed; }
  [[nodiscard]] bool isFloat() const { return kind == Float || kind == BrainFloat; }
  [[nodiscard]] bool isNarrowFloat() const { return isFloat() && bits == 16; }
  [[nodiscard]] unsigned width() const { return bits * lanes; }
  [[nodiscard]] Type element() const { return {kind, bits}; }
  bool operator==(const Type &) const = default;
};

inline constexpr Type predicate{Type::Bits, 1};
inline constexpr Type u32{Type::Unsigned, 32};
inline constexpr Type s32{Type::Signed, 32};
inline constexpr Type u64{Type::Unsigned, 64};
inline constexpr Type f32{Type::Float, 32};
inline constexpr Type f64{Type::Float, 64};

std::optional<Type> typeNamed(std::string_view name);

// These throw Lacking for a type that has no size, such as a texture reference.
Type typeOf(const ptx::Variable &variable);
std::uint64_t sizeOf(const ptx::Variable &variable);
std::uint64_t alignmentOf(const ptx::Variable &variable);

/// The bits that a number in the text stands for, as a value of this type.
std::uint64_t literalAs(Type type, ptx::Operand::Kind kind, std::uint64_t bits);

} // namespace hipshift::emulator::nvidia
