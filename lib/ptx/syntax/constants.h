#pragma once

#include "lib/ptx/syntax/word_reader.h"

// Arithmetic on integers in an operand, such as `(31 << 8) | 3`. It has C's precedence and 64 bits.
namespace hipshift::ptx {

/// Whether the next word is an operator between two constants.
bool isAtOperator(const WordReader &reader);

std::uint64_t readConstant(WordReader &reader);
/// For an expression whose first number has been taken.
std::uint64_t finishConstant(WordReader &reader, std::uint64_t first);

} // namespace hipshift::ptx
