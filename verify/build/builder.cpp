#include "verify/build/builder.h"

#include "lib/cache/cached_compiler.h"
#include "lib/project/units.h"
#include "lib/support/error.h"
#include "lib/support/parallel.h"
#include "lib/support/text.h"
#include "verify/build/command_program.h"
#include "verify/build/own_build.h"
#include "verify/build/python_build.h"
#include "verify/build/reuse.h"
#include "verify/build/targets/libraries.h"
#include "verify/run/runner/runner.h"

#include <fmt/format.h>

namespace hipshift::build {
namespace {

using project::Project;

/// Runs the commands side by side, and returns what the first that failed has to say.
std::optional<std::string> firstFailure(const std::vector<Arguments> &commands, unsigned jobs,
                                        const BuildOptions &options,
                                        const std::optional<std::string> &listing) {
  std::vector<ProcessResult> results(commands.size());
  parallelFor(commands.size(), jobs, [&](std::size_t index) {
    const Command command{.arguments = commands[index], .environment = options.compilerEnvironment()};
    results[index] = listing ? cache::compileOnce(command, *listing) : runProcess(command);
  });
  for (std::size_t index = 0; index < commands.size(); ++index)
    if (const ProcessResult &result = results[index]; !result.succeeded())
      return fmt::format("{} {}\n{}{}command: {}", fs::path(commands[index].front()).filename().string(),
                         result.describeEnding(), result.out, result.err, shellCommand(commands[index]));
  return std::nullopt;
}

/// What nvcc and lld say when a kernel uses a function or variable that another unit defines.
bool lacksDeviceSymbol(std::string_view messages) {
  return contains(messages, "Unresolved extern") || contains(messages, "undefined hidden symbol") ||
         contains(messages, "undefined protected symbol");
}

bool declaresExternalDeviceVariable(const Project &project) {
  return std::ranges::any_of(project.sources, [](const project::SourceFile &source) {
    const source::TokenizedText &tokens = *source.tokens;
    for (source::TokenIndex index = 0; index < tokens.size(); ++index)
      if (isOneOf(tokens[index].text, {"__device__", "__constant__", "__managed__"}) &&
          (tokens[index - 1] == "extern" || tokens[index + 1] == "extern"))
        return true;
    return false;
  });
}

std::optional<std::string> tryBuild(const Project &project, const Target &target, const fs::path &program,
                                    DeviceLinking linking, unsigned jobs, const BuildOptions &options,
                                    std::vector<std::string> &log) {
  const TemporaryFolder scratch;
  Arguments objects;
  std::vector<Arguments> compiles;
  for (const std::size_t unit : project.units()) {
    objects.push_back(scratch.path() / fmt::format("{}.o", unit));
    compiles.push_back(target.compileCommand(project, unit, linking) + Arguments{"-w", "-o", objects.back()});
  }
  const Arguments link = target.linkCommand(project, objects, linking) + Arguments{"-o", program};
  log.resize(compiles.size());
  std::ranges::transform(compiles, log.begin(), shellCommand);
  log.push_back(shellCommand(link));
  std::optional<std::string> failure = firstFailure(compiles, jobs, options, listingForReuse(project));
  return failure ? failure : firstFailure({link}, 1, options, std::nullopt);
}

std::optional<std::string> buildAllUnits(const Project &project, const Target &target,
                                         const fs::path &program, unsigned jobs, const BuildOptions &options,
                                         std::vector<std::string> &log) {
  if (!project.skipped.empty())
    throw badInput("cannot build {}: {}", project.skipped.front().relative.string(),
                   project.skipped.front().reason);
  if (project.units().empty())
    throw badInput("{} holds only headers, so there is no program to build", project.root.string());
  const auto build = [&](DeviceLinking linking) {
    return tryBuild(project, target, program, linking, jobs, options, log);
  };
  // nvcc silently gives each unit its own copy of an extern variable unless it links across units.
  const bool severalUnits = project.units().size() > 1;
  const bool linksAcross = severalUnits && declaresExternalDeviceVariable(project);
  std::optional<std::string> failure =
      build(linksAcross ? DeviceLinking::AcrossUnits : DeviceLinking::WithinUnits);
  if (failure && severalUnits && !linksAcross && lacksDeviceSymbol(*failure))
    failure = build(DeviceLinking::AcrossUnits);
  return failure;
}

/// A record is passed around, so it names files by the project and tools by their names alone.
std::string withoutLocalPaths(const std::string &command, const Project &project) {
  std::vector<std::string> words;
  const std::string portable = replaceAll(command, project.root.string(), ".");
  for (const std::string_view word : split(portable, ' ')) {
    const std::size_t slash = word.find('/');
    const bool isAbsolute = slash == 0 || (slash != std::string_view::npos && word[slash - 1] == '=');
    words.push_back(isAbsolute
                        ? fmt::format("{}.../{}", word.substr(0, slash), fs::path(word).filename().string())
                        : std::string(word));
  }
  return join(words, " ");
}

} // namespace

record::Job buildProgram(const Project &project, const Target &target, const fs::path &bundleFolder,
                         unsigned jobs, const BuildOptions &options) {
  if (const std::unique_ptr<Target> fitting = target.forLevel(project.level))
    return buildProgram(project, *fitting, bundleFolder, jobs, options);
  record::Job job;
  job.program =
      (project.isSingleFile ? project.sources.front().path.stem() : project.root.filename()).string();
  job.target = target.name();
  job.platform = target.platform();
  job.architecture = target.architecture();
  job.sourcesHash = project.sourcesHash();
  job.compiler = target.compilerDescription();

  BuildOptions chosen = options;
  chosen.kind = chooseBuildKind(project, options);
  if (project.isKept && target.dialect() == Dialect::Hip) {
    if (record::isNvidia(target.platform()))
      throw badInput("{} keeps CUDA's names, so on NVIDIA its target is cuda, and not {}", job.program,
                     job.target);
    chosen.turnOnHip();
  }
  if (!options.command.empty()) {
    if (chosen.kind == BuildKind::Plain)
      throw badInput("--command runs what a project's own build makes, and {} has none", job.program);
    writeCommandProgram(project, chosen, bundleFolder);
  }
  if (isBuiltByPyTorch(project, options)) {
    writeExtensionBuild(project, target, chosen, bundleFolder);
    job.compiler = "PyTorch, where it runs";
    job.architecture.clear();
    return job;
  }
  if (chosen.kind == BuildKind::Python)
    chosen.arguments.emplace_back("--inplace");
  const std::optional<std::string> failure =
      chosen.kind == BuildKind::Plain
          ? buildAllUnits(project, target, bundleFolder / run::bundle::program, jobs, options,
                          job.buildCommands)
          : runOwnBuild(project, target, bundleFolder, jobs, chosen, job.buildCommands);
  if (const auto other =
          failure && missingLibrary(*failure, target).empty() ? target.secondChoice() : nullptr)
    return buildProgram(project, *other, bundleFolder, jobs, options);
  if (failure)
    throw inconclusive("{} does not build for {}: {}", job.program, job.target,
                       missingLibrary(*failure, target) + *failure);
  for (std::string &command : job.buildCommands)
    command = withoutLocalPaths(command, project);
  return job;
}

} // namespace hipshift::build
