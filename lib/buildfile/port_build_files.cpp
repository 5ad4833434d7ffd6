#include "lib/buildfile/port_build_files.h"

#include "base/paths.h"
#include "base/text.h"
#include "lib/buildfile/cmake/port.h"
#include "lib/buildfile/make/port.h"
#include "lib/buildfile/toolkit_paths.h"
#include "lib/project/build_files.h"
#include "lib/rules/rules.h"

#include <fmt/format.h>

namespace hipshift {
namespace {

/// Larger files are generated, or are no build files at all.
constexpr std::uintmax_t largestBuildFileBytes = std::uintmax_t{1} << 20;

bool isOtherBuildSystem(const fs::path &file) {
  return isOneOf(file.filename().native(),
                 {"meson.build", "configure.ac", "Makefile.am", "Makefile.in", "BUILD", "BUILD.bazel",
                  "SConstruct", "xmake.lua", "setup.py", "premake5.lua", "build.rs"});
}

bool isScript(const fs::path &file) {
  return isOneOf(file.extension().native(), {".sh", ".bat", ".vcxproj"});
}

/// A copy of CMake's own module, which the port no longer asks for.
bool isFindCuda(const fs::path &file) { return contains(file.native(), "FindCUDA"); }

bool hasPortedBuildAbove(const fs::path &relative, const Port &port) {
  return std::ranges::any_of(port.buildFiles,
                             [&](const auto &entry) { return liesIn(relative, entry.first.parent_path()); });
}

/// An error where the port has no other way to be built.
void reportOtherBuild(const Project &project, const fs::path &relative, Port &port) {
  BuildText file(project.root / relative, relative);
  const std::string lower = toLower(file.text());
  std::size_t place = lower.find("nvcc");
  if (place == std::string::npos && relative.extension() != ".sh")
    place = lower.find("cuda");
  if (place == std::string::npos)
    return;
  const bool isOnlyBuild = isOtherBuildSystem(relative) && !hasPortedBuildAbove(relative, port);
  file.report(isOnlyBuild ? "build-not-converted" : "build-file", static_cast<Offset>(place),
              "copied unchanged: it still builds with CUDA", findingKinds().at("build-file").mend);
  port.findings.insert(port.findings.end(), file.findings().begin(), file.findings().end());
}

/// Says whether any of the files changed.
bool addToPort(const BuildTexts &files, Port &port) {
  bool anyChanged = false;
  for (const auto &[path, file] : files) {
    port.findings.insert(port.findings.end(), file.findings().begin(), file.findings().end());
    if (file.isChanged() || !fs::exists(path))
      port.buildFiles[file.placeInPort()] = file.text();
    anyChanged = anyChanged || file.isChanged();
  }
  return anyChanged;
}

} // namespace

void portBuildFiles(const Project &project, Port &port) {
  std::vector<fs::path> candidates = project.otherFiles;
  // Makefile.inc has a header's extension.
  for (const SourceFile &source : project.sources)
    if (!project.isSingleFile && source.relative.extension() == ".inc")
      candidates.push_back(source.relative);

  std::vector<fs::path> makeFiles;
  std::vector<fs::path> cmakeFiles;
  std::vector<fs::path> others;
  for (const fs::path &relative : candidates) {
    const fs::path file = project.root / relative;
    const bool isOther = isOtherBuildSystem(file) || isScript(file);
    if ((!isBuildFile(file) && !isOther) || project.excluded.contains(relative) ||
        relative == cmake::supportFile || isFindCuda(relative) || !fs::is_regular_file(file) ||
        (fs::is_symlink(file) && isWithin(file, project.root)))
      continue;
    if (fs::file_size(file) > largestBuildFileBytes)
      port.findings.push_back(Finding::of(
          isOther ? "build-file" : "build-not-converted", file, {},
          fmt::format("copied unchanged: it is larger than {} MiB", largestBuildFileBytes >> 20)));
    else if (isOther)
      others.push_back(relative);
    else
      (isCMakeFile(file) ? cmakeFiles : makeFiles).push_back(file);
  }

  const PortedTree tree(project, port);
  addToPort(make::portFiles(makeFiles, project.excluded, tree), port);
  if (addToPort(cmake::portFiles(cmakeFiles, tree), port))
    port.buildFiles[cmake::supportFile] = readFile(rulesFolder() / "builds/hip.cmake");
  for (const fs::path &relative : others)
    reportOtherBuild(project, relative, port);
}

} // namespace hipshift
