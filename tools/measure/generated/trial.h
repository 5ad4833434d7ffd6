#pragma once

#include "tools/measure/generated/programs.h"

#include <map>

namespace hipshift::measure {

enum class Outcome : std::uint8_t {
  /// The port prints on hip-emu what the original prints on cuda-emu.
  Right,
  /// `port` has an error for it.
  Reported,
  SilentlyWrong,
};

/// Ports the programs as one project in `folder`, and runs both versions. By seed.
std::map<std::uint32_t, Outcome> tryPrograms(const fs::path &folder, const std::vector<Program> &programs,
                                             const std::string &chip);

/// The least of a program that is still silently wrong by itself; the whole if no part is.
Program shrink(const fs::path &folder, const Program &program, const std::string &chip);

} // namespace hipshift::measure
