#include "lib/buildfile/port_build_files.h"

#include "lib/buildfile/convert/cmake/port.h"
#include "lib/buildfile/convert/make/port.h"
#include "lib/buildfile/convert/python/port.h"
#include "lib/buildfile/convert/toolkit_paths.h"
#include "lib/buildfile/read/build_files.h"
#include "lib/rules/rules.h"
#include "lib/support/paths.h"
#include "lib/support/text.h"

#include <fmt/format.h>

namespace hipshift::buildfile {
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

bool hasPortedBuildAbove(const fs::path &relative, const PortedBuild &build) {
  return std::ranges::any_of(build.files,
                             [&](const auto &entry) { return liesIn(relative, entry.first.parent_path()); });
}

bool drivesCMake(const project::Project &project, const fs::path &relative, const PortedBuild &build) {
  return relative.filename() == "setup.py" && hasPortedBuildAbove(relative, build) &&
         contains(toLower(readFile(project.root / relative)), "cmake");
}

/// An error where the port has no other way to be built.
void reportOtherBuild(const project::Project &project, const fs::path &relative, PortedBuild &build) {
  BuildText file(project.root / relative, relative);
  const std::string lower = toLower(file.text());
  std::size_t place = lower.find("nvcc");
  if (place == std::string::npos && relative.extension() != ".sh")
    place = lower.find("cuda");
  if (place == std::string::npos)
    return;
  const bool isOnlyBuild = isOtherBuildSystem(relative) && !hasPortedBuildAbove(relative, build);
  file.report(isOnlyBuild ? "build-not-converted" : "build-file", static_cast<source::Offset>(place),
              "copied unchanged: it still builds with CUDA", rules::findingKinds().at("build-file").mend);
  build.findings.insert(build.findings.end(), file.findings().begin(), file.findings().end());
}

bool mayRunNvidiaTools(const fs::path &file) {
  return isBuildFile(file) || isScript(file) || file.extension() == ".py" ||
         contains(toLower(file.filename().native()), "dockerfile");
}

void reportNvidiaTools(const project::Project &project, const fs::path &relative, PortedBuild &build) {
  BuildText file(project.root / relative, relative);
  for (const std::string_view line : splitLines(file.text())) {
    const auto start = static_cast<source::Offset>(line.data() - file.text().data());
    if (trim(line).starts_with('#'))
      continue;
    if (contains(line, "nvidia-smi"))
      file.report("nvidia-tool", start + static_cast<source::Offset>(line.find("nvidia-smi")),
                  "this runs nvidia-smi");
    else if (toLower(line).starts_with("from ") && (contains(line, "nvidia/") || contains(line, "nvcr.io/")))
      file.report("nvidia-tool", start, "this image is based on one of NVIDIA's");
  }
  build.findings.insert(build.findings.end(), file.findings().begin(), file.findings().end());
}

/// Says whether any of the files changed.
bool addToBuild(const BuildTexts &files, PortedBuild &build) {
  bool anyChanged = false;
  for (const auto &[path, file] : files) {
    build.findings.insert(build.findings.end(), file.findings().begin(), file.findings().end());
    if (file.isChanged() || !fs::exists(path))
      build.files[file.placeInPort()] = withoutPlaceholders(file.text());
    anyChanged = anyChanged || file.isChanged();
  }
  return anyChanged;
}

} // namespace

PortedBuild portBuildFiles(const project::Project &project, const PortedSources &sources) {
  PortedBuild build;
  std::vector<fs::path> candidates = project.otherFiles;
  // Makefile.inc has a header's extension.
  for (const project::SourceFile &source : project.sources)
    if (!project.isSingleFile && source.relative.extension() == ".inc")
      candidates.push_back(source.relative);

  std::vector<fs::path> makeFiles;
  std::vector<fs::path> cmakeFiles;
  std::vector<fs::path> others;
  for (const fs::path &relative : candidates) {
    const fs::path file = project.root / relative;
    if (mayRunNvidiaTools(file) && relative != python::supportFile && !project.excluded.contains(relative) &&
        fs::is_regular_file(fs::symlink_status(file)) && fs::file_size(file) <= largestBuildFileBytes)
      reportNvidiaTools(project, relative, build);
    const bool isOther = isOtherBuildSystem(file) || isScript(file);
    if ((!isBuildFile(file) && !isOther) || project.excluded.contains(relative) ||
        relative == cmake::supportFile || isFindCuda(relative) || !fs::is_regular_file(file) ||
        (fs::is_symlink(file) && isWithin(file, project.root)))
      continue;
    if (fs::file_size(file) > largestBuildFileBytes)
      build.findings.push_back(rules::Finding::of(
          isOther ? "build-file" : "build-not-converted", file, {},
          fmt::format("copied unchanged: it is larger than {} MiB", largestBuildFileBytes >> 20)));
    else if (isOther)
      others.push_back(relative);
    else
      (isCMakeFile(file) ? cmakeFiles : makeFiles).push_back(file);
  }

  if (!makeFiles.empty() || !cmakeFiles.empty()) {
    const PortedTree tree(project, sources);
    addToBuild(make::portFiles(makeFiles, project.excluded, tree), build);
    if (addToBuild(cmake::portFiles(cmakeFiles, tree), build))
      build.files[cmake::supportFile] = readFile(rules::rulesFolder() / "builds/hip.cmake");
  }
  const BuildTexts scripts = python::portScripts(project);
  addToBuild(scripts, build);
  if (std::ranges::any_of(scripts, [](const auto &script) {
        return contains(script.second.text(), python::supportFile.native());
      }))
    build.files[python::supportFile] = python::supportFileFor(scripts);
  for (const fs::path &relative : others)
    if (!scripts.contains(project.root / relative) && !drivesCMake(project, relative, build))
      reportOtherBuild(project, relative, build);
  return build;
}

} // namespace hipshift::buildfile
