#pragma once

#include "lib/support/process.h"

#include <functional>

namespace hipshift::measure {

struct TriedMutant {
  std::string kind;
  /// "file:line: the line as it was  ->  as it is".
  std::string place;
  /// "failed" or "inconclusive"; for one that passed, "not run", "same values" or "within tolerance".
  std::string outcome;
};

/// Verifies a program, and then `count` seeded mutants of its port against the same reference. Mutants that
/// do not compile do not count. Returns false if the port itself does not pass.
bool tryMutants(const fs::path &output, const fs::path &program, const Arguments &arguments, unsigned count,
                const std::function<void(const TriedMutant &)> &tell);

} // namespace hipshift::measure
