#pragma once

#include "verify/build/build_options.h"
#include "verify/build/target.h"

namespace hipshift {

/// Compiles and links all of a project's units as one program in `bundleFolder`, and describes it.
/// Throws, with the compiler's messages, if that fails.
Job buildProgram(const Project &project, const Target &target, const fs::path &bundleFolder, unsigned jobs,
                 const BuildOptions &options = {});

} // namespace hipshift
