#include "lib/ptx/syntax/statement.h"

#include "lib/support/text.h"

namespace hipshift::ptx {

std::string Instruction::name() const {
  return modifiers.empty() ? opcode : opcode + "." + join(modifiers, ".");
}

} // namespace hipshift::ptx
