#pragma once

#include "lib/port/result.h"
#include "lib/support/progress.h"

namespace hipshift::port {

struct PortOptions {
  /// False ports from tokens alone, and needs no CUDA headers.
  bool parse = true;
  unsigned jobs = 1;
  Progress progress = ignoreProgress;
  /// By name, the kernels that get `__launch_bounds__`, each with its largest block.
  std::map<std::string, unsigned> bounds{};
};

Port portProject(const project::Project &project, const rules::RuleSet &rules, const PortOptions &options);

} // namespace hipshift::port
