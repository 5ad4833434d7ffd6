#include "verify/pipeline/placement.h"

#include "verify/build/builder.h"
#include "verify/build/bundle.h"
#include "verify/pipeline/steps.h"
#include "verify/run/remote/remote.h"
#include "verify/run/runner/interleaving.h"

#include "lib/support/parallel.h"
#include "lib/support/replayed_input.h"
#include "lib/support/text.h"
#include <fmt/format.h>

#include <future>

namespace hipshift::pipeline {
namespace {

using run::FolderPlan;

/// One side's build or run seldom keeps all cores busy, and more would need too much memory.
constexpr unsigned sidesAtOnce = 2;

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

bool importsAny(const fs::path &bundle, std::initializer_list<std::string_view> symbols) {
  const std::string program = readFile(bundle / run::bundle::program);
  return std::ranges::any_of(symbols, [&](std::string_view symbol) {
    return contains(program, fmt::format("{0}{1}{0}", '\0', symbol));
  });
}

/// Only for a program that may read it, since it may be meant for a shell loop around hipshift.
void addStandardInput(const fs::path &bundle) {
  if (importsAny(bundle,
                 {"stdin", "scanf", "__isoc99_scanf", "__isoc23_scanf", "getchar", "_ZSt3cin", "/dev/stdin"}))
    writeFile(bundle / run::bundle::input, ReplayedInput::whole());
}

/// Whether it is not timed, and shares nothing with another version: tracing gives each its own files.
bool mayRunBesideOthers(const record::Job &job, const fs::path &bundle) {
  return job.isEmulated() && job.trace.runs > 0 && job.launcher.empty() && job.keptLinks.empty() &&
         importsAny(bundle, {"__libc_start_main"}) &&
         !importsAny(bundle,
                     {"shm_open", "shmget", "sem_open", "bind", "fork", "system", "popen", "MPI_Init"});
}

/// Versions that run together, by their index. Those that run here have a run, and the others a bundle.
struct Group {
  std::vector<std::size_t> members;
  std::vector<run::JobRun> runs;
  std::vector<fs::path> bundles;
};

record::Job compile(const Version &version, const fs::path &folder, unsigned jobs) {
  return build::buildProgram(*version.project, *version.placement.target, folder, jobs,
                             version.execution.build);
}

/// Also gives the program the modules that its build has made.
record::Job complete(record::Job job, const Version &version, const fs::path &folder, unsigned jobs,
                     FolderPlan &workingFolder) {
  job = completeJob(std::move(job), *version.project, folder, jobs, version.execution);
  if (const fs::path modules = folder / run::bundle::modules; fs::exists(modules))
    for (const fs::path &entry : fs::recursive_directory_iterator(modules))
      if (const fs::path name = entry.lexically_relative(modules);
          fs::is_regular_file(entry) || !workingFolder.entries().contains(name))
        workingFolder.put(entry, name);
  return job;
}

void makeBundle(const record::Job &job, const FolderPlan &workingFolder, const fs::path &folder) {
  build::completeBundle(workingFolder, job, folder);
  fs::remove_all(folder / run::bundle::modules);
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
  const record::Job job = complete(compile(version, folder, jobs), version, folder, jobs, workingFolder);
  return {job, folder, std::move(workingFolder), attached};
}

void bundleVersion(const Version &version, const fs::path &folder, unsigned jobs) {
  FolderPlan workingFolder = workingFolderOf(version, folder);
  const record::Job job = complete(compile(version, folder, jobs), version, folder, jobs, workingFolder);
  makeBundle(job, workingFolder, folder);
}

BuiltVersions::BuiltVersions(const std::vector<Version> &versions, unsigned jobs) : jobs_(jobs) {
  std::vector<FolderPlan> workingFolders;
  std::vector<std::packaged_task<record::Job()>> compilations;
  for (const Version &version : versions) {
    const fs::path folder = scratch_.path() / std::to_string(built_.size());
    built_.push_back({version.placement.machine, folder});
    fs::create_directory(folder);
    workingFolders.push_back(workingFolderOf(version, folder));
    compilations.emplace_back([&version, folder, jobs] { return compile(version, folder, jobs); });
  }
  parallelFor(versions.size(), std::min(jobs, sidesAtOnce),
              [&](std::size_t index) { compilations[index](); });

  for (std::size_t index = 0; index < versions.size(); ++index) {
    const auto &[target, machine] = versions[index].placement;
    Built &built = built_[index];
    built.start.job.platform = target->platform();
    try {
      record::Job job = complete(compilations[index].get_future().get(), versions[index], built.folder, jobs,
                                 workingFolders[index]);
      if (machine.isLocal()) {
        built.workingFolder = std::move(workingFolders[index]);
        built.start.job = std::move(job);
      } else {
        makeBundle(job, workingFolders[index], built.folder);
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
  bool areIndependent = true;
  for (const Built &built : built_) {
    record::Job &job = records.emplace_back(built.start).job;
    if (!built.start.notRun.empty())
      continue;
    Group &group = groups[{built.machine.name, job.platform}];
    if (adjust)
      adjust(job);
    areIndependent = areIndependent && built.workingFolder && mayRunBesideOthers(job, built.folder);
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

  // With a GPU, one group runs after another, so that an emulator's load on the CPU does not disturb its
  // timings.
  parallelFor(groups.size(), areIndependent ? std::min(jobs_, sidesAtOnce) : 1, [&](std::size_t index) {
    Group &group = std::next(groups.begin(), static_cast<std::ptrdiff_t>(index))->second;
    if (group.members.empty())
      return;
    const run::Machine &machine = built_[group.members.front()].machine;
    if (!machine.isLocal())
      fmt::print(stderr, "hipshift: running on {}\n", machine.name);
    std::vector<record::Record> made = machine.isLocal() ? run::runInterleaved(std::move(group.runs))
                                                         : run::runRemotely(machine, group.bundles);
    for (std::size_t member = 0; member < made.size(); ++member)
      records[group.members[member]] = std::move(made[member]);
  });
  return records;
}

} // namespace hipshift::pipeline
