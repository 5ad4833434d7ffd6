#pragma once

#include "lib/support/progress.h"

#include <chrono>
#include <mutex>

namespace hipshift::cli {

/// One line on stderr that is redrawn in place and erased at the end. It shows only on a terminal.
class ProgressBar {
public:
  ProgressBar();
  ProgressBar(const ProgressBar &) = delete;
  ProgressBar &operator=(const ProgressBar &) = delete;
  ~ProgressBar();

  /// Valid for as long as the bar is.
  [[nodiscard]] Progress callback();

private:
  void draw(std::string_view stage, std::size_t done, std::size_t total);

  bool isShown_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point nextDrawing_;
};

} // namespace hipshift::cli
