#include "lib/emulator/engine/wavefront.h"

#include "lib/emulator/simd/simd.h"

#include <algorithm>
#include <bit>

namespace hipshift::emulator {
namespace {

constexpr unsigned fewestPolls = 2;
constexpr unsigned mostPolls = 256;

} // namespace

Wavefront::Wavefront(Context &context, Registers &registers, std::uint32_t firstItem)
    : context_(context), kernel_(*context.launch->kernel),
      lanes_{&registers,
             context.frames + firstItem * kernel_.frameBytes,
             kernel_.frameBytes,
             0,
             context.launch->waveWidth,
             static_cast<unsigned>(
                 std::min<std::uint64_t>(context.launch->waveWidth, volume(context.groupSize) - firstItem))},
      firstItem_(firstItem), next_(registers.sites) {}

void Wavefront::restart() {
  std::fill_n(next_.begin(), lanes_.count, 0);
  together_ = lanes_.active = simd::maskOfAll(lanes_.count);
  state_ = State::Ready;
  pollsLeft_ = pollsAllowed_ = 4 * fewestPolls;
  stateWhenLastYielded_ = 0;
}

Arrival Wavefront::arrival() const {
  const Position first = earliest(lanes_.active);
  const auto use = static_cast<BarrierUse>(kernel_.sites[first.site].operation);
  if (use == BarrierUse::WholeGroup)
    return {};
  const unsigned leader = std::countr_zero(first.lanes);
  Arrival arrival{.barrier = lanes_.operand(leader, 0) % barrierCount,
                  .waves = lanes_.operand(leader, 1) / lanes_.width,
                  .waits = use == BarrierUse::Wait};
  lanes_.forEach([&](unsigned lane) { arrival.votes += lanes_.operand(lane, 2); });
  return arrival;
}

void Wavefront::releaseBarrier(unsigned votes) {
  state_ = State::Ready;
  mayPassBarrier_ = true;
  const Site &site = kernel_.sites[earliest(lanes_.active).site];
  if (static_cast<BarrierUse>(site.operation) == BarrierUse::Wait)
    lanes_.forEach([&](unsigned lane) { lanes_.result(lane) = votes; });
}

Wavefront::Position Wavefront::earliest(std::uint64_t lanes) const {
  if ((lanes & ~together_) == 0)
    return {next_[std::countr_zero(lanes)], lanes};
  Position found{finished, 0};
  forEachLane(lanes, [&](unsigned lane) { found.site = std::min(found.site, next_[lane]); });
  found.lanes = lanes & lanesWith(next_, found.site, lanes_.count);
  return found;
}

void Wavefront::stepInSimd(Position from) {
  const CompiledKernel &kernel = *context_.simdKernel;
  for (std::uint32_t lane = 0; lane < lanes_.count; lane += kernel.simdWidth)
    if (const std::uint64_t mask = from.lanes >> lane & simd::maskOfAll(kernel.simdWidth); mask != 0)
      kernel.stepInSimd(&context_, lanes_.registers, lane, firstItem_ + lane, lanes_.frame(lane), from.site,
                        context_.columns + (firstItem_ + lane) * kernel.columnBytesPerLane, mask);
}

[[gnu::flatten]] void Wavefront::advance(std::uint64_t lanes) {
  const Lanes frames = lanes_;
  if (context_.simdKernel == nullptr)
    forEachLane(lanes, [&, step = kernel_.step](unsigned lane) {
      step(&context_, frames.registers, lane, firstItem_ + lane, frames.frame(lane), next_[lane]);
    });
  else
    for (std::uint64_t left = lanes; left != 0;) {
      const Position first = earliest(left);
      left &= ~first.lanes;
      stepInSimd(first);
    }
  const SiteNumber ofFirst = next_[std::countr_zero(lanes) % mostLanes];
  together_ = lanes_.active & lanesWith(next_, ofFirst, frames.count);
  if (ofFirst == finished)
    lanes_.active &= ~together_;
  else if ((lanes & ~together_) != 0)
    lanes_.active &= ~lanesWith(next_, finished, frames.count);
}

void Wavefront::exchange(std::uint64_t lanes, const Site &site) {
  Lanes taking = lanes_;
  taking.active = lanes;
  context_.launch->crossLaneOperations[site.operation](taking, site.immediate);
}

bool Wavefront::givesWay() {
  if (pollsLeft_-- > 0)
    return false;
  // These hold every value that the loop has read, so if they are the same, the next round is too.
  const auto hash = [](const void *start, std::size_t bytes) {
    return std::hash<std::string_view>()({static_cast<const char *>(start), bytes});
  };
  const std::size_t inColumns = context_.simdKernel != nullptr ? context_.simdKernel->columnBytesPerLane : 0;
  const std::size_t now = hash(lanes_.frames, lanes_.count * lanes_.frameBytes) ^
                          hash(context_.columns + firstItem_ * inColumns, lanes_.width * inColumns) ^
                          hash(lanes_.registers, offsetof(Registers, localIds)) ^ lanes_.active;
  state_ = std::exchange(stateWhenLastYielded_, now) == now ? State::Stalled : State::Yielded;
  pollsLeft_ = pollsAllowed_ =
      state_ == State::Stalled ? fewestPolls : std::min(2 * pollsAllowed_, mostPolls);
  return true;
}

std::string Wavefront::describeLane(unsigned lane) const {
  return describeWorkItem(context_, firstItem_ + lane, kernel_.sites[next_[lane]].location);
}

Stall Wavefront::stall() const { return {describeLane(std::countr_zero(earliest(lanes_.active).lanes))}; }

} // namespace hipshift::emulator
