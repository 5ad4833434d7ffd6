#pragma once

#include "lib/port/output/writer.h"
#include "lib/port/port.h"
#include "tools/hipshift/command.h"

#include <cstdio>

namespace hipshift::cli {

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
  [[nodiscard]] Status conclude(const project::Project &project, const port::Port &port,
                                std::FILE *summary = stdout,
                                const port::Destination *written = nullptr) const;
};

} // namespace hipshift::cli
