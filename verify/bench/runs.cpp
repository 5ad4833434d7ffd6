#include "verify/bench/runs.h"

#include "lib/port/output/writer.h"
#include "lib/report/terminal.h"
#include "lib/rules/build_rules.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"
#include "verify/bench/results.h"
#include "verify/build/bundle.h"
#include "verify/pipeline/placement.h"
#include "verify/pipeline/steps.h"

#include <algorithm>
#include <deque>
#include <set>

namespace hipshift::bench {
namespace {

using build::Dialect;
using pipeline::Placement;
using pipeline::Version;
using project::Project;
using record::Record;

constexpr int usualRepeats = 5;

fs::path sourcesFolder() { return installedPath("share/hipshift/samples/bench"); }

std::vector<std::string> targetsHere() {
  std::vector<std::string> targets;
  for (const char *name : {"cuda", "hip-nvidia", "hip-amd"})
    if (pipeline::hasDevice(*build::makeTarget(name)))
      targets.emplace_back(name);
  return targets.empty() ? std::vector<std::string>{"hip-emu"} : targets;
}

std::vector<Placement> placementsFor(const Request &request) {
  const std::vector<run::Machine> machines = request.machines.empty()
                                                 ? std::vector<run::Machine>()
                                                 : pipeline::readConfiguration(request.machines).machines;
  std::vector<Placement> placements;
  std::set<std::string> names;
  for (const std::string &name : request.targets.empty() ? targetsHere() : request.targets)
    if (!names.insert(placements.emplace_back(pipeline::parsePlacement(name, machines)).name()).second)
      throw badInput("--on names {} twice", placements.back().name());
  return placements;
}

/// Empty if the benchmark can run there.
std::string_view reasonToSkip(const Benchmark &benchmark, const build::Target &target) {
  if (benchmark.needsBlas && target.platform() == record::Platform::Nvidia &&
      target.dialect() == Dialect::Hip)
    return "it needs a hipBLAS built for NVIDIA, which ROCm's packages do not have";
  if (benchmark.needsBlas && target.libraryFile({.cuda = {"cublas"}, .hip = "hipblas"}).empty())
    return target.dialect() == Dialect::Cuda
               ? "it needs cuBLAS: set CUDA_PATH to a toolkit that has the library"
               : "it needs hipBLAS: set ROCM_PATH to a ROCm that has the library";
  return {};
}

/// The benchmarks' sources and their port, and which version runs where.
class Plan {
public:
  struct Entry {
    const Benchmark *benchmark = nullptr;
    std::vector<Version> versions{};
  };

  std::vector<Entry> entries;
  std::vector<Record> skipped;

  explicit Plan(const Request &request) : request_(request) {
    const std::vector<Placement> placements = placementsFor(request);
    for (const Benchmark &benchmark : suite)
      if (request.benchmarks.empty() || std::ranges::count(request.benchmarks, benchmark.name) > 0) {
        Entry &entry = entries.emplace_back(Entry{&benchmark});
        for (const Placement &placement : placements)
          add(entry, placement);
      }
    port();
    for (Entry &entry : entries)
      for (Version &version : entry.versions) {
        const fs::path folder =
            version.placement.target->dialect() == Dialect::Cuda ? sourcesFolder() : port_;
        version.project =
            &projects_.emplace_back(Project::scan(folder / fileOf(entry), {}, rules::builtInRules(), {}));
      }
  }

private:
  static std::string fileOf(const Entry &entry) { return std::string(entry.benchmark->name) + ".cu"; }

  void add(Entry &entry, const Placement &placement) {
    const build::Target &target = *placement.target;
    if (const std::string_view reason = reasonToSkip(*entry.benchmark, target); !reason.empty()) {
      Record &record =
          skipped.emplace_back(pipeline::notRun(target, inconclusive("{}{}", skippedPrefix, reason)));
      record.job.program = entry.benchmark->name;
      record.machine = placement.machine.name;
      return;
    }
    const bool quick = request_.quick || record::isEmulated(target.platform());
    const int usual = quick ? 1 : usualRepeats;
    entry.versions.push_back(
        {.placement = placement,
         .execution = {.arguments = quick ? Arguments{"--quick"} : Arguments{},
                       .repeats = request_.repeats > 0 ? request_.repeats : usual,
                       .secondsAllowed = request_.secondsAllowed,
                       .emulation = {.devices = entry.benchmark->emulatedDevices, .raceChecks = false},
                       .trace = {.runs = 0}}});
  }

