#include "lib/emulator/engine/workgroup.h"

#include "lib/emulator/protocol/poison.h"
#include "lib/emulator/simd/simd.h"
#include "lib/emulator/stop.h"

#include "lib/emulator/settings.h"
#include <algorithm>
#include <bit>
#include <numeric>
#include <random>

namespace hipshift::emulator {
namespace {

using State = Wavefront::State;

std::size_t sharedAreaBytes(const Launch &launch) {
  constexpr std::size_t alignment = 256;
  return (launch.sharedBytes + alignment) / alignment * alignment;
}

/// A plain loop's work-items use the same frames in turn.
std::size_t frameAreaBytes(const Launch &launch, std::uint64_t atOnce = mostLanes) {
  return launch.kernel->frameBytes * (launch.kernel->step != nullptr ? volume(launch.groupSize) : atOnce);
}

/// Shuffles only neighbours, since a group may wait for those before it and the chip holds only so many.
std::uint64_t scheduled(std::uint64_t index, std::uint64_t count, std::uint64_t neighbours) {
  const unsigned seed = settings().schedule;
  if (seed == 0)
    return index;
  const std::uint64_t first = index / neighbours * neighbours;
  std::vector<std::uint64_t> order(std::min(neighbours, count - first));
  std::iota(order.rbegin(), order.rend(), first);
  if (seed > 1)
    std::ranges::shuffle(order, std::minstd_rand(std::uint64_t{seed} * 7919 + first));
  return order[index - first];
}

} // namespace

Workgroup::Workgroup(const Launch &launch, std::span<std::byte> stack)
    : memory_(sharedAreaBytes(launch) + frameAreaBytes(launch)) {
  context_.groupSize = launch.groupSize;
  context_.sharedBytes = launch.sharedBytes;
  context_.shared = memory_.bytes().data();
  context_.frames = context_.shared + sharedAreaBytes(launch);
  context_.stack = context_.stackStart = stack.data();
  context_.stackEnd = stack.data() + stack.size();
  context_.launchData = launch.data.data();
  context_.globals = launch.globals;
  context_.accessLimits = launch.accessLimits;
  context_.launch = &launch;
  poison(context_.frames, frameAreaBytes(launch));
  const auto make = launch.progress == Progress::Lockstep ? makeLockstepWavefront : makeIndependentWarp;
  if (launch.kernel->step != nullptr)
    makeRegisters(launch.waveWidth);
  for (Registers &registers : registers_)
    waves_.push_back(make(context_, registers, waves_.size() * launch.waveWidth));
  for (std::size_t turn = 0; turn < waves_.size(); ++turn)
    turns_.push_back(waves_[scheduled(turn, waves_.size(), waves_.size())].get());
}

void Workgroup::makeRegisters(unsigned width) {
  registers_.resize((volume(context_.groupSize) + width - 1) / width);
  Dim3 id{};
  for (Registers &registers : registers_)
    for (unsigned lane = 0; lane < width; ++lane) {
      for (std::size_t dimension = 0; dimension < id.size(); ++dimension)
        registers.localIds[dimension][lane] = id[dimension];
      // The lanes past the end go on counting, so that their addresses continue the others'.
      const bool isLastRow = id[1] + 1 == context_.groupSize[1] && id[2] + 1 == context_.groupSize[2];
      for (std::size_t dimension = 0; ++id[dimension] == context_.groupSize[dimension] && !isLastRow;
           ++dimension)
        id[dimension] = 0;
    }
}

void Workgroup::runPlainLoop() {
  if (context_.simdKernel == nullptr)
    return context_.launch->kernel->runGroup(&context_);
  const CompiledKernel &kernel = *context_.simdKernel;
  const std::uint64_t items = volume(context_.groupSize);
  for (std::uint32_t item = 0; item < items; item += kernel.simdWidth)
    kernel.stepInSimd(&context_, &registers_[item / mostLanes], item % mostLanes, item, context_.frames, 0,
                      nullptr, simd::maskOfAll(std::min(kernel.simdWidth, items - item)));
}

void Workgroup::start(std::uint64_t index, const CompiledKernel *simdKernel) {
  constexpr std::uint64_t shuffledGroups = 8;
  const Launch &launch = *context_.launch;
  context_.groupId = coordinatesOf(scheduled(index, volume(launch.grid), shuffledGroups), launch.grid);
  context_.clockReadings = 0;
  observer_.reset();
  if (launch.observer != nullptr)
    observer_ = launch.observer->watch(context_);
  context_.observer = observer_.get();
  context_.simdKernel = observer_ ? nullptr : simdKernel;
  context_.framesEnd =
      context_.frames + frameAreaBytes(launch, context_.simdKernel != nullptr ? simdKernel->simdWidth : 1);
  if (context_.simdKernel != nullptr) {
    if (registers_.empty())
      makeRegisters(mostLanes);
    const std::size_t lines =
        1 + (registers_.size() * launch.waveWidth * simdKernel->columnBytesPerLane / sizeof(CacheLine));
    if (columns_.size() < lines)
      columns_.resize(lines);
    context_.columns = columns_.front().bytes.data();
  }
  poison(context_.shared, context_.sharedBytes);
  if (std::exchange(hasUsedBarriers_, false))
    barriers_ = {};
  for (const auto &wave : waves_)
    wave->restart();
}

unsigned Workgroup::count(State state) const { return std::ranges::count(waves_, state, &Wavefront::state); }

bool Workgroup::openIfComplete(Barrier &barrier, unsigned unfinished) {
  // Wavefronts that have finished do not hold a barrier up.
  const unsigned needed = barrier.expected != 0 ? std::min(barrier.expected, unfinished) : unfinished;
  if (barrier.arrivals == 0 || barrier.arrivals < needed)
    return false;
  forEachLane(barrier.waiting, [&](unsigned wave) { waves_[wave]->releaseBarrier(barrier.votes); });
  waiting_ &= ~barrier.waiting;
  if (observer_)
    observer_->passBarrier(barrier.arrivals >= unfinished ? everyone : barrier.arrived);
  barrier = {};
  return true;
}

bool Workgroup::serveBarriers() {
  const unsigned unfinished = waves_.size() - count(State::Finished);
  bool released = false;
  for (unsigned wave = 0; wave < waves_.size(); ++wave) {
    const std::uint64_t bit = std::uint64_t{1} << wave;
    if (waves_[wave]->state() != State::AtBarrier || (waiting_ & bit) != 0)
      continue;
    const Arrival arrival = waves_[wave]->arrival();
    hasUsedBarriers_ = true;
    Barrier &barrier = barriers_[arrival.barrier];
    barrier = {barrier.arrivals + 1, arrival.waves, barrier.votes + arrival.votes,
               barrier.waiting | (arrival.waits ? bit : 0), barrier.arrived | bit};
    waiting_ |= barrier.waiting;
    if (!arrival.waits)
      waves_[wave]->releaseBarrier(0);
    released = openIfComplete(barrier, unfinished) || !arrival.waits || released;
  }
  if (waiting_ != 0)
    for (Barrier &barrier : barriers_)
      released = openIfComplete(barrier, unfinished) || released;
  return released;
}

Workgroup::Outcome Workgroup::run() {
  currentContext = &context_;
  if (waves_.empty()) {
    runPlainLoop();
    return Outcome::Finished;
  }
  do {
    bool areFinished = true;
    for (Wavefront *wave : turns_) {
      if (wave->state() != State::AtBarrier && wave->state() != State::Finished)
        wave->run();
      areFinished = areFinished && wave->state() == State::Finished;
    }
    if (areFinished && !hasUsedBarriers_)
      return Outcome::Finished;
  } while (serveBarriers() || count(State::Ready) > 0);

  if (count(State::Yielded) > 0)
    return Outcome::Yielded;
  if (count(State::Stalled) > 0)
    return Outcome::Stalled;
  if (waiting_ != 0)
    stopAtFault("hang: threads wait at different barriers, and none has all that it needs" +
                waves_[std::countr_zero(waiting_)]->stall().description);
  return Outcome::Finished;
}

Stall Workgroup::stall() const {
  Stall found;
  for (const auto &wave : waves_)
    if (wave->state() == State::Stalled)
      found.keepCause(wave->stall());
  return found;
}

} // namespace hipshift::emulator
