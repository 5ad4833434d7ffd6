#pragma once

#include "verify/compare/speed/speed.h"

namespace hipshift::pipeline {

/// How `compare` and `verify` judge records, and where they report.
struct JudgementOptions {
  compare::CompareOptions results;
  compare::SpeedOptions speed;
  fs::path report;

  /// Refuses bad patterns, and a report that cannot be written.
  void validate() const;
};

} // namespace hipshift::pipeline
