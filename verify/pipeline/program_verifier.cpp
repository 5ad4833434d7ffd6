#include "cli/program_verifier.h"

#include "base/text.h"
#include "cli/port_command.h"
#include "cli/steps.h"
#include "lib/report/page.h"
#include "lib/rules/rules.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>

namespace hipshift {
namespace {

/// The original, unless there is a stored reference, then `hip-nvidia` if it can run, and the port for AMD.
/// Each of the two vendors' GPUs that is missing is emulated.
std::vector<std::string> bestTargets(bool needsReference) {
  std::vector<std::string> targets;
  const bool hasNvidia = hasDevice(*makeTarget("cuda"));
  if (needsReference)
    targets.emplace_back(hasNvidia ? "cuda" : "cuda-emu");
  if (hasNvidia)
    targets.emplace_back("hip-nvidia");
  targets.emplace_back(hasDevice(*makeTarget("hip-amd")) ? "hip-amd" : "hip-emu");
  return targets;
}

/// The original's options for its port, whose include folders and compilation database are its own.
SourceOptions optionsForPort(const SourceOptions &input, const Project &original, const fs::path &port,
                             const fs::path &scratch) {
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
  if (input.scan.database.empty())
    return options;

  nlohmann::json database = nlohmann::json::array();
  for (const std::size_t unit : original.units()) {
    const SourceFile &file = original.sources[unit];
    Arguments command = {"hipcc"};
    for (const std::string &flag : file.flags)
      command.push_back(replaceAll(flag, original.root.string() + "/", root.string() + "/"));
    database.push_back(
        {{"directory", root.string()},
         {"file", file.relative.string()},
         {"arguments", command + includeFlags(file.includeFolders) + Arguments{"-c", file.relative}}});
  }
  options.scan.database = scratch / "compile_commands.json";
  writeFile(options.scan.database, formatJson(database));
  return options;
}

bool looksForPeers(const Project &project) {
  return std::ranges::any_of(project.sources, [](const SourceFile &source) {
    return contains(source.tokens->text(), "DeviceEnablePeerAccess") ||
           contains(source.tokens->text(), "DeviceCanAccessPeer");
  });
}

/// Targets that are named twice are numbered.
void keepRecords(const std::vector<Record> &records, const fs::path &folder) {
  std::map<std::string, int> uses;
  for (const Record &record : records) {
    const std::string name = replaceAll(replaceAll(nameOf(record), ":", "-"), "/", "-");
    const int use = ++uses[name];
    writeRecord(folder / (use == 1 ? name + ".json" : fmt::format("{}-{}.json", name, use)), record);
  }
}

void requireOutputs(ProgramResult &result, const std::vector<std::string> &outputs) {
  for (const std::string &output : outputs) {
    const auto comparedIt = [&](const Judgement &judgement) {
      return std::ranges::count(judgement.results.files, fs::path(output).lexically_normal().string(),
                                &DataResult::name) > 0;
    };
    if (result.verdict == Status::Success && !std::ranges::all_of(result.judgements, comparedIt))
      result.fold(Status::Inconclusive,
                  fmt::format("the output {} was not written, or not recorded", output));
  }
}

} // namespace

std::vector<Placement> ProgramVerifier::placementsFor(const VerifyCommand &command) const {
  const bool needsReference = command.reference.empty();
  std::vector<Placement> placements;
  for (const std::string &name : command.targets.empty() ? bestTargets(needsReference) : command.targets)
    placements.push_back(parsePlacement(name, machines_));
  if (needsReference && placements.size() < 2)
    throw badInput("--on needs a reference and at least one other target, as in --on cuda,hip-nvidia; or "
                   "pass --reference");
  return placements;
}

ProgramVerifier::MadePort ProgramVerifier::portOf(const VerifyCommand &command, const Project &original) {
  if (!command.existingPort.empty())
    return {command.existingPort};
  const SourceOptions &input = command.input;
  const Arguments key = Arguments{input.source, input.scan.database} + input.compilerFlags +
                        input.scan.included + Arguments{""} + input.scan.excluded +
                        Arguments(input.ruleFiles.begin(), input.ruleFiles.end());
  if (const auto made = ports_.find(key); made != ports_.end())
    return made->second;
  PortCommand porting;
  porting.input = input;
  const fs::path parent =
      command.keep.empty() ? scratch_.path() / std::to_string(ports_.size()) : command.keep;
  porting.output = parent / "port" / original.root.filename();
  const Status status = porting.execute();
  return ports_[key] = {original.isSingleFile ? porting.output / original.sources.front().relative
                                              : porting.output,
                        status};
}

ProgramResult ProgramVerifier::verify(const VerifyCommand &command, const ProgramEntry &program) {
  const auto start = std::chrono::steady_clock::now();
  const RuleSet rules = rulesFor(command.input);
  const Project original = scanSources(command.input, rules);
  const std::vector<Placement> placements = placementsFor(command);
  std::vector<std::string> names(placements.size());
  std::ranges::transform(placements, names.begin(), &Placement::name);

  std::vector<Record> records;
  ExecutionOptions execution = command.execution;
  if (!command.reference.empty()) {
    const Job &job = records.emplace_back(readRecord(command.reference)).job;
    names.insert(names.begin(), command.reference.string());
    if (execution.arguments.empty())
      execution.arguments = job.arguments;
    if (job.target.starts_with("cuda") && job.sourcesHash != original.sourcesHash())
      fmt::print(stderr, "hipshift: warning: {} was recorded from other sources than these\n", names.front());
  }
  const auto runsEmulated = [](const Placement &placement) {
    return isEmulated(placement.target->platform());
  };
  if (records.empty() && !execution.choseDevices && std::ranges::all_of(placements, runsEmulated) &&
      looksForPeers(original))
    execution.emulation.devices = 2;
  fmt::print(stderr, "hipshift: verifying {} against {}\n", join({names.begin() + 1, names.end()}, ", "),
             names.front());

  const auto needsPort = [](const Placement &placement) {
    return placement.target->dialect() == Dialect::Hip;
  };
  MadePort port;
  std::optional<Project> ported;
  if (std::ranges::any_of(placements, needsPort)) {
    port = portOf(command, original);
    ported = scanSources(optionsForPort(command.input, original, port.source, scratch_.path()), rules);
  }
  std::vector<Version> versions;
  for (const Placement &placement : placements) {
    Version &version = versions.emplace_back(versionOf(needsPort(placement) ? *ported : original, placement,
                                                       execution, program, command.configuration.inputs));
    if (execution.repeats == 0)
      version.execution.repeats = runsEmulated(placement) ? repeatsWhenEmulated : repeatsOnGpu;
  }
  std::fflush(stdout);
  const std::vector<Record> made = runVersions(versions, command.input.jobs);
  if (!command.keep.empty())
    keepRecords(made, command.keep);
  records.insert(records.end(), made.begin(), made.end());

  fmt::print("\n");
  const fs::path name =
      original.isSingleFile ? original.sources.front().path.stem() : original.root.filename();
  ProgramResult result = judgeProgram(program.name.empty() ? name.string() : program.name, std::move(records),
                                      command.judgement.results, command.judgement.speed);
  requireOutputs(result, program.outputs);
  if (port.status != Status::Success)
    result.fold(port.status, "the port has findings that need a person; `hipshift scan` lists them");
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

} // namespace hipshift
