#pragma once

#include "lib/support/error.h"
#include "lib/support/process.h"
#include "verify/compare/verdict.h"

namespace CLI {
class App;
}

// A command is a struct of its options with `describe`, which spells them, and `execute`. command_line.cpp
// lists the commands.
namespace hipshift::cli {

inline Status statusOf(compare::Verdict verdict) {
  if (verdict == compare::Verdict::Pass)
    return Status::Success;
  return verdict == compare::Verdict::Fail ? Status::NeedsAttention : Status::Inconclusive;
}

} // namespace hipshift::cli
