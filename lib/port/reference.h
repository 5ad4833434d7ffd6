#pragma once

#include "lib/source/tokens.h"

namespace hipshift::port {

/// One use of something of CUDA's: a name, a header, a launch or an asm statement.
struct Reference {
  enum class Outcome { Converted, SameInHip, Left };

  std::string name;
  std::string library;
  source::Position position;
  Outcome outcome = Outcome::Left;
  /// What stands in its place in the port.
  std::string replacement{};
};

} // namespace hipshift::port
