#pragma once

#include "lib/port/check/spills.h"
#include "lib/port/output/writer.h"
#include "lib/port/port.h"
#include "tools/hipshift/source_options.h"

#include "verify/build/ask/original_build.h"
#include <string>
#include <vector>

namespace hipshift::cli {

/// How sources are ported and checked, wherever the result goes.
struct AnalysisOptions {
  bool skipParsing = false;
  bool check = false;
  bool keepsCuda = false;
  /// "cuda" or "native".
  std::string warp = "cuda";
  std::vector<std::string> chips{};
  std::string rocm{};

  build::BuildOptions build{};
  /// --build or --build-arg was given.
  bool asksBuild = false;

  struct Analysis {
    rules::RuleSet rules;
    project::Project project;
    std::optional<build::OriginalBuild> build{};
    port::Port port{};
  };

  void describe(CLI::App &app);

  /// Scans the sources, and asks their build if that is wanted.
  [[nodiscard]] Analysis scan(project::SourceOptions input) const;
  void port(const project::SourceOptions &input, Analysis &analysis) const;
  /// Both of those.
  [[nodiscard]] Analysis analyse(const project::SourceOptions &input) const;

  /// Where a port is written, and whether hand edits there are replaced.
  struct Output {
    const port::Destination &destination;
    bool overwrites;
  };
  /// Writes the port, if there is an `output`. Compiles it if --check was given, and asks its build if the
  /// original's was asked. Kernels that spill get a bound if that helps. A report lists every kernel, which
  /// takes longer.
  void finish(const project::SourceOptions &input, Analysis &analysis, bool writesReport,
              const Output *output = nullptr) const;

private:
  [[nodiscard]] port::Port portWith(const project::SourceOptions &input, const Analysis &analysis,
                                    const port::LaunchBounds &bounds) const;
  /// Without `written`, it works in a temporary folder.
  void checkPort(const project::SourceOptions &input, const Analysis &analysis, port::Port &made,
                 bool writesReport, const port::Destination *written) const;
  /// The rules that these options and the user's rule files give.
  [[nodiscard]] rules::RuleSet rules(const project::SourceOptions &input) const;
};

} // namespace hipshift::cli
