#include "verify/build/build_site.h"

#include "lib/buildfile/convert/toolkit_paths.h"
#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/make/reading.h"
#include "lib/support/error.h"
#include "lib/support/text.h"
#include "lib/toolchain/llvm.h"

#include <fmt/format.h>

namespace hipshift::build {
namespace {

using FileTimes = std::map<fs::path, fs::file_time_type>;

constexpr std::size_t linesOfOutputShown = 20;
constexpr double secondsForABuild = 6 * 3600;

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

} // namespace

BuildSite::BuildSite(const project::Project &project, BuildOptions options)
    : copy(project, options.links, scratch->path() / "sources"), project_(project),
      options_(std::move(options)) {
  if (options_.kind == BuildKind::Make || options_.kind == BuildKind::CMake)
    for (const char *tool : {"make", options_.kind == BuildKind::CMake ? "cmake" : "make"})
      if (!toolchain::findBuildTool(tool))
        throw inconclusive(
            "this project builds with {}, which is not on PATH: install it, or pass --build plain", tool);
  fs::create_directory(buildFolder());
}

void BuildSite::redirectToolkit(std::string_view toolkit) {
  copy.redirectToolkit(toolkit, toolchain());
  for (std::string &argument : options_.arguments)
    if (const buildfile::Words folders = buildfile::toolkitFolders({argument, 0}, toolkit); !folders.empty())
      argument.replace(folders.front().begin, folders.front().text.size(), toolchain());
}

void BuildSite::redirectProgram(const fs::path &from, const fs::path &to) {
  copy.replaceInBuildFiles(from.native(), to.native());
  for (std::string &argument : options_.arguments)
    if (argument.ends_with("=" + from.string()))
      argument = replaceAll(argument, from.native(), to.native());
}

void BuildSite::pretend(PretendedGpu gpu, unsigned jobs) {
  python_.emplace(project_, std::move(gpu), scratch->path() / "python").prepare(environment, jobs);
}

std::map<std::string, std::string> BuildSite::renamedFiles() const { return python_.value().renamedFiles(); }

std::vector<Arguments> BuildSite::preparation() const {
  if (options_.kind == BuildKind::Python)
    return python_.value().commands(options_.arguments);
  if (options_.kind == BuildKind::CMake)
    return {Arguments{"cmake", "-S", ".", "-B", buildFolder(), "-G", "Unix Makefiles"} + options_.arguments};
  std::vector<Arguments> commands;
  if (options_.kind == BuildKind::Automatic)
    for (const std::string &command : options_.commands)
      commands.push_back({"sh", "-c", command});
  return commands;
}

Arguments BuildSite::buildCommand(unsigned jobs) const {
  // Objects that the user's own builds left are for another target. Many Makefiles are not safe in parallel.
  if (options_.kind == BuildKind::Make)
    return Arguments{"make", "--always-make"} + options_.arguments;
  if (options_.kind == BuildKind::CMake)
    return {"make", "--no-print-directory", "-C", buildFolder(), fmt::format("-j{}", jobs)};
  return {};
}

Arguments BuildSite::goalFor(const fs::path &program) const {
  const std::optional<fs::path> makefile =
      buildfile::makefileIn(options_.kind == BuildKind::CMake ? buildFolder() : copy.root());
  if (program.empty() || !makefile)
    return {};
  const bool isMake = options_.kind == BuildKind::Make;
  const buildfile::make::Reading reading(*makefile, {}, {}, isMake ? options_.arguments : Arguments());
  const std::string wanted = "/" + (isMake ? program.lexically_normal() : program.filename()).string();
  std::set<std::string> goals;
  for (const buildfile::make::Rule &rule : reading.rules)
    for (const std::string &target : rule.targets)
      if (("/" + target).ends_with(wanted) && buildfile::isKnown(target) && reading.goals.empty())
        goals.insert(target);
  return {goals.begin(), goals.end()};
}

ProcessResult BuildSite::run(const Arguments &command) const {
  if (!before_)
    before_ = listFiles({scratch->path() / "sources"});
  // env looks the program up on the build's PATH.
  return runProcess({.arguments = Arguments{"env"} + command,
                     .folder = copy.root(),
                     .environment = environment,
                     .secondsAllowed = secondsForABuild});
}

std::vector<fs::path> BuildSite::madeFiles() const {
  std::vector<fs::path> made;
  for (const auto &[file, time] : listFiles({scratch->path() / "sources", buildFolder()}))
    if (before_ && (!before_->contains(file) || before_->at(file) != time))
      made.push_back(file);
  return made;
}

std::string describeBuildFailure(const Arguments &command, const ProcessResult &result) {
  const std::vector<std::string_view> lines = splitLines(result.out);
  const std::vector<std::string> last(
      lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), linesOfOutputShown)), lines.end());
  return fmt::format("{} {}\n{}\n{}command: {}", command.front(), result.describeEnding(), join(last, "\n"),
                     result.err, shellCommand(command));
}

} // namespace hipshift::build
