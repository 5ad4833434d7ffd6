#pragma once

#include "lib/port/output/writer.h"

namespace hipshift::build {

/// Completes and ranks the port's `kernels`, and returns notes on what will make them slow on AMD. nvcc
/// compiles the originals of those that a summary shows, or with `comparesAll` of all.
std::vector<rules::Finding> findKernelCliffs(const project::Project &project, const port::Destination &tree,
                                             port::Port &port, bool comparesAll, unsigned jobs);

} // namespace hipshift::build
