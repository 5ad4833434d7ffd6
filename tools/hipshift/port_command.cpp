#include "tools/hipshift/port_command.h"

#include "lib/port/output/in_place.h"
#include "lib/port/output/patch.h"
#include "lib/port/output/writer.h"
#include "lib/report/kept_port.h"
#include "lib/rules/rules.h"
#include "lib/support/standard_output.h"
#include "lib/support/text.h"
#include "tools/hipshift/next_step.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <utility>

namespace hipshift::cli {

using port::InPlaceTree;

void PortCommand::describe(CLI::App &app) {
  addSourceOptions(app, input);
  CLI::Option *toOutput =
      app.add_option("-o,--output", output, "The folder, or for one source the file, to write");
  CLI::Option *toSource =
      app.add_flag("--in-place", inPlace, "Change SRC itself, and keep the originals")->excludes(toOutput);
  CLI::Option *toPatch = app.add_flag("--diff", printsDiff, "Print a patch for git apply, and change nothing")
                             ->excludes(toOutput, toSource);
  app.add_flag("--undo", undo, "Take back the latest --in-place")->excludes(toOutput, toPatch);
  app.add_flag("--force", overwrite, "Replace output files that were changed by hand");
  analysis.describe(app);
  report.describe(app);
}

Status PortCommand::execute() const {
  if (undo)
    return takeBack();
  if (output.empty() && !inPlace && !printsDiff)
    throw badInput("--output is required, or else --in-place or --diff");
  report.prepare();
  if (inPlace)
    return portInPlace();
  InPlaceTree::refuseHalfPorted(input.source);
  return printsDiff ? portAsDiff() : portToOutput();
}

Status PortCommand::takeBack() const {
  const InPlaceTree::Undone undone = InPlaceTree(input).undo();
  fmt::print("Took back the changes to {}.\n", counted(undone.files, "file"));
  for (const fs::path &file : undone.kept)
    fmt::print(stderr,
               "hipshift: kept {}, which is still ported and has no original. Delete it if the port copied "
               "it from outside the tree, and otherwise restore it from version control\n",
               printable(file.string()));
  return undone.kept.empty() ? Status::Success : Status::NeedsAttention;
}

Status PortCommand::portToOutput() const {
  AnalysisOptions::Analysis found = analysis.scan(input);
  const port::Destination destination(found.project, output);
  analysis.port(input, found);
  const AnalysisOptions::Output written{destination, overwrite};
  analysis.finish(input, found, !report.folder.empty(), &written);
  const Status status = report.conclude(found.project, found.port, stdout, &destination);
  printNextStep(input.source, found.project, found.port, output);
  return status;
}

Status PortCommand::portInPlace() const {
  const InPlaceTree tree(input);
  if (tree.recover())
    fmt::print(stderr, "hipshift: an earlier run was interrupted; starting again from the originals\n");
  AnalysisOptions::Analysis found = analysis.analyse(input);
  // Whatever stops the check then leaves the tree as it was.
  analysis.finish(input, found, !report.folder.empty());
  if (const std::vector<port::Change> changes = port::changesToSource(found.project, found.port);
      !changes.empty())
    fmt::print(stderr, "hipshift: the originals are in {}; --undo brings them back\n",
               printable(fs::proximate(tree.apply(changes)).string()));
  const Status status = report.conclude(found.project, found.port, stdout);
  printNextStep(input.source, found.project, found.port, input.source);
  return status;
}

Status PortCommand::portAsDiff() const {
  AnalysisOptions::Analysis found = analysis.analyse(input);
  analysis.finish(input, found, !report.folder.empty());
  const fs::path base = port::patchBase(found.project.root);
  const std::string patch = port::formatPatch(port::changesToSource(found.project, found.port),
                                              found.project.root.lexically_relative(base));
  // git apply skips what comes before the first file.
  if (found.port.kept && !patch.empty())
    printVerbatim(hipshift::report::formatPullRequest(found.project, found.port));
  printVerbatim(patch);
  if (!patch.empty())
    fmt::print(stderr, "hipshift: apply the patch with `git apply` in {}\n", printable(base.string()));
  return report.conclude(found.project, found.port, stderr);
}

} // namespace hipshift::cli
