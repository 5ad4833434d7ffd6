#include "verify/pipeline/program_verifier.h"

#include "lib/port/keep/keep_cuda.h"
#include "lib/port/output/in_place.h"
#include "lib/project/kept_tree.h"
#include "lib/rules/rules.h"
#include "lib/support/text.h"
#include "verify/pipeline/steps.h"

#include <fmt/format.h>

#include "verify/build/ask/original_build.h"
#include "verify/build/bundle.h"
#include "verify/build/command_program.h"
#include "verify/build/own_build.h"
#include "verify/pipeline/follow_ups.h"
#include "verify/pipeline/line_numbers.h"
#include <chrono>

namespace hipshift::pipeline {
namespace {

using project::Project;
using project::SourceOptions;
using record::Record;

/// The original, unless there is a stored reference, then `hip-nvidia` if it can run, and the port for AMD.
/// Each of the two vendors' GPUs that is missing is emulated.
std::vector<std::string> bestTargets(bool needsReference, bool skipsHipOnNvidia) {
  std::vector<std::string> targets;
  const bool hasNvidia = hasDevice(*build::makeTarget("cuda"));
  if (needsReference)
    targets.emplace_back(hasNvidia ? "cuda" : "cuda-emu");
  if (hasNvidia && !skipsHipOnNvidia)
    targets.emplace_back("hip-nvidia");
  targets.emplace_back(hasDevice(*build::makeTarget("hip-amd")) ? "hip-amd" : "hip-emu");
  return targets;
}

/// The original's options for its port, whose include folders and compilation database are its own.
SourceOptions optionsForPort(const SourceOptions &input, const Project &original, const fs::path &port) {
  const fs::path root = fs::absolute(fs::is_directory(port) ? port : port.parent_path());
  const auto includeFlags = [&](const std::vector<fs::path> &folders) {
    Arguments flags;
    for (const fs::path &folder : folders) {
      const fs::path inPort = root / folder.lexically_relative(original.root);
      flags.push_back(
          "-I" + (isWithin(folder, original.root) && fs::is_directory(inPort) ? inPort : folder).string());
    }
    return flags;
  };
  SourceOptions options = input;
  options.source = port;
  options.compilerFlags = original.flags + includeFlags(original.includeFolders);
  options.scan.build.reset();
  options.scan.keepsCuda = false;
  if (input.scan.database.empty() && !original.build)
    return options;

  options.scan.database.clear();
  for (const std::size_t unit : original.units()) {
    const project::SourceFile &file = original.sources[unit];
    Arguments command = {"hipcc"};
    for (const std::string &flag : file.flags)
      command.push_back(replaceAll(flag, original.root.string() + "/", root.string() + "/"));
    options.scan.knownFlags[fs::weakly_canonical(root / file.relative)] =
        buildfile::readCompileFlags(command + includeFlags(file.includeFolders), root);
  }
  return options;
}

/// A port has the original's links, and a relative one that leaves the tree leads elsewhere from there. In a
/// port that the user keeps, one that leads somewhere is meant to.
void inheritLinks(run::LinkRules &links, const Project &original, const Project &ported, bool isUsersPort) {
  links.original = original.root;
  for (const fs::path &relative : ported.otherFiles) {
    const fs::path link = ported.root / relative;
    const fs::path twin = original.root / relative;
    std::error_code unreachable;
    if (fs::is_symlink(link) && fs::is_symlink(twin) && !(isUsersPort && fs::exists(link, unreachable)))
      links.inherited.insert(relative);
  }
}

/// The project with its build's units and flags. A build that cannot be asked fails again, with its cause,
/// when it runs.
Project scanWithBuild(const VerifyRequest &request, const ProgramEntry &program,
                      const std::vector<Placement> &placements, const rules::RuleSet &rules) {
  Project project = project::scanSources(request.input, rules);
  if (build::isBuiltByPyTorch(project, request.execution.build))
    for (const Placement &placement : placements)
      build::requirePyTorchRunsOn(project, *placement.target);
  if (!request.input.scan.database.empty())
    return project;
  build::BuildOptions options = request.execution.build;
  options.commands = program.cudaCommands;
  SourceOptions input = request.input;
  try {
    if (const std::optional<build::OriginalBuild> asked = build::askBuild(project, options, input.jobs);
        asked && asked->failure.empty())
      input.scan.build = asked->asked;
  } catch (const Error &error) {
    fmt::print(stderr, "hipshift: warning: {}\n", splitLines(error.what()).front());
  }
  return input.scan.build ? project::scanSources(input, rules) : std::move(project);
}

bool looksForPeers(const Project &project) {
  return std::ranges::any_of(project.sources, [](const project::SourceFile &source) {
    return std::ranges::any_of(
        std::array{"DeviceEnablePeerAccess", "DeviceCanAccessPeer", "XtSetGPUs", "ncclCommInitAll"},
        [&](const char *call) { return contains(source.tokens->text(), call); });
  });
}

/// Targets that are named twice are numbered.
std::vector<fs::path> recordFiles(const std::vector<std::string> &targets, const fs::path &folder) {
  std::vector<fs::path> files;
  std::map<std::string, int> uses;
  for (const std::string &target : targets) {
    const std::string name = replaceAll(replaceAll(target, ":", "-"), "/", "-");
    const int use = ++uses[name];
    files.push_back(folder / (use == 1 ? name + ".json" : fmt::format("{}-{}.json", name, use)));
  }
  return files;
}

void keepRecords(const std::vector<Record> &records, const fs::path &folder) {
  std::vector<std::string> targets(records.size());
  std::ranges::transform(records, targets.begin(),
                         [](const Record &record) { return compare::nameOf(record); });
  const std::vector<fs::path> files = recordFiles(targets, folder);
  for (std::size_t index = 0; index < records.size(); ++index)
    record::writeRecord(files[index], records[index]);
}

/// Races and coverage stay those of the first runs, whose lines are the port's own.
std::vector<Record> withValuesOf(std::vector<Record> second, std::vector<Record> first) {
  if (std::ranges::any_of(second, [](const Record &record) { return !record.notRun.empty(); }))
    return first;
  for (std::size_t index = 0; index < second.size(); ++index)
    if (const auto &seen = first[index].observations; seen && second[index].observations) {
      emulator::Observations &kept = *second[index].observations;
      kept.hazards = seen->hazards;
      kept.lines = seen->lines;
      kept.linesRun = seen->linesRun;
      second[index].job.types.functions = first[index].job.types.functions;
    }
  return second;
}

void requireOutputs(compare::ProgramResult &result, const std::vector<std::string> &outputs) {
  for (const std::string &output : outputs) {
    const auto comparedIt = [&](const compare::Judgement &judgement) {
      return std::ranges::count(judgement.results.files, fs::path(output).lexically_normal().string(),
                                &compare::DataResult::name) > 0;
    };
    if (result.verdict == compare::Verdict::Pass && !std::ranges::all_of(result.judgements, comparedIt))
      result.fold(compare::Verdict::Inconclusive,
                  fmt::format("the output {} was not written, or not recorded", output));
  }
}

} // namespace

std::vector<Placement> ProgramVerifier::placementsFor(const VerifyRequest &request) const {
  const bool needsReference = request.reference.empty();
  const bool keepsCuda = request.input.scan.keepsCuda || project::isKeptTree(request.input.source) ||
                         (!request.existingPort.empty() && project::isKeptTree(request.existingPort));
  std::vector<Placement> placements;
  for (const std::string &name :
       request.targets.empty()
           ? bestTargets(needsReference, keepsCuda || !request.execution.build.command.empty())
           : request.targets)
    placements.push_back(parsePlacement(name, machines_));
  if (needsReference && placements.size() < 2)
    throw badInput("--on needs a reference and at least one other target, as in --on cuda,hip-nvidia; or "
                   "pass --reference");
  return placements;
}

ProgramVerifier::MadePort ProgramVerifier::portOf(const VerifyRequest &request, const Project &original,
                                                  const rules::RuleSet &rules) {
  if (!request.existingPort.empty())
    return {request.existingPort};
  if (original.isKept)
    return {original.root};
  const SourceOptions &input = request.input;
  const Arguments key = Arguments{input.source, input.scan.database} + input.compilerFlags +
                        input.scan.included + Arguments{""} + input.scan.excluded +
                        Arguments(input.ruleFiles.begin(), input.ruleFiles.end()) +
                        request.execution.build.arguments;
  if (const auto made = ports_.find(key); made != ports_.end())
    return made->second;
  port::InPlaceTree::refuseHalfPorted(input.source);
  const fs::path parent =
      request.keep.empty() ? scratch_.path() / std::to_string(ports_.size()) : request.keep;
  const fs::path output = parent / "port" / original.root.filename();
  const port::Destination destination(original, output);
  port::Port port =
      port::portProject(original, rules, {.jobs = input.jobs, .progress = listener_.startsPorting()});
  if (original.keepsCuda)
    port::keepCuda(original, rules, port);
  std::ranges::move(destination.write(port, false), std::back_inserter(port.findings));
  listener_.ported(original, port, destination);
  return ports_[key] = {original.isSingleFile ? output / original.sources.front().relative : output,
                        port.count(rules::Severity::Error) > 0, port.level};
}

compare::ProgramResult ProgramVerifier::verify(const VerifyRequest &request, const ProgramEntry &program) {
  const auto start = std::chrono::steady_clock::now();
  const rules::RuleSet rules = project::rulesFor(request.input);
  const std::vector<Placement> placements = placementsFor(request);
  Project original = scanWithBuild(request, program, placements, rules);
  std::vector<std::string> names(placements.size());
  std::ranges::transform(placements, names.begin(), &Placement::name);
  if (!request.keep.empty())
    std::ranges::for_each(recordFiles(names, request.keep), record::requireRecordPlace);

  std::vector<Record> records;
  ExecutionOptions execution = request.execution;
  if (!request.reference.empty()) {
    const record::Job &job = records.emplace_back(record::readRecord(request.reference)).job;
    names.insert(names.begin(), request.reference.string());
    if (execution.arguments.empty())
      execution.arguments = job.arguments;
    if (job.target.starts_with("cuda") && job.sourcesHash != original.sourcesHash())
      fmt::print(stderr, "hipshift: warning: {} was recorded from other sources than these\n", names.front());
  }
  const auto runsEmulated = [](const Placement &placement) {
    return record::isEmulated(placement.target->platform());
  };
  if (records.empty() && !execution.choseDevices && std::ranges::all_of(placements, runsEmulated) &&
      looksForPeers(original))
    execution.emulation.devices = 2;
  fmt::print(stderr, "hipshift: verifying {} against {}\n", join({names.begin() + 1, names.end()}, ", "),
             names.front());

  const auto needsPort = [](const Placement &placement) {
    return placement.target->dialect() == build::Dialect::Hip;
  };
  MadePort port;
  std::optional<Project> ported;
  if (std::ranges::any_of(placements, needsPort)) {
    port = portOf(request, original, rules);
    original.level = port.level.value_or(original.level);
    ported = project::scanSources(optionsForPort(request.input, original, port.source), rules);
  }
  const auto versionsWith = [&](const std::optional<Project> &hip) {
    std::vector<Version> versions;
    for (const Placement &placement : placements) {
      Version &version = versions.emplace_back(
          versionOf(needsPort(placement) ? *hip : original, placement, execution, program, request.inputs));
      if (needsPort(placement))
        inheritLinks(version.execution.build.links, original, *hip, !request.existingPort.empty());
      if (execution.repeats == 0)
        version.execution.repeats = runsEmulated(placement) ? repeatsWhenEmulated : repeatsOnGpu;
      // A record that is kept may be the reference of another day.
      version.execution.trace.experiments =
          (records.empty() && versions.size() == 1) || !request.keep.empty();
    }
    return versions;
  };
  compare::CompareOptions options = request.judgement.results;
  if (ported)
    options.portLines = std::make_shared<compare::PortLines>(matchLines(original, *ported));
  const fs::path name =
      original.isSingleFile ? original.sources.front().path.stem() : original.root.filename();
  const auto run = [&](const BuiltVersions &built) {
    std::vector<Record> all = built.run();
    all.insert(all.begin(), records.begin(), records.end());
    return all;
  };
  const auto judge = [&](std::vector<Record> all) {
    return compare::judgeProgram(program.name.empty() ? name.string() : program.name, std::move(all), options,
                                 request.judgement.speed);
  };

  std::vector<Version> versions = versionsWith(ported);
  auto built = std::make_unique<BuiltVersions>(versions, request.input.jobs);
  compare::ProgramResult result = judge(run(*built));
  const TemporaryFolder renumbered;
  std::optional<Project> restored;
  if (ported && std::ranges::any_of(result.judgements, [&](const compare::Judgement &judgement) {
        return mayComeFromLineNumbers(judgement, *options.portLines);
      })) {
    fmt::print(stderr, "hipshift: line numbers differ; building the port again with the original's\n");
    const fs::path copy = renumbered.path() / ported->root.filename();
    build::planWorkingFolder(*ported, execution.build.links).create(copy);
    restoreLineNumbers(copy, *options.portLines);
    restored = project::scanSources(
        optionsForPort(request.input, original,
                       ported->isSingleFile ? copy / ported->sources.front().relative : copy),
        rules);
    versions = versionsWith(restored);
    built = std::make_unique<BuiltVersions>(versions, request.input.jobs);
    result = judge(withValuesOf(run(*built), std::move(result.records)));
  }
  if (!request.keep.empty())
    keepRecords({result.records.begin() + std::ssize(records), result.records.end()}, request.keep);
  if (records.empty() &&
      std::ranges::all_of(placements, [](const Placement &placement) { return placement.machine.isLocal(); }))
    followUp(result, versions, *built, request.input.jobs);
  result.conclude(request.judgement.speed);
  listener_.judged(result);
  requireOutputs(result, program.outputs);
  if (port.needsPerson)
    result.fold(compare::Verdict::Fail,
                "the port has findings that need a hand edit; `hipshift scan` lists them");
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

} // namespace hipshift::pipeline
