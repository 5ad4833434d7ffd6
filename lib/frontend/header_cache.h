#pragma once

#include "lib/frontend/invocations.h"
#include "lib/support/progress.h"

#include <functional>

namespace hipshift::frontend {

struct ParseTask {
  std::size_t source = 0;
  Side side = Side::Host;
  int level = project::defaultLevel;
  /// A unit may be parsed for the host and for the device. Device functions are recorded from the parse that
  /// has this set.
  bool showsDeviceCode = true;
  /// The precompiled headers that serve it, if any.
  fs::path precompiled{};
  /// Set if it has further headers that too few others share. It precompiles those too, and gives the file
  /// that then serves the task.
  std::function<fs::path()> precompileOwnHeaders{};
};

/// Parses the system headers once for all the tasks that are compiled alike, unless the user's cache has
/// them, and fills in each task's `precompiled`. A failure costs only time.
void precompileSharedHeaders(const project::Project &project, const rules::RuleSet &rules,
                             std::vector<ParseTask> &tasks, unsigned jobs, const Progress &progress);

} // namespace hipshift::frontend
