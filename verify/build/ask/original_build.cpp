#include "verify/build/ask/original_build.h"

#include "lib/buildfile/read/build_files.h"
#include "lib/buildfile/read/cmake/syntax.h"
#include "lib/buildfile/switches/switches.h"
#include "lib/project/units.h"
#include "lib/support/error.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"
#include "verify/build/ask/recorded_build.h"
#include "verify/build/own_build.h"

namespace hipshift::build {
namespace {

/// Turns the calls in a copy into flags for the project itself.
class FlagsFromCopy {
public:
  FlagsFromCopy(const project::Project &project, const BuildSite &site) : project_(project), site_(site) {
    for (const fs::path &file : site.madeFiles())
      if (source::languageOf(file) && liesIn(file, site.copy.root()))
        generated_.push_back(file);
  }

  [[nodiscard]] fs::path originalOf(const fs::path &path) const {
    return liesIn(path, site_.scratch->path() / "sources")
               ? fs::weakly_canonical(project_.root / path.lexically_relative(site_.copy.root()))
               : path;
  }

  [[nodiscard]] buildfile::CompileFlags flagsOf(const RecordedCall &call,
                                                const RecordedCall::Source &unit) const {
    Arguments command = call.arguments;
    for (std::string &word : command)
      word = replaceAll(word, site_.copy.root().native(), project_.root.native());
    buildfile::CompileFlags flags = buildfile::readCompileFlags(command, originalOf(call.folder));
    flags.isCuda = unit.isGpuCode;
    // CMake passes nvcc's own default where the project names none.
    if (flags.levels == std::set{52} && fs::exists(site_.buildFolder() / "CMakeCache.txt"))
      flags.levels.clear();
    std::erase_if(flags.flags,
                  [](const std::string &flag) { return isOneOf(flag, {"-D__CUDACC__", "-DNVCC"}); });
    // Headers that the build writes among the sources are read in the copy. They may be included from beside.
    const buildfile::CompileFlags inCopy = buildfile::readCompileFlags(call.arguments, call.folder);
    std::set<fs::path> folders;
    for (const fs::path &file : generated_) {
      folders.insert(file.parent_path());
      for (const fs::path &folder : inCopy.includeFolders)
        if (liesIn(file, folder))
          folders.insert(folder);
    }
    for (const fs::path &folder : folders)
      flags.flags.insert(flags.flags.end(), {"-idirafter", folder});
    return flags;
  }

  /// CMake lists them for the Makefile that it writes.
  [[nodiscard]] std::optional<std::set<fs::path>> cmakeFiles() const {
    const fs::path list = site_.buildFolder() / "CMakeFiles/Makefile.cmake";
    if (!fs::exists(list))
      return std::nullopt;
    const std::string text = readFile(list);
    std::set<fs::path> files;
    for (const buildfile::cmake::Invocation &command : buildfile::cmake::parse(text).commands)
      for (std::size_t index = 1; command[0] == "CMAKE_MAKEFILE_DEPENDS" && index < command.arguments.size();
           ++index)
        files.insert(originalOf(command[index]));
    return files;
  }

private:
  const project::Project &project_;
  const BuildSite &site_;
  std::vector<fs::path> generated_;
};

} // namespace

std::optional<OriginalBuild> askBuild(const project::Project &project, const BuildOptions &options,
                                      unsigned jobs) {
  OriginalBuild original{.options = options, .asked = {}};
  original.options.kind = chooseBuildKind(project, options);
  if (original.options.kind == BuildKind::Plain)
    return std::nullopt;
  const RecordedBuild recorded = RecordedBuild::ofOriginal(project, original.options, jobs);
  const FlagsFromCopy fromCopy(project, *recorded.site);
  project::AskedBuild asked{.units = {},
                            .arguments = options.arguments,
                            .cmakeFiles = fromCopy.cmakeFiles(),
                            .generated = recorded.site->scratch};
  // Host code often has CUDA only under a switch, so it counts only where there are no kernels.
  const bool hasCudaFiles =
      std::ranges::count(project.sources, source::Language::Cuda, &project::SourceFile::language) > 0;
  bool compilesCuda = false;
  for (const RecordedCall &call : recorded.calls)
    for (const RecordedCall::Source &unit : call.sources()) {
      const fs::path file = fromCopy.originalOf(unit.file);
      const std::optional<std::size_t> source = project.sourceAt(file);
      if (!source || call.onlyListsHeaders())
        continue;
      compilesCuda =
          compilesCuda || unit.isGpuCode || (!hasCudaFiles && project::reachesCuda(project, *source));
      // A file that is compiled both ways is ported as CUDA.
      if (!asked.units.contains(file) || (unit.isGpuCode && !original.gpuUnits.contains(file)))
        asked.units[file] = fromCopy.flagsOf(call, unit);
      if (unit.isGpuCode)
        original.gpuUnits.insert(file);
    }
  if (!compilesCuda && !recorded.failure.empty())
    throw inconclusive("the build of {} stops before it compiles any CUDA: {}",
                       project.root.filename().string(), recorded.failure);
  if (!compilesCuda && std::ranges::any_of(project.sources, &project::SourceFile::showsCuda)) {
    const Arguments suggested = optionsThatAskBuild(project);
    throw badInput("with these arguments, the build of {} compiles no CUDA. Turn that on with {}",
                   project.root.filename().string(),
                   std::ranges::count(suggested, "--build-arg") > 0 ? shellCommand(suggested)
                                                                    : "--build-arg");
  }
  original.asked = std::make_shared<project::AskedBuild>(std::move(asked));
  original.failure = recorded.failure;
  original.commands = recorded.commands();
  return original;
}

Arguments optionsThatAskBuild(const project::Project &project) {
  const BuildKind kind = chooseBuildKind(project, {});
  if (kind == BuildKind::Plain)
    return {};
  if (kind == BuildKind::Python)
    return {"--build", "python"};
  const std::optional<fs::path> makefile = buildfile::makefileIn(project.root);
  const bool isMake = kind == BuildKind::Make && makefile;
  Arguments options = {"--build", isMake ? "make" : "cmake"};
  for (const std::string &setting :
       isMake ? buildfile::cudaSwitchesOfMakefile(*makefile) : buildfile::cudaSwitchesOfCMake(project.root))
    options.insert(options.end(), {"--build-arg", setting});
  return options;
}

} // namespace hipshift::build
