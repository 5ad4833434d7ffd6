#pragma once

#include "lib/project/sources.h"
#include "verify/build/build_options.h"

namespace hipshift::build {

/// What a project's own build does for NVIDIA.
struct OriginalBuild {
  /// With the kind that was chosen.
  BuildOptions options;
  std::shared_ptr<const project::AskedBuild> asked;
  /// If the build is the user's own commands: those for the port.
  std::vector<std::string> portCommands{};
  /// The units that it compiles as CUDA, by canonical path.
  std::set<fs::path> gpuUnits{};
  /// How it failed after it had compiled some units; empty if it did not.
  std::string failure{};
  std::set<std::string> commands{};
};

/// Runs the build with compilers that only record. Nothing if `options` mean a plain build. Throws if the
/// build compiles no unit of the project that uses CUDA.
std::optional<OriginalBuild> askBuild(const project::Project &project, const BuildOptions &options,
                                      unsigned jobs);

/// The options with which to ask a project's build, with the switches that turn CUDA on; empty if it has no
/// build that can be asked.
Arguments optionsThatAskBuild(const project::Project &project);

} // namespace hipshift::build
