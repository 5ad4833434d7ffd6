#include "lib/emulator/engine/wavefront.h"

#include <algorithm>
#include <bit>

namespace hipshift::emulator {
namespace {

constexpr unsigned fewestPolls = 2;
constexpr unsigned mostPolls = 256;

} // namespace

Wavefront::Wavefront(Context &context, std::uint32_t firstItem)
    : context_(context), kernel_(*context.launch->kernel),
      lanes_{context.frames + firstItem * kernel_.frameBytes, kernel_.frameBytes, 0,
             context.launch->waveWidth,
             static_cast<unsigned>(
                 std::min<std::uint64_t>(context.launch->waveWidth, volume(context.groupSize) - firstItem))} {
  for (unsigned lane = 0; lane < lanes_.count; ++lane) {
    lanes_[lane].item = firstItem + lane;
    lanes_[lane].localId = coordinatesOf(firstItem + lane, context.groupSize);
  }
}

void Wavefront::restart() {
  next_.fill(0);
  together_ = lanes_.active = ~std::uint64_t{0} >> (64 - lanes_.count);
  state_ = State::Ready;
  pollsLeft_ = pollsAllowed_ = 4 * fewestPolls;
  stateWhenLastYielded_ = 0;
}

Arrival Wavefront::arrival() const {
  const Position first = earliest(lanes_.active);
  const auto use = static_cast<BarrierUse>(kernel_.sites[first.site].operation);
  if (use == BarrierUse::WholeGroup)
    return {};
  const Frame &frame = lanes_[std::countr_zero(first.lanes)];
  Arrival arrival{.barrier = frame.operands[0] % barrierCount,
                  .waves = frame.operands[1] / lanes_.width,
                  .waits = use == BarrierUse::Wait};
  lanes_.forEach([&](unsigned lane) { arrival.votes += lanes_[lane].operands[2]; });
  return arrival;
}

void Wavefront::releaseBarrier(unsigned votes) {
  state_ = State::Ready;
  mayPassBarrier_ = true;
  const Site &site = kernel_.sites[earliest(lanes_.active).site];
  if (static_cast<BarrierUse>(site.operation) == BarrierUse::Wait)
    lanes_.forEach([&](unsigned lane) { lanes_[lane].result = votes; });
}

Wavefront::Position Wavefront::earliest(std::uint64_t lanes) const {
  if ((lanes & ~together_) == 0)
    return {next_[std::countr_zero(lanes)], lanes};
  Position found{finished, 0};
  forEachLane(lanes, [&](unsigned lane) { found.site = std::min(found.site, next_[lane]); });
  forEachLane(lanes, [&](unsigned lane) { found.lanes |= std::uint64_t{next_[lane] == found.site} << lane; });
  return found;
}

void Wavefront::advance(std::uint64_t lanes) {
  const Lanes frames = lanes_;
  SiteNumber common = ~SiteNumber{0};
  SiteNumber any = 0;
  forEachLane(lanes, [&, step = kernel_.step](unsigned lane) {
    const SiteNumber site = next_[lane] = step(&context_, &frames[lane], next_[lane]);
    common &= site;
    any |= site;
  });
  together_ = common == any ? lanes : 0;
  if (any == finished)
    forEachLane(lanes,
                [&](unsigned lane) { lanes_.active &= ~(std::uint64_t{next_[lane] == finished} << lane); });
}

void Wavefront::exchange(std::uint64_t lanes, const Site &site) {
  Lanes taking = lanes_;
  taking.active = lanes;
  context_.launch->crossLaneOperations[site.operation](taking, site.immediate);
}

bool Wavefront::givesWay() {
  if (pollsLeft_-- > 0)
    return false;
  // The frames hold every value that the loop has read, so equal frames mean that the next round is the same.
  const std::size_t now = std::hash<std::string_view>()({reinterpret_cast<const char *>(lanes_.frames),
                                                         lanes_.count * lanes_.frameBytes}) ^
                          lanes_.active;
  state_ = std::exchange(stateWhenLastYielded_, now) == now ? State::Stalled : State::Yielded;
  pollsLeft_ = pollsAllowed_ =
      state_ == State::Stalled ? fewestPolls : std::min(2 * pollsAllowed_, mostPolls);
  return true;
}

std::string Wavefront::describeLane(unsigned lane) const {
  return describeWorkItem(context_, lanes_[lane].item, kernel_.sites[next_[lane]].location);
}

Stall Wavefront::stall() const { return {describeLane(std::countr_zero(earliest(lanes_.active).lanes))}; }

} // namespace hipshift::emulator
