#pragma once

#include "verify/build/build_copy.h"
#include "verify/build/build_options.h"
#include "verify/build/python_build.h"

#include <memory>

namespace hipshift::build {

/// A temporary place in which a project's own build runs: a copy of the project, and folders beside it.
class BuildSite {
public:
  /// The kind of `options` is one that `chooseBuildKind` has given, and not `Plain`.
  BuildSite(const project::Project &project, BuildOptions options);

  const std::shared_ptr<const TemporaryFolder> scratch = std::make_shared<TemporaryFolder>();
  const BuildCopy copy;
  std::map<std::string, std::string> environment;

  /// For whoever gives the build its compilers.
  [[nodiscard]] fs::path toolchain() const { return scratch->path() / "toolchain"; }
  /// CMake's.
  [[nodiscard]] fs::path buildFolder() const { return scratch->path() / "build"; }

  /// Points the paths to CUDA or ROCm, as "cuda" or "rocm" says, at `toolchain()`.
  void redirectToolkit(std::string_view toolkit);
  /// Replaces a program's absolute path in the build files and the arguments.
  void redirectProgram(const fs::path &from, const fs::path &to);

  /// Tells PyTorch and a build with Python which GPU to build for. `environment` must be complete.
  void pretend(PretendedGpu gpu, unsigned jobs);
  /// The files that PyTorch's hipify has written, each with the one that it was made from.
  [[nodiscard]] std::map<std::string, std::string> renamedFiles() const;

  /// The commands that come before the build's: CMake's configuration, or all of Python's or the user's own.
  [[nodiscard]] std::vector<Arguments> preparation() const;
  /// Empty for Python's and the user's own commands.
  [[nodiscard]] Arguments buildCommand(unsigned jobs) const;
  /// What to add to that command to build only this program; empty if it is not known.
  [[nodiscard]] Arguments goalFor(const fs::path &program) const;
  [[nodiscard]] ProcessResult run(const Arguments &command) const;

  /// The files that are new or changed since the first call of `run`, apart from CMake's own.
  [[nodiscard]] std::vector<fs::path> madeFiles() const;

private:
  const project::Project &project_;
  BuildOptions options_;
  std::optional<PythonBuild> python_;
  mutable std::optional<std::map<fs::path, fs::file_time_type>> before_;
};

/// How a command of a build ended, with the last of its output.
std::string describeBuildFailure(const Arguments &command, const ProcessResult &result);

} // namespace hipshift::build
