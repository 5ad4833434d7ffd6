#include "verify/pipeline/placement.h"

#include "verify/build/bundle.h"
#include "verify/pipeline/steps.h"
#include "verify/run/remote/remote.h"
#include "verify/run/runner/interleaving.h"

#include "lib/support/replayed_input.h"
#include "lib/support/text.h"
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

/// Only for a program that may read it, since it may be meant for a shell loop around hipshift.
void addStandardInput(const fs::path &bundle) {
  const std::string program = readFile(bundle / run::bundle::program);
  const auto imports = [&](std::string_view symbol) {
    return contains(program, fmt::format("{0}{1}{0}", '\0', symbol));
  };
  if (std::ranges::any_of(std::array{"stdin", "scanf", "__isoc99_scanf", "__isoc23_scanf", "getchar",
                                     "_ZSt3cin", "/dev/stdin"},
                          imports))
    writeFile(bundle / run::bundle::input, ReplayedInput::whole());
}

/// Versions that run together, by their index. Those that run here have a run, and the others a bundle.
struct Group {
  std::vector<std::size_t> members;
  std::vector<run::JobRun> runs;
  std::vector<fs::path> bundles;
};

/// Builds the version, and gives its program the modules that the build has made.
record::Job buildInto(const fs::path &folder, const Version &version, unsigned jobs,
                      FolderPlan &workingFolder) {
  record::Job job = buildJob(*version.project, *version.placement.target, folder, jobs, version.execution);
  if (const fs::path modules = folder / run::bundle::modules; fs::exists(modules))
    for (const fs::path &entry : fs::recursive_directory_iterator(modules))
      if (const fs::path name = entry.lexically_relative(modules);
          fs::is_regular_file(entry) || !workingFolder.entries().contains(name))
        workingFolder.put(entry, name);
  return job;
}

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
  const record::Job job = buildInto(folder, version, jobs, workingFolder);
  return {job, folder, std::move(workingFolder), attached};
}

void bundleVersion(const Version &version, const fs::path &folder, unsigned jobs) {
  FolderPlan workingFolder = workingFolderOf(version, folder);
  const record::Job job = buildInto(folder, version, jobs, workingFolder);
  build::completeBundle(workingFolder, job, folder);
  fs::remove_all(folder / run::bundle::modules);
}

BuiltVersions::BuiltVersions(const std::vector<Version> &versions, unsigned jobs) {
  for (const Version &version : versions) {
    const auto &[target, machine] = version.placement;
    Built &built = built_.emplace_back(Built{machine, scratch_.path() / std::to_string(built_.size())});
    fs::create_directory(built.folder);
    built.start.job.platform = target->platform();
    try {
      if (machine.isLocal()) {
        built.workingFolder = workingFolderOf(version, built.folder);
        built.start.job = buildInto(built.folder, version, jobs, *built.workingFolder);
      } else {
        bundleVersion(version, built.folder, jobs);
        addStandardInput(built.folder);
      }
    } catch (const Error &error) {
      if (error.status() != Status::Inconclusive)
        throw;
      built.start = notRun(*target, error);
      built.start.machine = machine.name;
    }
  }
}

std::vector<record::Record> BuiltVersions::run(const std::function<void(record::Job &)> &adjust) const {
  std::vector<record::Record> records;
  std::map<std::pair<std::string, record::Platform>, Group> groups;
  for (const Built &built : built_) {
    record::Job &job = records.emplace_back(built.start).job;
    if (!built.start.notRun.empty())
      continue;
    Group &group = groups[{built.machine.name, job.platform}];
    if (adjust)
      adjust(job);
    try {
      if (built.workingFolder)
        group.runs.emplace_back(job, built.folder, *built.workingFolder, false);
      else
        group.bundles.push_back(built.folder);
      group.members.push_back(records.size() - 1);
    } catch (const Error &error) {
      if (error.status() != Status::Inconclusive)
        throw;
      records.back().notRun = error.what();
    }
  }

  // One group after another, so that an emulator's load on the CPU does not disturb a GPU's timings.
  for (auto &[place, group] : groups) {
    if (group.members.empty())
      continue;
    const run::Machine &machine = built_[group.members.front()].machine;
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
