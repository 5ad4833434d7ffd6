#pragma once

#include "verify/compare/speed/speed.h"

namespace hipshift {

/// How `compare` and `verify` judge records, and where they report.
struct JudgementOptions {
  CompareOptions results;
  SpeedOptions speed;
  fs::path report;

  /// Refuses bad patterns, and a report that cannot be written.
  void validate() const;
};

} // namespace hipshift
