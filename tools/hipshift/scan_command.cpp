#include "tools/hipshift/scan_command.h"

#include "lib/port/output/changes.h"
#include "lib/project/kept_tree.h"
#include "tools/hipshift/next_step.h"

#include <CLI/CLI.hpp>

namespace hipshift::cli {

void ScanCommand::describe(CLI::App &app) {
  addSourceOptions(app, input);
  analysis.describe(app);
  report.describe(app);
  app.add_flag("--allow-errors", report.allowsErrors, "Let --fail-under alone decide the exit status")
      ->needs("--fail-under");
  app.add_flag("--fail-if-outdated", failsIfOutdated,
               "Exit 1 if porting a --keep-cuda tree again would change it")
      ->excludes("--allow-errors");
}

Status ScanCommand::execute() const {
  report.prepare();
  if (failsIfOutdated && fs::exists(input.source) && !project::isKeptTree(input.source))
    throw badInput("--fail-if-outdated is for a tree that --keep-cuda has ported, and {} has no {}",
                   input.source.string(), project::keptTreeMark().string());
  AnalysisOptions::Analysis found = analysis.analyse(input);
  if (failsIfOutdated)
    for (const port::Change &change : port::changesToSource(found.project, found.port))
      found.port.findings.push_back(rules::Finding::of(
          "port-outdated", found.project.root / change.relative, {},
          change.before ? "porting again would change this file" : "porting again would add this file"));
  analysis.finish(input, found, !report.folder.empty());
  const Status status = report.conclude(found.project, found.port);
  if (!found.project.isKept)
    printNextStep(input.source, found.project, found.port, {});
  return status;
}

} // namespace hipshift::cli
