#pragma once

#include "lib/emulator/engine/launch.h"

#include <memory>
#include <utility>

namespace hipshift::emulator {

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

/// What a wavefront brings to a barrier.
struct Arrival {
  unsigned barrier = 0;
  /// How many wavefronts complete the barrier; 0 for all.
  unsigned waves = 0;
  unsigned votes = 0;
  bool waits = true;
};

/// The lanes of one wavefront or warp, and the site at which each of them waits.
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
  Wavefront(Context &context, Registers &registers, std::uint32_t firstItem);
  virtual ~Wavefront() = default;

  virtual void restart();
  /// Runs until the wavefront cannot or should not go on. After a barrier that is at its next site, where it
  /// stays ready: a GPU's wavefronts leave a barrier together, and many kernels rely on all of them reading
  /// shared memory before any goes on to reuse it.
  virtual void run() = 0;
  [[nodiscard]] State state() const { return state_; }

  /// For a wavefront that is at a barrier.
  [[nodiscard]] Arrival arrival() const;
  /// Lets it through, with the sum of all the votes that the barrier got.
  void releaseBarrier(unsigned votes);

  /// Where its earliest lanes wait, and for a stalled wavefront which of its lanes that holds up.
  [[nodiscard]] virtual Stall stall() const;

protected:
  struct Position {
    SiteNumber site;
    std::uint64_t lanes;
  };
  /// The earliest site at which one of `lanes` waits, with those of them that do.
  [[nodiscard]] Position earliest(std::uint64_t lanes) const;
  [[nodiscard]] std::string describeLane(unsigned lane) const;

  /// Runs each of the lanes to its next site.
  void advance(std::uint64_t lanes);
  void exchange(std::uint64_t lanes, const Site &site);
  /// Tells the observer, if there is one, that these lanes have waited for each other.
  void noteMeeting(std::uint64_t lanes) const {
    if (context_.observer != nullptr)
      context_.observer->meet(firstItem_ / lanes_.width, (lanes_.active & ~lanes) == 0 ? everyone : lanes);
  }
  /// Counts a round of a polling loop, and says whether to give way before it. If so, the state says why.
  bool givesWay();

  Context &context_;
  const CompiledKernel &kernel_;
  /// The active ones are those that have not finished.
  Lanes lanes_;
  const std::uint32_t firstItem_;
  Row<SiteNumber> &next_;
  State state_ = State::Ready;
  bool mayPassBarrier_ = false;

private:
  void stepInSimd(Position from);

  /// Lanes that are known to wait at one site. Mostly these are all, which saves a search.
  std::uint64_t together_ = 0;
  unsigned pollsAllowed_ = 0;
  unsigned pollsLeft_ = 0;
  std::size_t stateWhenLastYielded_ = 0;
};

// One for each kind of Progress.
std::unique_ptr<Wavefront> makeLockstepWavefront(Context &context, Registers &registers,
                                                 std::uint32_t firstItem);
std::unique_ptr<Wavefront> makeIndependentWarp(Context &context, Registers &registers,
                                               std::uint32_t firstItem);

} // namespace hipshift::emulator
