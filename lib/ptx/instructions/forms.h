#pragma once

#include "lib/ptx/syntax/parser.h"

#include <map>
#include <optional>
#include <span>

// What instructions mean, as C++. A new instruction is a row in a table of instructions/, and usually a
// function in rules/support/hipshift/ptx.h.
namespace hipshift::ptx {

/// One form of an instruction:
///   {"bfe T=u32|s32", "=T T u32 u32", "ptx::bfe<$T>($1, $2, $3)"}
struct Form {
  /// The opcode, then its modifiers, which may come in any order. `a|b` is a choice, `X=` names what was
  /// chosen, and `?` ends an optional one, with its default. Capitals stand for the sets in forms.cpp.
  /// Some names act by themselves: Z flushes subnormal floats, C clamps the result to [0, 1], N makes T a
  /// vector, and S is the state space of addresses.
  std::string_view pattern;
  /// The operands' types. `=` marks the destination, `[]` or `[shared]` is an address, and W is twice as wide
  /// as T.
  std::string_view operands;
  /// The destination's value, or else a statement. `$1` is operand 1, `$X` a named choice, `$_` the opcode,
  /// and `$c` the carry flag, which addc, subc and madc read and the modifier "cc" sets.
  std::string_view code;
  /// The value of `p` where the destination may be `d|p`.
  std::string_view predicate{};
};

std::span<const Form> integerForms();
std::span<const Form> floatForms();
std::span<const Form> memoryForms();
std::span<const Form> threadForms();
std::span<const Form> matrixForms();

struct Match {
  const Form *form = nullptr;
  std::map<char, std::string> choices;
};

/// The first form that has the instruction's modifiers and the shape of its operands.
std::optional<Match> findForm(const Instruction &instruction);

/// The C++ for a register such as `%laneid`.
std::optional<std::string> specialRegister(std::string_view name);

struct Type {
  /// Of one element, in C++.
  std::string_view spelling;
  unsigned width = 0;
  bool isFloat = false;
  unsigned elements = 1;
};

/// The type that PTX calls `name`, such as "u32"; "u32*2" is a vector of two.
std::optional<Type> typeNamed(std::string_view name);

/// "uint32_t", or "ptx::vec<uint32_t, 4>".
std::string spell(const Type &type);

} // namespace hipshift::ptx
