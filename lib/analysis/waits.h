#pragma once

#include "lib/analysis/kernel.h"

namespace hipshift::analysis {

/// A loop that may go round until another thread changes memory.
struct Wait {
  const Node *loop = nullptr;
  /// The volatile loads and atomic operations on which its end depends.
  Nodes polls;
  /// The conditions that decide whether it ends.
  Nodes exits;
  /// False if the loop can also end without another thread's write. It then counts as a lock only if a
  /// release follows.
  bool isSure = true;

  /// Whether it writes what it waits on, as a lock does.
  [[nodiscard]] bool isAttempt() const;
};

/// Nothing for a loop that reads no such memory, or that makes progress on every round: it counts, moves to
/// another address, meets the block at a barrier, or retries an update that fails only when another has
/// succeeded.
std::optional<Wait> waitOf(const Kernel &kernel, const Node &loop);

/// The stores and atomic operations within `code` that may change what a poll reads.
Nodes writesTo(const Kernel &kernel, const Node &poll, const Node &code);

} // namespace hipshift::analysis
