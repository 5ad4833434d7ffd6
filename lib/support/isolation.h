#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace hipshift {

struct IsolationLimits {
  /// Of processor time, for each item.
  unsigned seconds = 0;
  /// On top of what this process holds already.
  std::size_t memoryBytes = 0;
};

struct IsolatedResult {
  enum class Ending { Finished, Crashed, TimedOut, OutOfMemory };

  Ending ending = Ending::Finished;
  std::string bytes{};
};

/// Calls `work(0)` to `work(count - 1)` in up to `jobs` copies of this process, so that a crash or a runaway
/// costs one item. `receive` gets each result here, in the order in which they end.
void runIsolated(std::size_t count, unsigned jobs, IsolationLimits limits,
                 const std::function<std::string(std::size_t)> &work,
                 const std::function<void(std::size_t, IsolatedResult)> &receive);

/// Ends a worker whose allocation has failed, for libraries that do not use `new`.
[[noreturn]] void endWorkerOutOfMemory();

} // namespace hipshift
