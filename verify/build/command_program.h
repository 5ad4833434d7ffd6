#pragma once

#include "verify/build/build_options.h"
#include "verify/build/targets/target.h"

// With --command, a bundle's program is a script that starts the command in the working folder.
namespace hipshift::build {

void writeCommandProgram(const project::Project &project, const BuildOptions &options,
                         const fs::path &bundleFolder);

/// Only the GPU's machine has the PyTorch for that GPU, so an extension is built there, before its first run.
/// Throws if the target cannot run an extension.
void writeExtensionBuild(const project::Project &project, const Target &target, const BuildOptions &options,
                         const fs::path &bundleFolder);

/// Throws, as inconclusive, for an emulator or HIP on NVIDIA.
void requirePyTorchRunsOn(const project::Project &project, const Target &target);

} // namespace hipshift::build