  void port() {
    project::ScanOptions wanted;
    for (const Entry &entry : entries)
      if (std::ranges::any_of(entry.versions, [](const Version &version) {
            return version.placement.target->dialect() == Dialect::Hip;
          }))
        wanted.included.push_back(fileOf(entry));
    if (wanted.included.empty())
      return;
    const Project project = Project::scan(sourcesFolder(), {}, rules::builtInRules(), wanted);
    const port::Port port = port::portProject(project, rules::builtInRules(), {.jobs = request_.jobs});
    if (port.count(rules::Severity::Error) > 0)
      throw inconclusive("the benchmarks do not port here:\n{}", report::formatFindings(port.findings));
    port::Destination(project, port_).write(port, true);
    fmt::print(stderr, "hipshift: ported {}\n", counted(wanted.included.size(), "benchmark"));
  }

  const Request &request_;
  TemporaryFolder scratch_;
  fs::path port_ = scratch_.path() / "port";
  std::deque<Project> projects_;
};

} // namespace

std::string recordName(std::string_view benchmark, std::string_view target, std::string_view machine) {
  const std::string name =
      fmt::format("{}.{}{}{}.json", benchmark, target, machine.empty() ? "" : "@", machine);
  return replaceAll(replaceAll(name, ":", "-"), "/", "-");
}

std::vector<Record> runBenchmarks(const Request &request) {
  const Plan plan(request);
  if (!request.report.empty())
    for (const Plan::Entry &entry : plan.entries)
      for (const Version &version : entry.versions)
        record::requireRecordPlace(request.report / recordsFolder /
                                   recordName(entry.benchmark->name, version.placement.target->name(),
                                              version.placement.machine.name));
  std::vector<Record> records;
  for (const Plan::Entry &entry : plan.entries)
    for (Record &record : pipeline::runVersions(entry.versions, request.jobs)) {
      record.job.program = entry.benchmark->name;
      records.push_back(std::move(record));
    }
  records.insert(records.end(), plan.skipped.begin(), plan.skipped.end());
  return records;
}

bool bundleBenchmarks(const Request &request) {
  const fs::path folder = fs::absolute(request.bundle);
  if (request.targets.empty() ||
      std::ranges::any_of(request.targets, [](const std::string &name) { return contains(name, "@"); }))
    throw badInput(
        "--bundle needs the other machine's targets, with no @MACHINE, as in --on cuda,hip-nvidia");
  build::prepareBundleFolder(Project::scan(sourcesFolder() / "bench.h", {}, rules::builtInRules()), folder);
  const Plan plan(request);
  std::vector<Record> notBuilt = plan.skipped;
  std::string script = "#!/bin/sh\n# Runs each benchmark's versions in turns, and writes their records.\n"
                       "cd \"$(dirname \"$0\")\" || exit\nstatus=0\n";
  for (const Plan::Entry &entry : plan.entries) {
    Arguments line;
    for (const Version &version : entry.versions) {
      const build::Target &target = *version.placement.target;
      const fs::path record = recordName(entry.benchmark->name, target.name(), "");
      try {
        fs::create_directories(folder / record.stem());
        pipeline::bundleVersion(version, folder / record.stem(), request.jobs);
        line = line + Arguments{line.empty() ? record.stem() / run::bundle::runner : record.stem(),
                                recordsFolder / record};
      } catch (const Error &error) {
        if (error.status() != Status::Inconclusive)
          throw;
        notBuilt.emplace_back(pipeline::notRun(target, error)).job.program = entry.benchmark->name;
      }
    }
    if (!line.empty())
      script += shellCommand(line) + " >/dev/null || status=$?\n";
  }
  for (const Record &record : notBuilt)
    record::writeRecord(folder / recordsFolder / recordName(record.job.program, record.job.target, ""),
                        record);
  writeFile(folder / run::bundle::runner, script + "exit $status\n", fs::perms(0755));
  return notBuilt.size() == plan.skipped.size();
}

} // namespace hipshift::bench
