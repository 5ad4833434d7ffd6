#pragma once

#include "verify/pipeline/configuration.h"
#include "verify/pipeline/listener.h"
#include "verify/pipeline/request.h"
#include "verify/report/result_json.h"

namespace hipshift::pipeline {

/// The programs of a configuration, to be verified one after another.
struct Suite {
  Configuration configuration;
  /// What the user asked of all the programs.
  VerifyRequest given;
  /// That with each program's own settings, in the configuration's order.
  std::vector<VerifyRequest> requests{};
  /// The options behind `given` that can change a result, each with its values.
  std::vector<Arguments> givenOptions{};
  /// Skips the programs that passed or failed last time and have not changed.
  bool resume = false;
};

/// Checks every request before the first build. A program that cannot be verified is inconclusive, and the
/// others go on. The report is written again after each.
std::vector<verify_report::ProgramReport> verifySuite(const Suite &suite, Listener &listener);

} // namespace hipshift::pipeline
