#pragma once

#include "lib/support/files.h"
#include "lib/support/parallel.h"

#include <vector>

namespace hipshift::bench {

/// Which benchmarks to run or to read, and where their results go.
struct Request {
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
};

} // namespace hipshift::bench
