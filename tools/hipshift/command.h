#pragma once

#include "base/error.h"
#include "base/process.h"

namespace CLI {
class App;
}

// A command is a struct of its options with `describe`, which spells them, and `execute`. command_line.cpp
// lists the commands.
namespace hipshift {

/// A difference outweighs a doubt, which outweighs success.
inline Status worseOf(Status first, Status second) {
  return first == Status::NeedsAttention || second == Status::Success ? first : second;
}

} // namespace hipshift
