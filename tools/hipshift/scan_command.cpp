#include "tools/hipshift/scan_command.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {

void ScanCommand::describe(CLI::App &app) {
  addSourceOptions(app, input);
  analysis.describe(app);
  report.describe(app);
  app.add_flag("--allow-errors", report.allowsErrors, "Let --fail-under alone decide the exit status")
      ->needs("--fail-under");
}

Status ScanCommand::execute() const {
  report.prepare();
  AnalysisOptions::Analysis found = analysis.analyse(input);
  analysis.checkPort(input, found);
  return report.conclude(found.project, found.port);
}

} // namespace hipshift::cli
