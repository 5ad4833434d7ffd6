#pragma once

#include "lib/emulator/engine/grid_worker.h"

#include <chrono>

namespace hipshift::emulator {

/// Counts a launch's time for as long as it lives, so that the harness can say which kernel makes a run long.
class TimedLaunch {
public:
  explicit TimedLaunch(const Grid &grid);
  TimedLaunch(const TimedLaunch &) = delete;
  TimedLaunch &operator=(const TimedLaunch &) = delete;
  ~TimedLaunch();

  const Grid &grid;

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace hipshift::emulator
