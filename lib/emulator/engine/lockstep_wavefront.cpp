#include "lib/emulator/engine/wavefront.h"

#include <fmt/format.h>

#include <bit>

namespace hipshift::emulator {
namespace {

/// Of the sites at which lanes wait, always the earliest goes next.
class LockstepWavefront final : public Wavefront {
public:
  using Wavefront::Wavefront;

  void run() override {
    const bool leavesBarrier = std::exchange(mayPassBarrier_, false);
    if (leavesBarrier)
      advance(earliest(lanes_.active).lanes);
    while (lanes_.active != 0) {
      const auto [number, lanes] = earliest(lanes_.active);
      const Site &site = kernel_.sites[number];
      if (site.kind == SiteKind::Barrier) {
        state_ = State::AtBarrier;
        return;
      }
      if (leavesBarrier || (site.kind == SiteKind::Poll && givesWay()))
        return;
      if (site.kind == SiteKind::CrossLane)
        exchange(lanes, site);
      // With one program counter, whatever any lane has done comes before this.
      noteMeeting(everyone);
      advance(lanes);
    }
    state_ = State::Finished;
  }

  [[nodiscard]] Stall stall() const override {
    const std::uint64_t heldUp = lanes_.active & ~earliest(lanes_.active).lanes;
    if (heldUp == 0)
      return Wavefront::stall();
    return {
        fmt::format("{}\n  Lane {} of the same wavefront cannot go on until the others leave this loop, so a "
                    "lock that it holds is never released.",
                    Wavefront::stall().description, std::countr_zero(heldUp)),
        true};
  }
};

} // namespace

std::unique_ptr<Wavefront> makeLockstepWavefront(Context &context, Registers &registers,
                                                 std::uint32_t firstItem) {
  return std::make_unique<LockstepWavefront>(context, registers, firstItem);
}

} // namespace hipshift::emulator
