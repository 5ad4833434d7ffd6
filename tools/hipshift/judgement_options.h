#pragma once

#include "cli/execution_options.h"
#include "verify/compare/speed.h"

namespace hipshift {

/// How `compare` and `verify` judge records, and where they report.
struct JudgementOptions {
  CompareOptions results;
  SpeedOptions speed;
  fs::path report;

  void describe(CLI::App &app);
  /// Refuses bad patterns, and a report that cannot be written.
  void validate() const;
};

} // namespace hipshift
