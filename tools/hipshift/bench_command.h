#pragma once

#include "base/parallel.h"
#include "cli/command.h"

namespace hipshift {

struct BenchCommand {
  std::vector<std::string> targets;
  /// Empty for all.
  std::vector<std::string> benchmarks;
  bool quick = false;
  /// 0 for the default.
  int repeats = 0;
  double secondsAllowed = 600;
  unsigned jobs = availableCores();
  fs::path machines;
  /// Records made earlier, or folders of them.
  std::vector<fs::path> from;
  std::string baseline;
  fs::path report;
  fs::path bundle;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift
