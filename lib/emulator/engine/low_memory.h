#pragma once

#include <cstddef>
#include <span>

namespace hipshift::emulator {

/// Memory whose addresses fit in 32 bits. Each thread keeps a few blocks for its next launch.
class LowMemory {
public:
  explicit LowMemory(std::size_t bytes);
  LowMemory(const LowMemory &) = delete;
  LowMemory &operator=(const LowMemory &) = delete;
  ~LowMemory();

  /// At least as many as were asked for.
  [[nodiscard]] std::span<std::byte> bytes() const { return block_; }

private:
  std::span<std::byte> block_;
};

} // namespace hipshift::emulator
