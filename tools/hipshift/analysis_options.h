#pragma once

#include "lib/port/output/writer.h"
#include "lib/port/port.h"
#include "tools/hipshift/source_options.h"

#include <string>
#include <vector>

namespace hipshift::cli {

/// How sources are ported and checked, wherever the result goes.
struct AnalysisOptions {
  bool skipParsing = false;
  bool check = false;
  /// "cuda" or "native".
  std::string warp = "cuda";
  std::vector<std::string> chips{};
  std::string rocm{};

  struct Analysis {
    project::Project project;
    port::Port port;
  };

  void describe(CLI::App &app);

  /// The rules that these options and the user's rule files give.
  [[nodiscard]] rules::RuleSet rules(const project::SourceOptions &input) const;
  [[nodiscard]] port::Port port(const project::SourceOptions &input, const project::Project &project,
                                const rules::RuleSet &rules) const;
  /// Scans and ports the sources.
  [[nodiscard]] Analysis analyse(const project::SourceOptions &input) const;

  /// These compile the port if --check was given.
  void checkWritten(const project::SourceOptions &input, const project::Project &project,
                    const port::Destination &destination, port::Port &port) const;
  void checkUnwritten(const project::SourceOptions &input, const project::Project &project,
                      port::Port &port) const;

private:
  [[nodiscard]] std::vector<std::string> chipsToCheck() const;
};

} // namespace hipshift::cli
