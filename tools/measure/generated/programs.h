#pragma once

#include "lib/support/files.h"

#include <cstdint>
#include <vector>

namespace hipshift::measure {

/// A kernel of up to three pieces, and a host function that prints what they add up to.
struct Program {
  std::uint32_t seed = 0;
  /// For shrinking: the pieces that are kept, as bits, and whether all is spelt directly.
  unsigned pieces = 7;
  bool isPlain = false;

  /// Its files start with this, and so does the line that it prints.
  [[nodiscard]] std::string name() const;
};

/// Writes one CUDA project, which runs the programs that its arguments name, or all. Compiling takes far
/// longer than running, so several share it. The first seed chooses what the project's build asks for.
void writeProject(const fs::path &folder, const std::vector<Program> &programs);

} // namespace hipshift::measure
