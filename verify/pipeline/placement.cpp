#include "verify/pipeline/placement.h"

#include "verify/build/bundle.h"
#include "verify/pipeline/steps.h"
#include "verify/run/remote/remote.h"
#include "verify/run/runner/interleaving.h"

#include <fmt/format.h>

namespace hipshift::pipeline {
namespace {

using run::FolderPlan;

/// `folder` is where the version is built.
FolderPlan workingFolderOf(const Version &version, const fs::path &folder) {
  FolderPlan plan = build::planWorkingFolder(*version.project, version.execution.build.links);
  for (const fs::path &input : version.inputs) {
    if (!fs::exists(input))
      throw badInput("the input {} does not exist", input.string());
    if (isWithin(folder, input))
      throw badInput("the input {} holds the folder that it would be copied to", input.string());
    const fs::path named = fs::absolute(input).lexically_normal();
    plan.put(input, (named.has_filename() ? named : named.parent_path()).filename());
  }
  return plan;
}

/// Versions that run together, by their index. Those that run here have a run, and the others a bundle.
struct Group {
  std::vector<std::size_t> members;
  std::vector<run::JobRun> runs;
  std::vector<fs::path> bundles;
};

} // namespace

std::string Placement::name() const { return target->name() + (machine.isLocal() ? "" : "@" + machine.name); }

Placement parsePlacement(std::string_view specification, const std::vector<run::Machine> &machines) {
  const std::size_t at = specification.find('@');
  return {build::makeTarget(specification.substr(0, at)),
          at == std::string_view::npos ? run::Machine()
                                       : run::findMachine(specification.substr(at + 1), machines)};
}

Version versionOf(const project::Project &project, const Placement &placement, ExecutionOptions execution,
                  const ProgramEntry &program, const std::vector<fs::path> &inputs) {
  execution.build.commands =
      placement.target->dialect() == build::Dialect::Cuda ? program.cudaCommands : program.hipCommands;
  return {&project, placement, std::move(execution), inputs};
}

run::JobRun prepareRun(const Version &version, const fs::path &folder, unsigned jobs, bool attached) {
  FolderPlan workingFolder = workingFolderOf(version, folder);
  const record::Job job =
      buildJob(*version.project, *version.placement.target, folder, jobs, version.execution);
  return {job, folder, std::move(workingFolder), attached};
}

void bundleVersion(const Version &version, const fs::path &folder, unsigned jobs) {
  const FolderPlan workingFolder = workingFolderOf(version, folder);
  build::completeBundle(
      workingFolder, buildJob(*version.project, *version.placement.target, folder, jobs, version.execution),
      folder);
}

std::vector<record::Record> runVersions(const std::vector<Version> &versions, unsigned jobs) {
  const TemporaryFolder scratch;
  std::vector<record::Record> records(versions.size());
  std::map<std::pair<std::string, record::Platform>, Group> groups;
  for (std::size_t index = 0; index < versions.size(); ++index) {
    const auto &[target, machine] = versions[index].placement;
    const fs::path folder = scratch.path() / std::to_string(index);
    fs::create_directory(folder);
    Group &group = groups[{machine.name, target->platform()}];
    try {
      if (machine.isLocal()) {
        group.runs.push_back(prepareRun(versions[index], folder, jobs, false));
      } else {
        bundleVersion(versions[index], folder, jobs);
        group.bundles.push_back(folder);
      }
      group.members.push_back(index);
    } catch (const Error &error) {
      if (error.status() != Status::Inconclusive)
        throw;
      records[index] = notRun(*target, error);
      records[index].machine = machine.name;
    }
  }

  // One group after another, so that an emulator's load on the CPU does not disturb a GPU's timings.
  for (auto &[place, group] : groups) {
    if (group.members.empty())
      continue;
    const run::Machine &machine = versions[group.members.front()].placement.machine;
    if (!machine.isLocal())
      fmt::print(stderr, "hipshift: running on {}\n", machine.name);
    std::vector<record::Record> made = machine.isLocal() ? run::runInterleaved(std::move(group.runs))
                                                         : run::runRemotely(machine, group.bundles);
    for (std::size_t member = 0; member < made.size(); ++member)
      records[group.members[member]] = std::move(made[member]);
  }
  return records;
}

} // namespace hipshift::pipeline
