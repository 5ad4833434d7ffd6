#include "tools/hipshift/progress_bar.h"

#include "lib/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include <sys/ioctl.h>
#include <unistd.h>

namespace hipshift::cli {
namespace {

constexpr std::size_t cells = 30;
constexpr std::chrono::milliseconds pause{50};
constexpr const char *eraseLine = "\r\x1b[K";

/// A line that wrapped could not be erased.
std::size_t widestLine() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col - 1U
                                                                           : std::string::npos;
}

} // namespace

ProgressBar::ProgressBar()
    : isShown_(::isatty(STDERR_FILENO) != 0 && environmentVariable("TERM") != "dumb") {}

ProgressBar::~ProgressBar() {
  if (isShown_)
    std::fputs(eraseLine, stderr);
}

Progress ProgressBar::callback() {
  if (!isShown_)
    return ignoreProgress;
  return [this](std::string_view stage, std::size_t done, std::size_t total) { draw(stage, done, total); };
}

void ProgressBar::draw(std::string_view stage, std::size_t done, std::size_t total) {
  const std::scoped_lock lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (total == 0 || (now < nextDrawing_ && done != 0 && done != total))
    return;
  nextDrawing_ = now + pause;
  const std::string filled(std::min(done, total) * cells / total, '#');
  const std::string line = fmt::format("{} [{:<{}}] {}/{}", stage, filled, cells, done, total);
  fmt::print(stderr, "{}{}", eraseLine, line.substr(0, widestLine()));
}

} // namespace hipshift::cli
