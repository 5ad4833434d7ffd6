#pragma once

#include "verify/bench/results.h"

namespace hipshift::bench {

struct HealthFinding {
  std::string gpu;
  /// False for a result that is as expected, or that cannot be judged.
  bool isProblem = false;
  /// Its peak is known.
  bool isJudged = false;
  /// Whole sentences: the result, and for a problem its likely cause.
  std::string text;
};

/// Judges each GPU's memory and link by its best result under any target, since a slow port is no fault of
/// the GPU's.
std::vector<HealthFinding> judgeHealth(const Results &results);

/// A GPU with a problem fails, as wrong results do.
compare::Verdict verdictWithHealth(const Results &results);

} // namespace hipshift::bench
