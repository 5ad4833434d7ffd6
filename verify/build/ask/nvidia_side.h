#pragma once

#include "lib/port/output/writer.h"
#include "verify/build/ask/original_build.h"

namespace hipshift::build {

/// Compares what nvcc makes of the original and of its port with --keep-cuda, and, if the original's build
/// was asked, the commands of both builds with the switch off. Notes in the port what was compared.
std::vector<rules::Finding> checkNvidiaSide(const project::Project &project,
                                            const std::optional<OriginalBuild> &original,
                                            const port::Destination &tree, port::Port &port, unsigned jobs);

} // namespace hipshift::build
