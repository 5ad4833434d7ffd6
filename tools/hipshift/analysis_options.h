#pragma once

#include "lib/port/port.h"
#include "tools/hipshift/source_options.h"

#include <string>
#include <vector>

namespace hipshift {

class Destination;

/// How sources are ported and checked, wherever the result goes.
struct AnalysisOptions {
  bool skipParsing = false;
  bool check = false;
  /// "cuda" or "native".
  std::string warp = "cuda";
  std::vector<std::string> chips{};

  struct Analysis {
    Project project;
    Port port;
  };

  void describe(CLI::App &app);

  /// The rules that these options and the user's rule files give.
  [[nodiscard]] RuleSet rules(const SourceOptions &input) const;
  [[nodiscard]] Port port(const SourceOptions &input, const Project &project, const RuleSet &rules) const;
  /// Scans and ports the sources.
  [[nodiscard]] Analysis analyse(const SourceOptions &input) const;

  /// These compile the port if --check was given.
  void checkWritten(const SourceOptions &input, const Project &project, const Destination &destination,
                    Port &port) const;
  void checkUnwritten(const SourceOptions &input, const Project &project, Port &port) const;

private:
  [[nodiscard]] std::vector<std::string> chipsToCheck() const;
};

} // namespace hipshift
