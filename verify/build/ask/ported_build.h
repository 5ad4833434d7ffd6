#pragma once

#include "lib/port/output/writer.h"
#include "verify/build/ask/original_build.h"

namespace hipshift::build {

/// Asks the build of the port in `tree`, and reports where it differs from the original's. For each of the
/// port's `checkedChips` it really builds, marks the port's files, and reports what does not compile or link.
/// The errors that reading the build files gave were guesses, and become warnings.
std::vector<rules::Finding> checkPortedBuild(const project::Project &project, const OriginalBuild &original,
                                             const port::Destination &tree, port::Port &port, unsigned jobs);

/// Adds a note with the command that asks the build, if the port shows signs that reading it was not enough.
void suggestAsking(const project::Project &project, const fs::path &source, port::Port &port);

} // namespace hipshift::build
