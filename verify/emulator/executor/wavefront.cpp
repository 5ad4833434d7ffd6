#include "verify/emulator/executor/wavefront.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace hipshift::emu {
namespace {

constexpr unsigned fewestPolls = 2;
constexpr unsigned mostPolls = 256;

} // namespace

Wavefront::Wavefront(Context &context, std::uint32_t firstItem)
    : context_(context), kernel_(*context.launch->kernel),
      lanes_{context.frames + firstItem * kernel_.frameBytes, kernel_.frameBytes, 0,
             context.launch->waveWidth},
      laneCount_(std::min<std::uint64_t>(lanes_.width, volume(context.groupSize) - firstItem)) {
  for (unsigned lane = 0; lane < laneCount_; ++lane) {
    lanes_[lane].item = firstItem + lane;
    lanes_[lane].localId = coordinatesOf(firstItem + lane, context.groupSize);
  }
}

void Wavefront::restart() {
  next_.fill(finished);
  std::fill_n(next_.begin(), laneCount_, 0);
  state_ = State::Ready;
  pollsLeft_ = pollsAllowed_ = 4 * fewestPolls;
  stateWhenLastYielded_ = 0;
}

void Wavefront::releaseBarrier() {
  if (state_ == State::AtBarrier) {
    state_ = State::Ready;
    mayPassBarrier_ = true;
  }
}

SiteNumber Wavefront::earliestSite() const {
  SiteNumber earliest = finished;
  for (const SiteNumber site : next_)
    earliest = std::min(earliest, site);
  return earliest;
}

std::uint64_t Wavefront::lanesAt(SiteNumber site) const {
  std::uint64_t mask = 0;
  for (unsigned lane = 0; lane < laneCount_; ++lane)
    mask |= std::uint64_t{next_[lane] == site} << lane;
  return mask;
}

bool Wavefront::givesWay() {
  if (pollsLeft_-- > 0)
    return false;
  // The frames hold every value that the loop has read, so equal frames mean that the next round is the same.
  const std::size_t now = std::hash<std::string_view>()(
      {reinterpret_cast<const char *>(lanes_.frames), laneCount_ * lanes_.frameBytes});
  state_ = std::exchange(stateWhenLastYielded_, now) == now ? State::Stalled : State::Yielded;
  pollsLeft_ = pollsAllowed_ =
      state_ == State::Stalled ? fewestPolls : std::min(2 * pollsAllowed_, mostPolls);
  return true;
}

void Wavefront::run() {
  if (state_ == State::AtBarrier || state_ == State::Finished)
    return;
  for (SiteNumber number = earliestSite(); number != finished; number = earliestSite()) {
    const Site &site = kernel_.sites[number];
    if (site.kind == SiteKind::Barrier && !std::exchange(mayPassBarrier_, false)) {
      state_ = State::AtBarrier;
      return;
    }
    if (site.kind == SiteKind::Poll && givesWay())
      return;
    lanes_.active = lanesAt(number);
    if (site.kind == SiteKind::CrossLane)
      context_.launch->crossLaneOperations[site.operation](lanes_, site.immediate);
    const Lanes lanes = lanes_;
    lanes.forEach(
        [&, step = kernel_.step](unsigned lane) { next_[lane] = step(&context_, &lanes[lane], number); });
  }
  state_ = State::Finished;
}

Stall Wavefront::stall() const {
  const SiteNumber site = earliestSite();
  const std::uint32_t item = lanes_[std::countr_zero(lanesAt(site))].item;
  const std::string place = describeWorkItem(context_, item, kernel_.sites[site].location);
  for (unsigned lane = 0; lane < laneCount_; ++lane)
    if (next_[lane] != site && next_[lane] != finished)
      return {fmt::format(
                  "{}\n  Lane {} of the same wavefront cannot go on until the others leave this loop, so a "
                  "lock that it holds is never released.",
                  place, lane),
              true};
  return {place};
}

} // namespace hipshift::emu
