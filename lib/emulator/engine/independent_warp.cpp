#include "lib/emulator/engine/wavefront.h"
#include "lib/emulator/stop.h"

#include <fmt/format.h>

#include <bit>

namespace hipshift::emulator {
namespace {

/// How often lanes in a loop that polls and also counts give way to other warps before their own.
constexpr unsigned patienceWithBusyLoops = 12;

/// Lanes stay together where they can, as they do on hardware: the earliest site goes first. But lanes that
/// wait for a barrier, for the members of their mask or for a write let the others pass.
class IndependentWarp final : public Wavefront {
public:
  using Wavefront::Wavefront;

  void restart() override {
    Wavefront::restart();
    timesGivenWay_ = 0;
  }

  void run() override {
    const bool leavesBarrier = std::exchange(mayPassBarrier_, false);
    if (leavesBarrier)
      proceed(std::exchange(atBarrier_, 0));
    spinning_ = 0;
    while (lanes_.active != 0) {
      if (runnable() == 0 && std::exchange(spinning_, 0) == 0)
        return block();
      const auto [number, lanes] = earliest(runnable());
      const Site &site = kernel_.sites[number];
      if (site.kind == SiteKind::Barrier) {
        atBarrier_ |= lanes;
      } else if (leavesBarrier) {
        return;
      } else if (site.kind == SiteKind::Collective) {
        meetByMask(lanes, site);
      } else if (site.kind == SiteKind::Poll && givesWay()) {
        if (!letOthersPass(lanes))
          return;
      } else {
        if (site.kind == SiteKind::CrossLane)
          exchange(lanes, site);
        proceed(lanes);
      }
    }
    state_ = State::Finished;
  }

  [[nodiscard]] Stall stall() const override {
    return state_ == State::Stalled ? Stall{describeLane(spinner_)} : Wavefront::stall();
  }

private:
  [[nodiscard]] std::uint64_t runnable() const {
    return lanes_.active & ~(atBarrier_ | awaitingMembers_ | spinning_);
  }
  [[nodiscard]] std::uint64_t maskOf(unsigned lane) const { return lanes_.registers->operands.back()[lane]; }

  void proceed(std::uint64_t lanes) {
    const std::uint64_t before = lanes_.active;
    advance(lanes);
    // A lane that has exited is no longer waited for.
    if (lanes_.active != before)
      awaitingMembers_ = 0;
  }

  void meetByMask(std::uint64_t arriving, const Site &site) {
    while (arriving != 0) {
      const std::uint64_t mask = maskOf(std::countr_zero(arriving));
      std::uint64_t present = arriving & lanesWith(lanes_.registers->operands.back(), mask, lanes_.count);
      arriving &= ~present;
      if (const std::uint64_t strangers = present & ~mask; strangers != 0)
        stopAtFault(fmt::format("the member mask {:#010x} leaves out a lane that calls with it{}", mask,
                                describeLane(std::countr_zero(strangers))));
      forEachLane(awaitingMembers_ & mask, [&](unsigned lane) {
        if (maskOf(lane) == mask && kernel_.sites[next_[lane]].operation == site.operation)
          present |= std::uint64_t{1} << lane;
      });
      awaitingMembers_ |= present;
      if (present == (mask & lanes_.active)) {
        awaitingMembers_ &= ~present;
        exchange(present, site);
        noteMeeting(present);
        proceed(present);
      }
    }
  }

  /// Sets lanes that poll aside, if they seem to wait and the warp has others.
  bool letOthersPass(std::uint64_t polling) {
    spinner_ = std::countr_zero(polling);
    if ((runnable() & ~polling) == 0 ||
        (state_ != State::Stalled && ++timesGivenWay_ < patienceWithBusyLoops))
      return false;
    timesGivenWay_ = 0;
    spinning_ |= polling;
    return true;
  }

  void block() {
    state_ = State::AtBarrier;
    if (awaitingMembers_ == 0)
      return;
    const unsigned waiter = std::countr_zero(awaitingMembers_);
    std::uint64_t absent = 0;
    forEachLane(maskOf(waiter) & lanes_.active, [&](unsigned lane) {
      absent |= std::uint64_t{next_[lane] != next_[waiter] || maskOf(lane) != maskOf(waiter)} << lane;
    });
    const unsigned missing = std::countr_zero(absent);
    stopAtFault(
        fmt::format("hang: the member mask {:#010x} names a lane that never comes{}\n  Lane {} waits at {}.",
                    maskOf(waiter), describeLane(waiter), missing, kernel_.sites[next_[missing]].location));
  }

  std::uint64_t atBarrier_ = 0;
  std::uint64_t awaitingMembers_ = 0;
  std::uint64_t spinning_ = 0;
  unsigned spinner_ = 0;
  unsigned timesGivenWay_ = 0;
};

} // namespace

std::unique_ptr<Wavefront> makeIndependentWarp(Context &context, Registers &registers,
                                               std::uint32_t firstItem) {
  return std::make_unique<IndependentWarp>(context, registers, firstItem);
}

} // namespace hipshift::emulator
