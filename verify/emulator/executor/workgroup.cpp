#include "verify/emulator/executor/workgroup.h"

#include "verify/emulator/poison.h"

#include <algorithm>

namespace hipshift::emu {
namespace {

std::size_t sharedAreaBytes(const Launch &launch) {
  constexpr std::size_t alignment = 256;
  return (launch.sharedBytes + alignment) / alignment * alignment;
}

/// A plain loop's work-items use one frame in turn.
std::size_t frameAreaBytes(const Launch &launch) {
  return launch.kernel->frameBytes * (launch.kernel->step != nullptr ? volume(launch.groupSize) : 1);
}

} // namespace

Workgroup::Workgroup(const Launch &launch, std::span<std::byte> stack)
    : memory_(sharedAreaBytes(launch) + frameAreaBytes(launch)) {
  context_.groupSize = launch.groupSize;
  context_.sharedBytes = launch.sharedBytes;
  context_.shared = memory_.bytes().data();
  context_.frames = context_.shared + sharedAreaBytes(launch);
  context_.framesEnd = context_.frames + frameAreaBytes(launch);
  context_.stack = context_.stackStart = stack.data();
  context_.stackEnd = stack.data() + stack.size();
  context_.launchData = launch.data.data();
  context_.globals = launch.globals;
  context_.accessLimits = launch.accessLimits;
  context_.launch = &launch;
  poison(context_.frames, frameAreaBytes(launch));
  if (launch.kernel->step != nullptr)
    for (std::uint32_t item = 0; item < volume(launch.groupSize); item += launch.waveWidth)
      waves_.emplace_back(context_, item);
}

void Workgroup::start(std::uint64_t index) {
  context_.groupId = coordinatesOf(index, context_.launch->grid);
  poison(context_.shared, context_.sharedBytes);
  for (Wavefront &wave : waves_)
    wave.restart();
}

Workgroup::Outcome Workgroup::run() {
  currentContext = &context_;
  if (waves_.empty()) {
    context_.launch->kernel->runGroup(&context_);
    return Outcome::Finished;
  }
  using State = Wavefront::State;
  const auto any = [&](State state) { return std::ranges::count(waves_, state, &Wavefront::state) > 0; };
  while (true) {
    for (Wavefront &wave : waves_)
      wave.run();
    if (any(State::Yielded))
      return Outcome::Yielded;
    if (any(State::Stalled))
      return Outcome::Stalled;
    // Wavefronts that have finished do not hold a barrier up.
    if (!any(State::AtBarrier))
      return Outcome::Finished;
    for (Wavefront &wave : waves_)
      wave.releaseBarrier();
  }
}

Stall Workgroup::stall() const {
  Stall found;
  for (const Wavefront &wave : waves_)
    if (wave.state() == Wavefront::State::Stalled)
      found.keepCause(wave.stall());
  return found;
}

} // namespace hipshift::emu
