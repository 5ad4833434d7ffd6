#pragma once

#include "tools/hipshift/analysis_options.h"
#include "tools/hipshift/report_options.h"

namespace hipshift::cli {

struct ScanCommand {
  project::SourceOptions input;
  AnalysisOptions analysis{};
  ReportOptions report{.verb = "Scanned"};
  bool failsIfOutdated = false;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;
};

} // namespace hipshift::cli
