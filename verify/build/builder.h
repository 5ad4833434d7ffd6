#pragma once

#include "verify/build/build_options.h"
#include "verify/build/targets/target.h"

namespace hipshift::build {

/// Builds a project's program in `bundleFolder`, with its own build files if it has any, and describes it.
/// Throws, with the compiler's messages, if that fails.
record::Job buildProgram(const project::Project &project, const Target &target, const fs::path &bundleFolder,
                         unsigned jobs, const BuildOptions &options = {});

} // namespace hipshift::build
