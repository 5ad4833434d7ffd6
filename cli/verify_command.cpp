#include "cli/verify_command.h"

#include "base/text.h"
#include "cli/port_command.h"
#include "cli/steps.h"
#include "verify/compare/table.h"
#include "verify/runner/runner.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hipshift {
namespace {

using Targets = std::vector<std::unique_ptr<Target>>;

/// `cuda` unless there is a stored reference. Then `hip-nvidia` if it can run, and an AMD GPU or else its
/// emulator.
Targets bestTargets(bool needsReference) {
  Targets targets;
  if (hasDevice(*makeTarget("hip-nvidia")))
    targets.push_back(makeTarget("hip-nvidia"));
  targets.push_back(makeTarget(hasDevice(*makeTarget("hip-amd")) ? "hip-amd" : "hip-emu"));
  if (needsReference)
    targets.insert(targets.begin(), makeTarget("cuda"));
  return targets;
}

Targets chooseTargets(const VerifyCommand &command) {
  const bool needsReference = command.reference.empty();
  Targets targets = command.targets.empty() ? bestTargets(needsReference) : Targets();
  for (const std::string &name : command.targets)
    targets.push_back(makeTarget(name));
  if (needsReference && targets.size() < 2)
    throw badInput("--on needs a reference and at least one other target, as in --on cuda,hip-nvidia; or "
                   "pass --reference");
  std::vector<std::string> names(targets.size());
  std::ranges::transform(targets, names.begin(), &Target::name);
  if (!needsReference)
    names.insert(names.begin(), command.reference.string());
  fmt::print(stderr, "hipshift: verifying {} against {}\n", join({names.begin() + 1, names.end()}, ", "),
             names.front());
  return targets;
}

/// The user's flags for the port, whose include folders are its own.
Arguments flagsForPort(const Project &original, const fs::path &port) {
  Arguments flags = original.flags;
  for (const fs::path &folder : original.includeFolders) {
    const fs::path inPort = port / folder.lexically_relative(original.root);
    flags.push_back("-I" +
                    (isWithin(folder, original.root) && fs::is_directory(inPort) ? inPort : folder).string());
  }
  return flags;
}

} // namespace

void VerifyCommand::describe(CLI::App &app) {
  input.describe(app);
  addExecutionOptions(app, execution);
  addCompareOptions(app, options);
  addTargetList(app, targets, "Targets, the reference first");
  app.add_option("--hip", existingPort, "Verify this port instead of making one");
  app.add_option("--reference", reference, "Compare with this record instead of running the original");
  app.add_option("--keep", keep, "Keep the port and the records in this folder");
}

Status VerifyCommand::execute() const {
  validate(options);
  const Project original = scanSources(input);
  const Targets chosen = chooseTargets(*this);
  std::optional<Record> expected;
  ExecutionOptions runs = execution;
  if (!reference.empty()) {
    expected = readRecord(reference);
    if (runs.arguments.empty())
      runs.arguments = expected->job.arguments;
    if (expected->job.target.starts_with("cuda") && expected->job.sourcesHash != original.sourcesHash())
      fmt::print(stderr, "hipshift: warning: {} was recorded from other sources than these\n",
                 reference.string());
  }

  const TemporaryFolder scratch;
  fs::path port = existingPort;
  Status status = Status::Success;
  if (port.empty()) {
    port = (keep.empty() ? scratch.path() : keep) / "port" / original.root.filename();
    PortCommand porting;
    porting.input = input;
    porting.output = port;
    status = porting.execute();
    if (original.isSingleFile)
      port /= original.sources.front().relative;
  }
  const Project ported = scanSources({.source = port, .compilerFlags = flagsForPort(original, port)});

  for (const std::unique_ptr<Target> &target : chosen) {
    std::fflush(stdout);
    Record record =
        buildAndRun(target->dialect() == Dialect::Cuda ? original : ported, *target, input.jobs, runs);
    if (!keep.empty())
      writeRecord(keep / (replaceAll(target->name(), ":", "-") + ".json"), record);
    if (!expected) {
      expected = std::move(record);
      continue;
    }
    const Comparison comparison = compareRecords(*expected, record, options);
    fmt::print("\n{}", formatComparison(*expected, record, comparison));
    status = worseOf(status, comparison.verdict);
  }
  return status;
}

} // namespace hipshift
