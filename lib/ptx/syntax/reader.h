#pragma once

#include "lib/ptx/syntax/word_reader.h"

namespace hipshift::ptx {

/// Also takes operands and instructions from the front of a text. Throws Refusal.
class Reader : public WordReader {
public:
  using WordReader::WordReader;

  /// A name or a number. Arithmetic on integers gives its value.
  Operand scalar();
  Instruction instruction();

private:
  Operand operand();
  Operand list(Operand::Kind kind, std::string_view closing);
  Operand address();
};

} // namespace hipshift::ptx
