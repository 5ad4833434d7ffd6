#pragma once

#include "lib/project/project.h"
#include "verify/run/folder/folder_plan.h"

namespace hipshift::build {

/// A copy of a project for its own build to write in. It stands as deep in its folder as the project does on
/// the machine, so a path such as ../../common leads to a copy too, and never to the user's files.
class BuildCopy {
public:
  BuildCopy(const project::Project &project, const run::LinkRules &links, const fs::path &folder);

  [[nodiscard]] const fs::path &root() const { return root_; }

  /// Points the build files' own paths to CUDA or ROCm, as "cuda" or "rocm" says, at `prefix`.
  void redirectToolkit(std::string_view toolkit, const fs::path &prefix) const;
  /// Replaces a whole path wherever the build files have it.
  void replaceInBuildFiles(std::string_view from, std::string_view to) const;

private:
  [[nodiscard]] fs::path placeOf(const fs::path &original) const;
  void copyOutsideFile(const fs::path &original);
  void copyWhatMakeReads(const fs::path &makefile);

  const project::Project &project_;
  fs::path root_;
  std::vector<fs::path> buildFiles_;
};

} // namespace hipshift::build
