#include "verify/build/own_build.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/cmake/syntax.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "verify/build/build_site.h"
#include "verify/build/reuse.h"
#include "verify/build/stand_in.h"
#include "verify/run/runner/runner.h"

#include <fstream>

namespace hipshift::build {
namespace {

/// A CMakeLists.txt without either command is a part of a larger project, and builds nothing by itself.
bool hasCMakeProject(const fs::path &folder) {
  if (!fs::is_regular_file(folder / "CMakeLists.txt"))
    return false;
  const std::string text = readFile(folder / "CMakeLists.txt");
  return std::ranges::any_of(buildfile::cmake::parse(text).commands,
                             [](const buildfile::cmake::Invocation &command) {
                               return isOneOf(command.name, {"project", "cmake_minimum_required"});
                             });
}

bool isSharedLibrary(const fs::path &file) {
  return file.extension() == ".so" || contains(file.filename().native(), ".so.");
}

bool isModule(const fs::path &file) {
  return isOneOf(file.extension().native(), {".co", ".cubin", ".fatbin", ".hsaco", ".ptx"});
}

bool isExecutable(const fs::path &file) {
  std::string magic(4, '\0');
  std::ifstream(file).read(magic.data(), std::ssize(magic));
  return magic == "\177ELF" && !fs::is_symlink(file) &&
         (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
}

/// Executables by their paths below the folder that they were built in.
using Executables = std::map<std::string, fs::path>;

fs::path chooseProgram(const Executables &made, const project::Project &project, const std::string &wanted) {
  std::vector<std::string> names;
  std::vector<fs::path> matches;
  for (const auto &[name, file] : made) {
    names.push_back(name);
    const bool isWanted =
        wanted.empty() || ("/" + name).ends_with("/" + fs::path(wanted).lexically_normal().string());
    // Builds often copy their program to a second place.
    if (isWanted && (matches.empty() || readFile(file) != readFile(matches.front())))
      matches.push_back(file);
  }
  if (matches.size() == 1)
    return matches.front();
  if (matches.empty())
    throw badInput("the build of {} makes no program '{}'; it makes {}", project.root.filename().string(),
                   wanted, join(names, ", "));
  throw badInput("the build of {} makes several programs; choose one with --program: {}",
                 project.root.filename().string(), join(names, ", "));
}

} // namespace

BuildKind chooseBuildKind(const project::Project &project, const BuildOptions &options) {
  const bool hasMakefile = !project.isSingleFile && buildfile::makefileIn(project.root);
  const bool hasCMake = !project.isSingleFile && hasCMakeProject(project.root);
  if ((options.kind == BuildKind::Make && !hasMakefile) || (options.kind == BuildKind::CMake && !hasCMake))
    throw badInput("{} has no {}", project.root.string(),
                   options.kind == BuildKind::Make ? "Makefile" : "CMakeLists.txt with a project");
  const std::vector<fs::path> scripts =
      project.isSingleFile ? std::vector<fs::path>() : PythonArguments(project, options.arguments).scripts;
  if (options.kind == BuildKind::Python && scripts.empty())
    throw badInput("{} has no setup.py, and no script that calls PyTorch's load", project.root.string());
  if (options.kind != BuildKind::Automatic || !options.commands.empty())
    return options.kind;
  if (isPyTorchExtension(project) && std::ranges::count(project.extensionScripts, "setup.py") > 0)
    return BuildKind::Python;
  if (hasCMake)
    return BuildKind::CMake;
  if (hasMakefile)
    return BuildKind::Make;
  return scripts.empty() ? BuildKind::Plain : BuildKind::Python;
}

bool isBuiltByPyTorch(const project::Project &project, const BuildOptions &options) {
  return isPyTorchExtension(project) && chooseBuildKind(project, options) == BuildKind::Python;
}

std::optional<std::string> runOwnBuild(const project::Project &project, const Target &target,
                                       const fs::path &bundleFolder, unsigned jobs,
                                       const BuildOptions &options, std::vector<std::string> &log) {
  BuildSite site(project, options);
  site.environment = createStandInToolchain(site.toolchain(), target, site.copy.root(), project.flags);
  site.environment.merge(options.compilerEnvironment());
  site.environment[listingVariable] = listingForReuse(project).value_or("");
  site.redirectToolkit(target.dialect() == Dialect::Cuda ? "cuda" : "rocm");
  site.pretend(target.rocm() != nullptr ? PretendedGpu::amd(*target.rocm(), target.architecture())
                                        : PretendedGpu::nvidia(),
               jobs);
  const auto attempt = [&](const Arguments &command) -> std::optional<std::string> {
    log.push_back(shellCommand(command));
    const ProcessResult result = site.run(command);
    if (result.succeeded())
      return std::nullopt;
    return describeBuildFailure(command, result) + "\nThis is the project's own build; --build plain "
                                                   "compiles all of its sources as one program instead.";
  };
  for (const Arguments &command : site.preparation())
    if (std::optional<std::string> failure = attempt(command))
      return failure;
  // A goal of its own may lack what only the default one makes, such as a folder.
  if (const Arguments command = site.buildCommand(jobs); !command.empty()) {
    const Arguments goal = site.goalFor(options.program);
    if (std::optional<std::string> failure =
            goal.empty() || attempt(command + goal) ? attempt(command) : std::nullopt)
      return failure;
  }

  Executables executables;
  for (const fs::path &file : site.madeFiles()) {
    const fs::path relative =
        file.lexically_relative(isWithin(file, site.buildFolder()) ? site.buildFolder() : site.copy.root());
    const bool servesCommand = !options.command.empty() &&
                               (isSharedLibrary(file) || isExecutable(file) || file.extension() == ".py");
    if (servesCommand && *relative.begin() != "..") {
      writeFile(bundleFolder / run::bundle::modules / relative, readFile(file), fs::perms::owner_all);
    } else if (isModule(file) && *relative.begin() != "..") {
      writeFile(bundleFolder / run::bundle::modules / relative, readFile(file));
    } else if (isSharedLibrary(file)) {
      fs::create_directories(bundleFolder / run::bundle::libraries);
      fs::copy_file(file, bundleFolder / run::bundle::libraries / file.filename(),
                    fs::copy_options::skip_existing);
    } else if (isExecutable(file)) {
      executables[relative] = file;
    }
  }
  if (!options.command.empty())
    return std::nullopt;
  if (executables.empty())
    return "its build makes no program. Name a goal with --build-arg, or a command that uses what it makes "
           "with "
           "--command, or pass --build plain";
  fs::copy_file(chooseProgram(executables, project, options.program), bundleFolder / run::bundle::program,
                fs::copy_options::overwrite_existing);
  return std::nullopt;
}

} // namespace hipshift::build
