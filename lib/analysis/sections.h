#pragma once

#include "lib/analysis/kernel.h"
#include "lib/analysis/remedy.h"

namespace hipshift::analysis {

/// From taking a lock to releasing it.
struct LockUse {
  const Node *start = nullptr;
  Nodes releases;
  /// The other loops that take the same lock.
  Nodes laterAttempts;
  /// No two lanes of one warp contend.
  bool isPerWarp = false;
};

struct Section {
  /// Why there is none; otherwise empty.
  std::string obstacle;
  Remedy remedy{};
  /// The first and the last of its statements.
  const Node *first = nullptr;
  const Node *last = nullptr;
};

/// The fewest whole statements, in whichever function, that hold the use and that lanes can run in turn.
Section sectionOf(const Kernel &kernel, const LockUse &use);

} // namespace hipshift::analysis
