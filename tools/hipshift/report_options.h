#pragma once

#include "lib/port/port.h"
#include "tools/hipshift/command.h"

#include <cstdio>

namespace hipshift {

class Destination;

/// How `port` and `scan` tell their result.
struct ReportOptions {
  /// Where the report's files go; empty for none.
  fs::path folder{};
  /// The coverage, in percent, below which the command fails.
  std::optional<double> leastCoverage{};
  /// The threshold alone decides the exit status.
  bool allowsErrors = false;
  /// The first word of the summary.
  std::string_view verb = "Ported";

  void describe(CLI::App &app);
  /// Refuses, before the long work, a folder that cannot be written.
  void prepare() const;
  /// Prints the findings to stderr and the summary to `summary`, writes the report, and gives the exit
  /// status.
  [[nodiscard]] Status conclude(const Project &project, const Port &port, std::FILE *summary = stdout,
                                const Destination *written = nullptr) const;
};

} // namespace hipshift
