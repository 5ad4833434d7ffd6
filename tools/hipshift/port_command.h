#pragma once

#include "tools/hipshift/analysis_options.h"
#include "tools/hipshift/report_options.h"
#include "tools/hipshift/source_options.h"

namespace hipshift::cli {

struct PortCommand {
  project::SourceOptions input;
  AnalysisOptions analysis{};
  ReportOptions report{};
  fs::path output{};
  bool overwrite = false;
  bool inPlace = false;
  bool printsDiff = false;
  bool undo = false;

  void describe(CLI::App &app);
  [[nodiscard]] Status execute() const;

private:
  [[nodiscard]] Status takeBack() const;
  [[nodiscard]] Status portToOutput() const;
  [[nodiscard]] Status portInPlace() const;
  [[nodiscard]] Status portAsDiff() const;
};

} // namespace hipshift::cli
