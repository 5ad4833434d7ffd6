#include "verify/build/own_build.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/cmake/syntax.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"
#include "verify/build/build_copy.h"
#include "verify/build/stand_in.h"
#include "verify/run/runner/runner.h"

#include <fstream>

namespace hipshift::build {
namespace {

using FileTimes = std::map<fs::path, fs::file_time_type>;

constexpr std::size_t linesOfOutputShown = 20;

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

std::vector<Arguments> commandsFor(const BuildOptions &options, const fs::path &buildFolder, unsigned jobs) {
  std::vector<Arguments> commands;
  if (options.kind == BuildKind::Automatic) {
    for (const std::string &command : options.commands)
      commands.push_back({"sh", "-c", command});
    return commands;
  }
  for (const char *tool : {"make", options.kind == BuildKind::CMake ? "cmake" : "make"})
    if (!toolchain::findBuildTool(tool))
      throw inconclusive(
          "this project builds with {}, which is not on PATH: install it, or pass --build plain", tool);
  // Objects that the user's own builds left are for another target. Many Makefiles are not safe in parallel.
  if (options.kind == BuildKind::Make)
    return {Arguments{"make", "--always-make"} + options.arguments};
  return {Arguments{"cmake", "-S", ".", "-B", buildFolder, "-G", "Unix Makefiles"} + options.arguments,
          {"cmake", "--build", buildFolder, "--parallel", std::to_string(jobs)}};
}

std::string describeFailure(const Arguments &command, const ProcessResult &result) {
  const std::vector<std::string_view> lines = splitLines(result.out);
  const std::vector<std::string> last(
      lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), linesOfOutputShown)), lines.end());
  return fmt::format("{} {}\n{}\n{}command: {}\nThis is the project's own build; --build plain compiles all "
                     "of its sources as one program instead.",
                     command.front(), result.describeEnding(), join(last, "\n"), result.err,
                     shellCommand(command));
}

FileTimes listFiles(const std::vector<fs::path> &folders) {
  FileTimes files;
  for (const fs::path &folder : folders)
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      if (entry->path().filename() == "CMakeFiles")
        entry.disable_recursion_pending();
      else if (std::error_code unreachable; entry->is_regular_file(unreachable))
        files[entry->path()] = entry->last_write_time();
    }
  return files;
}

bool isSharedLibrary(const fs::path &file) {
  return file.extension() == ".so" || contains(file.filename().native(), ".so.");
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
  if (options.kind != BuildKind::Automatic || !options.commands.empty())
    return options.kind;
  if (hasCMake)
    return BuildKind::CMake;
  return hasMakefile ? BuildKind::Make : BuildKind::Plain;
}

std::optional<std::string> runOwnBuild(const project::Project &project, const Target &target,
                                       const fs::path &bundleFolder, unsigned jobs,
                                       const BuildOptions &options, std::vector<std::string> &log) {
  const TemporaryFolder scratch;
  const fs::path prefix = scratch.path() / "toolchain";
  const fs::path buildFolder = scratch.path() / "build";
  const std::vector<Arguments> commands = commandsFor(options, buildFolder, jobs);
  const BuildCopy copy(project, options.links, scratch.path() / "sources");
  copy.redirectToolkit(target.dialect() == Dialect::Cuda ? "cuda" : "rocm", prefix);
  const std::map<std::string, std::string> environment =
      createStandInToolchain(prefix, target, copy.root(), project.flags);
  fs::create_directory(buildFolder);

  const FileTimes before = listFiles({scratch.path() / "sources"});
  for (const Arguments &command : commands) {
    log.push_back(shellCommand(command));
    // env looks the program up on the build's PATH.
    const ProcessResult result = runProcess(
        {.arguments = Arguments{"env"} + command, .folder = copy.root(), .environment = environment});
    if (!result.succeeded())
      return describeFailure(command, result);
  }

  Executables executables;
  for (const auto &[file, time] : listFiles({scratch.path() / "sources", buildFolder})) {
    if (before.contains(file) && before.at(file) == time)
      continue;
    if (isSharedLibrary(file)) {
      fs::create_directories(bundleFolder / run::bundle::libraries);
      fs::copy_file(file, bundleFolder / run::bundle::libraries / file.filename(),
                    fs::copy_options::skip_existing);
    } else if (isExecutable(file)) {
      executables[file.lexically_relative(isWithin(file, buildFolder) ? buildFolder : copy.root())] = file;
    }
  }
  if (executables.empty())
    return "its build makes no program. Name a goal with --build-arg, or pass --build plain";
  fs::copy_file(chooseProgram(executables, project, options.program), bundleFolder / run::bundle::program,
                fs::copy_options::overwrite_existing);
  return std::nullopt;
}

} // namespace hipshift::build
