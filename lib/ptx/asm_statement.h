#pragma once

#include "lib/source/tokens.h"

namespace hipshift::ptx {

/// `"=r"(x)`
struct AsmOperand {
  std::string constraint;
  source::TokenRange expression{};

  [[nodiscard]] bool isOutput() const { return constraint.starts_with('=') || constraint.starts_with('+'); }
};

/// `asm volatile("..." : outputs : inputs : clobbers)`
struct AsmStatement {
  /// From the keyword to the closing parenthesis.
  source::TokenRange tokens;
  /// The template, with `%%` as `%` and with `%[name]` as the operand's number.
  std::string text{};
  std::vector<AsmOperand> operands{};
  /// Why the template or the operands are known only in part; empty if they are known.
  std::string unreadable{};
};

/// The statement whose keyword is at `index`, if there is one, whichever processor it is for.
std::optional<AsmStatement> asmStatementAt(const source::TokenizedText &tokens, source::TokenIndex index);

/// Tells PTX from the assembly of a host or of an AMD GPU.
bool isPtx(const source::TokenizedText &tokens, const AsmStatement &statement);

} // namespace hipshift::ptx
