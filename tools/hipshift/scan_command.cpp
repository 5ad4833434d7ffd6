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
  auto [project, port] = analysis.analyse(input);
  analysis.checkUnwritten(input, project, port);
  return report.conclude(project, port);
}

} // namespace hipshift::cli
