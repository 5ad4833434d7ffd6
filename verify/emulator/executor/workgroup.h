#pragma once

#include "verify/emulator/executor/low_memory.h"
#include "verify/emulator/executor/wavefront.h"

namespace hipshift::emu {

/// The memory and wavefronts of one workgroup. It serves one group of the grid after another.
class Workgroup {
public:
  enum class Outcome { Finished, Yielded, Stalled };

  Workgroup(const Launch &launch, std::span<std::byte> stack);

  /// Begins the group with this index in the grid.
  void start(std::uint64_t index);
  /// Runs until the group has finished, or some wavefront gives way in a polling loop.
  Outcome run();

  [[nodiscard]] const Context &context() const { return context_; }
  [[nodiscard]] Stall stall() const;

private:
  LowMemory memory_;
  Context context_;
  std::vector<Wavefront> waves_;
};

} // namespace hipshift::emu
