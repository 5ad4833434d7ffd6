#pragma once

#include "lib/emulator/engine/low_memory.h"
#include "lib/emulator/engine/wavefront.h"

namespace hipshift::emulator {

/// The memory and wavefronts of one workgroup. It serves one group of the grid after another.
class Workgroup {
public:
  enum class Outcome { Finished, Yielded, Stalled };

  Workgroup(const Launch &launch, std::span<std::byte> stack);

  /// Begins the group that has this place in the schedule. `simdKernel` may be null, and is not used for a
  /// group that is watched.
  void start(std::uint64_t index, const CompiledKernel *simdKernel);
  /// Runs until the group has finished, or some wavefront gives way in a polling loop.
  Outcome run();

  [[nodiscard]] const Context &context() const { return context_; }
  [[nodiscard]] Stall stall() const;

private:
  struct Barrier {
    unsigned arrivals = 0;
    unsigned expected = 0;
    unsigned votes = 0;
    /// One bit for each wavefront.
    std::uint64_t waiting = 0;
    std::uint64_t arrived = 0;
  };

  void makeRegisters(unsigned width);
  void runPlainLoop();
  [[nodiscard]] unsigned count(Wavefront::State state) const;
  /// Says whether any wavefront was let through.
  bool serveBarriers();
  bool openIfComplete(Barrier &barrier, unsigned unfinished);

  LowMemory memory_;
  Context context_;
  std::vector<Registers> registers_;
  struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
  };
  std::vector<CacheLine> columns_;
  std::vector<std::unique_ptr<Wavefront>> waves_;
  /// In the order in which they run.
  std::vector<Wavefront *> turns_;
  std::array<Barrier, barrierCount> barriers_{};
  bool hasUsedBarriers_ = false;
  std::uint64_t waiting_ = 0;
  std::unique_ptr<GroupObserver> observer_;
};

} // namespace hipshift::emulator
