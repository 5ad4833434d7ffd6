#pragma once

#include "lib/frontend/invocations.h"

#include <array>

namespace hipshift::frontend {

/// System headers, parsed once for all the units that are compiled alike and kept between runs.
struct SharedHeaders {
  /// How they are parsed.
  Arguments command;
  std::vector<std::string> includes;
  /// The precompiled headers that these add to; empty for none.
  fs::path base{};
  /// In the user's cache. Its name stands for all of the above.
  fs::path file{};

  /// Makes `file` in one step, unless the headers do not parse or the cache cannot be written.
  void precompile() const;
};

struct ParseTask {
  std::size_t source = 0;
  Side side = Side::Host;
  int level = project::defaultLevel;
  /// Of a unit's sides, this one shows the code that the device runs.
  bool showsDeviceCode = true;
  /// The precompiled headers that may serve it, the fullest first.
  std::vector<fs::path> precompiled{};
};

/// Fills in each task's `precompiled`, and returns those that must be made first: bases, then additions.
std::array<std::vector<SharedHeaders>, 2> planSharedHeaders(const project::Project &project,
                                                            const rules::RuleSet &rules,
                                                            std::vector<ParseTask> &tasks);

} // namespace hipshift::frontend
