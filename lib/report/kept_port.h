#pragma once

#include "lib/port/result.h"

// What is said of a port that keeps CUDA's names.
namespace hipshift::report {

/// Lines for the summary: how much it changes, and what was checked of NVIDIA's side. Empty for another port.
std::string describeKeptPort(const port::Port &port);

/// In Markdown: how to build it, what was checked, and what is left.
std::string formatPullRequest(const project::Project &project, const port::Port &port);

} // namespace hipshift::report
