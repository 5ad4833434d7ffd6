#pragma once

#include "lib/port/result.h"
#include "lib/rewrite/file_rewrite.h"

#include <functional>

// Kernels that a program compiles or loads while it runs.
namespace hipshift::port {

bool usesNvrtc(const project::Project &project);

/// If the program uses NVRTC, has `portKernels` port the kernels in its string literals as a project of their
/// own.
void portKernelsInStrings(const project::Project &project,
                          const std::vector<std::unique_ptr<rewrite::FileRewrite>> &rewrites,
                          const std::function<Port(const project::Project &)> &portKernels);

/// Fills the port's rtc_tables.h, if it has one. `fit` adapts support headers to the port.
void fillRuntimeTables(Port &port, const rules::RuleSet &rules,
                       const std::function<void(std::map<fs::path, std::string> &)> &fit);

/// A program may load modules if it or its build makes them, and it has none of NVIDIA's.
void acceptLoadedModules(const project::Project &project, Port &port, bool buildMakesModules);

} // namespace hipshift::port
