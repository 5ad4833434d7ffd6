#pragma once

#include "lib/ptx/registers.h"

namespace hipshift::ptx {

struct CarryUse {
  /// Some instruction may read a carry that the statement has not set.
  bool needs = false;
  bool sets = false;
  /// No guard or branch can skip the setting.
  bool alwaysSets = false;
};

CarryUse carryUse(const std::vector<Statement> &statements);

struct Surroundings {
  /// Names that the C++ must not use, such as the parameters of the macro that it is part of.
  Names taken{};
  /// The C++ that holds the carry flag between asm statements; empty if nothing does.
  std::string carry{};
};

/// One C++ expression that does what the statement does, as the text before, between and after the operands'
/// own expressions: each is evaluated once, where it stands. Throws Refusal.
///   "popc.b32 %0, %1;"  ->  "", " = hipshift::ptx::popc<uint32_t>(", ")"
std::vector<std::string> translate(const AsmStatement &statement, const Surroundings &surroundings);

} // namespace hipshift::ptx
