#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace hipshift::emulator {

/// For each stream's slot, the last of its work that is known to have finished.
using StreamClock = std::vector<std::uint64_t>;

/// A piece of work in a stream.
struct Work {
  std::size_t slot = 0;
  std::uint64_t stream = 0;
  /// Its own entry is its number.
  StreamClock clock;

  [[nodiscard]] bool precedes(const StreamClock &later) const {
    return slot < later.size() && clock[slot] <= later[slot];
  }
};
using WorkPointer = std::shared_ptr<const Work>;

} // namespace hipshift::emulator
