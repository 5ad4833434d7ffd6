#pragma once

#include "verify/build/build_options.h"
#include "verify/build/targets/target.h"

namespace hipshift::build {

/// The kind of build that `options` mean for this project; `Automatic` only if their commands are to run.
/// Throws if they ask for a build file that the project does not have.
BuildKind chooseBuildKind(const project::Project &project, const BuildOptions &options);

bool isBuiltByPyTorch(const project::Project &project, const BuildOptions &options);

/// Runs a project's own build in a copy of its folder, with the target's toolchain, and puts the program and
/// the shared libraries that it made in `bundleFolder`. Returns why that failed, if it did.
std::optional<std::string> runOwnBuild(const project::Project &project, const Target &target,
                                       const fs::path &bundleFolder, unsigned jobs,
                                       const BuildOptions &options, std::vector<std::string> &log);

} // namespace hipshift::build
