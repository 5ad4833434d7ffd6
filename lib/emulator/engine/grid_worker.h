#pragma once

#include "lib/emulator/engine/launch.h"

#include <atomic>

namespace hipshift::emulator {

/// What the threads that run one launch share.
struct Grid {
  const Launch &launch;
  std::atomic<std::uint64_t> nextGroup = 0;
  std::atomic<std::uint64_t> residentGroups = 0;

  [[nodiscard]] bool hasGroupsLeft() const { return nextGroup < volume(launch.grid); }
};

/// Runs workgroups, in the order of the grid, until none is left to begin and its own have finished.
/// Ends the program if they hang.
void workOn(Grid &grid);

/// Where each thread that is inside `workOn` last was.
std::vector<std::string> describeRunningKernels();

} // namespace hipshift::emulator
