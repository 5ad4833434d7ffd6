#pragma once

#include "verify/emulator/executor/launch.h"

namespace hipshift::emu {

struct Stall {
  std::string description;
  /// Lanes have left the loop and wait for the rest: the cause of a hang, where other stalls only follow from
  /// it.
  bool holdsUpOwnLanes = false;

  void keepCause(Stall other) {
    if (description.empty() || (other.holdsUpOwnLanes && !holdsUpOwnLanes))
      *this = std::move(other);
  }
};

/// Runs the lanes of one wavefront in step, as hardware without independent progress does: of the sites at
/// which lanes wait, always the earliest goes next.
class Wavefront {
public:
  enum class State {
    Ready,
    AtBarrier,
    /// Gave way in a polling loop, having got somewhere since it last did.
    Yielded,
    /// Gave way in a polling loop in exactly the state in which it last did.
    Stalled,
    Finished,
  };

  /// `firstItem` is lane 0's index in its workgroup.
  Wavefront(Context &context, std::uint32_t firstItem);

  void restart();
  /// Runs until the wavefront cannot or should not go on.
  void run();
  /// Lets a wavefront that is at a barrier through.
  void releaseBarrier();

  [[nodiscard]] State state() const { return state_; }
  /// For a stalled wavefront: where it spins, and which of its lanes that holds up.
  [[nodiscard]] Stall stall() const;

private:
  [[nodiscard]] SiteNumber earliestSite() const;
  [[nodiscard]] std::uint64_t lanesAt(SiteNumber site) const;
  /// Counts a round of a polling loop, and says whether to give way before it.
  bool givesWay();

  Context &context_;
  const CompiledKernel &kernel_;
  Lanes lanes_;
  unsigned laneCount_;
  std::array<SiteNumber, 64> next_{};
  State state_ = State::Ready;
  bool mayPassBarrier_ = false;
  unsigned pollsAllowed_ = 0;
  unsigned pollsLeft_ = 0;
  std::size_t stateWhenLastYielded_ = 0;
};

} // namespace hipshift::emu
