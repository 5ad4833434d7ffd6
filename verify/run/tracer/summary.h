#pragma once

#include <atomic>
#include <cstdint>

namespace hipshift::run::tracer {

/// What this process has done so far. It goes into the trace as the process exits.
struct Usage {
  std::atomic<bool> readClock = false;
  std::atomic<bool> askedAboutDevice = false;
  std::atomic<std::uint64_t> launches = 0;
  std::atomic<std::uint64_t> copies = 0;
};
inline constinit Usage usage;

} // namespace hipshift::run::tracer
