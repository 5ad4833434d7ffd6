#pragma once

#include "lib/project/project.h"
#include "lib/toolchain/rocm.h"

namespace hipshift::build {

/// The arguments of a build with Python, by their kinds.
struct PythonArguments {
  /// NAME=VALUE.
  Arguments variables;
  /// Relative to the project's root: those that were named, or else all that build its extensions.
  std::vector<fs::path> scripts;
  Arguments others;

  PythonArguments(const project::Project &project, const Arguments &given);
};

/// Whether the project's own Python scripts have PyTorch build it.
inline bool isPyTorchExtension(const project::Project &project) {
  return project.usesPyTorch && !project.extensionScripts.empty();
}

/// The GPU that a build with Python is to see.
struct PretendedGpu {
  /// "cuda" or "rocm", and its version.
  std::string vendor;
  std::string version;
  /// AMD's.
  std::string chip{};

  static PretendedGpu nvidia();
  static PretendedGpu amd(const toolchain::Rocm &rocm, std::string chip);
};

/// A build of a project's copy by the user's Python, as if its PyTorch were made for `gpu`.
class PythonBuild {
public:
  PythonBuild(const project::Project &project, PretendedGpu gpu, fs::path scratch);

  /// Adds what the build needs to find PyTorch, also with CMake.
  void prepare(std::map<std::string, std::string> &environment, unsigned jobs) const;
  [[nodiscard]] std::vector<Arguments> commands(const Arguments &arguments) const;
  /// The files that PyTorch's hipify has written, each with the one that it was made from.
  [[nodiscard]] std::map<std::string, std::string> renamedFiles() const;

private:
  const project::Project &project_;
  PretendedGpu gpu_;
  fs::path scratch_;
};

} // namespace hipshift::build
